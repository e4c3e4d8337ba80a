package money_test

import (
	"testing"

	"github.com/refundry/refundry/domain/money"
)

func TestAnAmountIsWrittenInItsReadersOwnForm(t *testing.T) {
	for _, c := range []struct {
		reads, country string
		currency       money.Currency
		amount         money.Amount
		want           string
	}{
		{"es", "MX", "MXN", 1644_00, "1,644.00 MXN"},
		{"es", "", "MXN", 1644_00, "1,644.00 MXN"},
		{"es", "Mexico", "MXN", 1644_00, "1,644.00 MXN"},
		{"es", "ES", "EUR", 11644_05, "11.644,05 EUR"},
		{"es", "", "EUR", 5, "0,05 EUR"},
		{"de", "de", "EUR", 1644_00, "1.644,00 EUR"},
		{"de", "CH", "CHF", 1644_00, "1’644.00 CHF"},
		{"fr", "FR", "EUR", 1644_00, "1\u00a0644,00 EUR"},
		{"en", "US", "USD", money.MaxAmount, "10,000,000,000,000.00 USD"},
		{"en", "", "EUR", 1644_00, "1,644.00 EUR"},
		{"zh", "CN", "JPY", 1644, "1,644 JPY"},
		{"", "", "", 1644_00, "1,644.00 "},
	} {
		if got := money.LocaleOf(c.reads, c.country, c.currency).Format(c.currency, c.amount); got != c.want {
			t.Errorf("%s in %q: got %q, want %q", c.reads, c.country, got, c.want)
		}
	}
}
