package money_test

import (
	"testing"

	"github.com/bojanz/currency"

	"github.com/refundry/refundry/domain/money"
)

func TestEveryCurrencyThatIsAcceptedHasItsOwnDigits(t *testing.T) {
	for _, code := range currency.GetCurrencyCodes() {
		want, _ := currency.GetDigits(code)
		if got := money.Currency(code).Digits(); got != int(want) {
			t.Errorf("%s has %d digits here, and %d in ISO 4217", code, got, want)
		}
	}
}

func TestAStoredAmountKeepsItsWorthOnceItsCurrencyIsRetired(t *testing.T) {
	if got := money.Currency("HRK").Decimal(59_40); got != "59.40" {
		t.Errorf("got %s", got)
	}
}

func TestEveryCurrencyThatIsAcceptedStaysValidOnceItIsRetired(t *testing.T) {
	for _, code := range currency.GetCurrencyCodes() {
		if !money.Currency(code).EverValid() {
			t.Errorf("add %s to recentCurrencies", code)
		}
	}
}
