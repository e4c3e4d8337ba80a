package refund_test

import (
	"bytes"
	"encoding/json"
	"math/big"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/refund"
)

func FuzzATypedAmountSurvivesBeingWrittenAgain(f *testing.F) {
	for _, seed := range []string{"18,40", "1.250,00 €", "1,250", "0", ".5", "1'000"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		for _, currency := range []refund.Currency{"EUR", "JPY", "KWD"} {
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
		for currency, minor := range map[refund.Currency]int64{"EUR": 100, "JPY": 1, "KWD": 1000} {
			a, err := currency.Parse(refund.Decimal(text))
			if err != nil {
				continue
			}
			exact, ok := new(big.Rat).SetString("0" + text)
			if !ok || exact.Cmp(big.NewRat(int64(a), minor)) != 0 || a < 0 || a > refund.MaxAmount {
				t.Errorf("%q is read as %s", text, currency.Format(a))
			}
			if again, err := currency.Parse(currency.Decimal(a)); again != a || err != nil {
				t.Errorf("%q is %d, but %q is %d (%v)", text, a, currency.Decimal(a), again, err)
			}
		}
	})
}

func FuzzAPolicyIsRefusedAtALineOrSurvivesBeingWrittenAgain(f *testing.F) {
	plain, _ := refund.Plain.Source()
	f.Add(plain)
	f.Add([]byte(`{"version": "1.10", "clauses": [{"id": "a", "text": "é: #", "then": {"outcome": "deny"}}]}`))
	f.Add([]byte(`version: v1
time_zone: Europe/Berlin
rest_days: {weekdays: [sunday], dates: [2026-12-24]}
clauses:
  - id: a
    text: |
      Two
      lines
    when: {skus: [0123], within_days: 7, past_rest_days: true}
    then: {outcome: refund, restocking_percent: 12.5, return_fee: {USD: 6.00}, refund_within: {days: 14}}
`))
	f.Fuzz(func(t *testing.T, source []byte) {
		policy, err := refund.ParsePolicy(source)
		if err != nil {
			if fault.CodeOf(err) != fault.Invalid || !strings.HasPrefix(err.Error(), "line ") && len(source) <= refund.MaxPolicyBytes {
				t.Errorf("the refusal names no line: %v", err)
			}
			return
		}
		written, err := policy.Source()
		if err != nil {
			t.Fatal(err)
		}
		again, err := refund.ParsePolicy(written)
		want, _ := json.Marshal(policy)
		if got, _ := json.Marshal(again); !bytes.Equal(got, want) {
			t.Errorf("%s came back as %s (%v)", want, got, err)
		}
	})
}
