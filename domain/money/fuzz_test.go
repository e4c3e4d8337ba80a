package money_test

import (
	"math/big"
	"testing"

	"github.com/refundry/refundry/domain/money"
)

func FuzzATypedAmountSurvivesBeingWrittenAgain(f *testing.F) {
	for _, seed := range []string{"18,40", "1.250,00 €", "1,250", "0", ".5", "1'000"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		for _, currency := range []money.Currency{"EUR", "JPY", "KWD"} {
			if a, err := currency.ParseTyped(typed); err == nil {
				if again, err := currency.ParseTyped(currency.Format(a)); again != a || err != nil {
					t.Errorf("%q is %d, but %q is %d (%v)", typed, a, currency.Format(a), again, err)
				}
			}
		}
	})
}

func FuzzADecimalIsReadExactlyOrRefused(f *testing.F) {
	for _, seed := range []string{"59.40", "0", "1.", ".5", "1.2500", "007", "10000000000000.01", "-1", "1e3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for currency, minor := range map[money.Currency]int64{"EUR": 100, "JPY": 1, "KWD": 1000} {
			a, err := currency.Parse(money.Decimal(text))
			if err != nil {
				continue
			}
			exact, ok := new(big.Rat).SetString("0" + text)
			if !ok || exact.Cmp(big.NewRat(int64(a), minor)) != 0 || a < 0 || a > money.MaxAmount {
				t.Errorf("%q is read as %s", text, currency.Format(a))
			}
			if again, err := currency.Parse(currency.Decimal(a)); again != a || err != nil {
				t.Errorf("%q is %d, but %q is %d (%v)", text, a, currency.Decimal(a), again, err)
			}
		}
	})
}
