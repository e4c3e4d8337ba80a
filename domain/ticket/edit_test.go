package ticket

import (
	"testing"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
)

func TestAProposalWithoutUnitsNeverMeansTheWholeOrder(t *testing.T) {
	mug := quote.Request{Lines: order.Units{"mug": 1}}
	for name, c := range map[string]struct {
		request          quote.Request
		exception        quote.Exception
		refused, noLines bool
	}{
		"nothing":            {refused: true},
		"only an override":   {exception: quote.Exception{Override: true}, refused: true},
		"only goodwill":      {exception: quote.Exception{Goodwill: 500}, noLines: true},
		"a double charge":    {request: quote.Request{Reason: policy.DuplicateCharge}},
		"units and shipping": {request: mug, exception: quote.Exception{Shipping: true}},
	} {
		edit, err := Edit{Request: c.request}.WithException(c.exception)
		if (err != nil) != c.refused || edit.Excepted().NoLines != c.noLines {
			t.Errorf("%s: got %+v and %v", name, edit.Excepted(), err)
		}
	}
}
