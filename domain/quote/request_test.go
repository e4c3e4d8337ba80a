package quote_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/quote"
)

func TestARequestThatContradictsItselfIsRefused(t *testing.T) {
	for source, want := range map[string]string{
		`{}`:                         "",
		`{"remedy": "store_credit"}`: "",
		`{"reason": "price_adjustment", "lines": {"1": 1}, "amount": "5.00"}`:                                       "",
		`{"items": [{"line": "1", "quantity": 1, "remedy": "exchange", "for": "M"}, {"line": "1", "quantity": 1}]}`: "",
		`{"remedy": "void"}`:  "remedy",
		`{"remedy": "mixed"}`: "remedy",
		`{"percent": 20}`:     "only with partial_refund",
		`{"remedy": "partial_refund", "percent": 20, "amount": "5.00"}`:             "not both",
		`{"remedy": "partial_refund", "lines": {"1": 1, "2": 1}, "amount": "5.00"}`: "for one line",
		`{"reason": "price_adjustment", "remedy": "exchange"}`:                      "means partial_refund",
		`{"lines": {"1": 1}, "items": [{"line": "1", "quantity": 1}]}`:              "not beside them",
		`{"items": [{"line": "1", "quantity": 0}]}`:                                 "at least 1",
	} {
		var request quote.Request
		if err := json.Unmarshal([]byte(source), &request); err != nil {
			t.Fatal(err)
		}
		if err := request.Check(); (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}
