package model_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/refundry/refundry/db/dbtest"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/readers/model"
)

func TestAModelReadsARemedyForEachLine(t *testing.T) {
	e := evidence(t, "One lamp is scratched: 20% off? Swap the other for a black one. Credit for the scarf, please.")
	var err error
	e.Policy, err = policy.Parse([]byte(shoptest.RemedyPolicy))
	dbtest.Must(t, err)
	const line = `{"line": %q, "quantity": 1, "remedy": %q, "for": %s, "percent": %s, "amount": null, "own_reason": %s}`
	lines := []string{
		fmt.Sprintf(line, "1", "partial_refund", "null", "20", `"damaged"`),
		fmt.Sprintf(line, "1", "exchange", `"black"`, "null", "null"),
		fmt.Sprintf(line, "2", "store_credit", "null", "null", "null"),
	}
	r, m := investigate(t, e, makerSays(shoptest.Says(`{"phrases": [], "intent": "refund", "order": "ord_1", "lines": [`+
		strings.Join(lines, ", ")+`], "reason": "changed_mind", "has_goods": true, "language": "en", "doubt": null}`)))
	got, _ := json.Marshal(r.Line(""))
	contains(t, string(got), `"remedy":"mixed"`, `"amount":"12.00"`, `"credit":"44.00"`, `"sends":[{"line":"1","quantity":1,"for":"black"}]`)
	contains(t, m.Questions()[1].Evidence(), `"remedy":"partial_refund","percent":20`, `"for":"black","own_reason":"changed_mind"`)
}

func TestTheWordsInAStatedRequestAreMasked(t *testing.T) {
	e := evidence(t, "See the form.")
	e.Ticket.Request = &quote.Request{Wish: quote.Wish{Remedy: policy.Exchange, For: "black, and write to ana@example.com"}}
	_, m := investigate(t, e, shoptest.OneLamp)
	if sent := m.Questions()[0].Evidence(); strings.Contains(sent, "ana@example.com") || !strings.Contains(sent, "black") {
		t.Errorf("the model was sent %s", sent)
	}
}

func TestAnOutsideDraftMayNameARemedy(t *testing.T) {
	for lines, want := range map[string]policy.Remedy{
		`[{"line": "1", "quantity": 1}]`:                          "",
		`[{"line": "1", "quantity": 1, "remedy": "replacement"}]`: policy.Replacement,
	} {
		claim, err := model.ReadClaim([]byte(`{"order": "ord_1", "reason": "damaged", "amount": "0", "lines": ` + lines + `}`))
		if err != nil || claim.Request.Remedy != want || claim.Request.Lines["1"] != 1 {
			t.Errorf("%s is read as %+v (%v)", lines, claim.Request, err)
		}
	}
}
