package ticket_test

import (
	"maps"
	"testing"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

func TestAProposalFormStartsWithWhatIsStored(t *testing.T) {
	o := order.Order{ID: "a", Lines: []order.Line{{ID: "1", Quantity: 2}, {ID: "2", Quantity: 1}}}
	one, all := order.Units{"1": 1}, order.Units{"1": 2, "2": 1}
	goodwill := &quote.Exception{Goodwill: 1500, NoLines: true}
	shipping := &quote.Exception{Shipping: true, NoLines: true}
	waived := &quote.Exception{WaiveFees: true}
	whole := &ticket.Edit{Order: "a"}
	for name, c := range map[string]struct {
		memory    ticket.Handling
		read      *ticket.Edit
		units     order.Units
		exception *quote.Exception
	}{
		"nothing was read": {},
		"the whole order":  {read: whole, units: all},
		"some units":       {read: &ticket.Edit{Order: "a", Request: quote.Request{Lines: one}}, units: one},
		"a double charge":  {read: &ticket.Edit{Order: "a", Request: quote.Request{Reason: policy.DuplicateCharge}}},
		"only goodwill": {
			memory: ticket.Handling{Edit: &ticket.Edit{Order: "a", Exception: goodwill}}, read: whole, exception: goodwill,
		},
		"only shipping": {
			memory: ticket.Handling{Edit: &ticket.Edit{Order: "a", Exception: shipping}}, read: whole, exception: shipping,
		},
		"everything without fees": {
			memory: ticket.Handling{Edit: &ticket.Edit{Order: "a", Exception: waived}}, units: all, exception: waived,
		},
		"another order's exception": {memory: ticket.Handling{Edit: &ticket.Edit{Order: "b", Exception: goodwill}}},
		"paid already":              {memory: ticket.Handling{Spent: true, Edit: &ticket.Edit{Order: "a", Exception: waived}}},
	} {
		r := ticket.Record{State: ticket.State{Handling: c.memory}}
		got := r.Proposed(o, c.read)
		if got.Order != "a" || !maps.Equal(got.Request.Lines, c.units) || got.Exception != c.exception {
			t.Errorf("%s: the form starts with %+v", name, got)
		}
	}
}
