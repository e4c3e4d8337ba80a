package policy_test

import (
	"fmt"
	"testing"

	"github.com/refundry/refundry/domain/policy"
)

func TestAPolicyStillOpensOnceTheCurrencyOfItsFeeIsRetired(t *testing.T) {
	const source = `{version: v1, clauses: [{id: a, text: Yes., then: {outcome: refund, return_fee: {%s: "6.00"}}}]}`
	for code, opens := range map[string]bool{"HRK": true, "BGN": true, "USD": true, "usd": false, "USX": false} {
		if _, err := policy.Parse(fmt.Appendf(nil, source, code)); (err == nil) != opens {
			t.Errorf("a fee in %s gives %v", code, err)
		}
	}
}
