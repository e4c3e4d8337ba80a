package money_test

import (
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/money"
)

func TestATypedAmountIsReadRightlyOrRefused(t *testing.T) {
	for _, c := range []struct {
		currency money.Currency
		typed    string
		want     money.Amount
		refusal  string
	}{
		{"EUR", "18,40", 1840, ""}, {"EUR", "18.4", 1840, ""}, {"EUR", " 1.250,00 €", 125000, ""}, {"EUR", "1,250.00", 125000, ""},
		{"EUR", "1 250,5", 125050, ""}, {"EUR", "eur 12", 1200, ""}, {"CNY", "１８．４０", 1840, ""}, {"JPY", "1,250", 1250, ""}, {"KWD", "7.250", 7250, ""},
		{"EUR", "1,250", 0, "ambiguous"}, {"EUR", "1.250", 0, "ambiguous"}, {"KWD", "7,250", 0, "ambiguous"}, {"JPY", "350.5", 0, "more decimals"},
		{"EUR", "-5", 0, "not an amount"}, {"EUR", "1e3", 0, "not an amount"}, {"EUR", "1,2,3", 0, "not an amount"}, {"EUR", "5 USD", 0, "not an amount"},
		{"EUR", "€", 0, "not an amount"}, {"EUR", "$5", 0, "not an amount"}, {"CAD", "$5", 500, ""}, {"EUR", "99999999999999999999", 0, "larger than"},
	} {
		got, err := c.currency.ParseTyped(c.typed)
		if got != c.want || (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%q in %s: got %d, %v; want %d, %q", c.typed, c.currency, got, err, c.want, c.refusal)
		}
	}
}
