package ticket

import (
	"slices"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote"
)

// MadeGoodBefore flags a refund for goods that a closed ticket has replaced, or handled elsewhere.
const MadeGoodBefore quote.Flag = "made_good"

// MadeGood says that a request was met in some other way than by a refund here.
type MadeGood struct {
	Ticket ID  `json:"ticket"`
	How    Why `json:"how"`
	// Lines is empty if the request was for the whole order, or did not say.
	Lines order.Units `json:"lines,omitempty"`
}

// touches reports whether a refund for some units may be for the same goods.
func (m MadeGood) touches(units order.Units) bool {
	if len(m.Lines) == 0 {
		return true
	}
	return slices.ContainsFunc(m.Lines.Lines(), func(line order.LineID) bool { return units[line] > 0 })
}

// MakesGood reports whether closing a ticket for this reason says that the customer got something for their request.
func (w Why) MakesGood() bool { return w == Replaced || w == HandledElsewhere }

// NoteMadeGood records on the order that a ticket's request was met. That stays even if the ticket is reopened.
func (o *Order) NoteMadeGood(ticket ID, how Why, lines order.Units) {
	o.MadeGood = append(o.MadeGood, MadeGood{Ticket: ticket, How: how, Lines: lines})
	o.Amended = true
}

// MadeGoodFor lists what the customer may already have had for the goods of a refund.
func (o *Order) MadeGoodFor(action *Action) []MadeGood {
	var found []MadeGood
	for _, earlier := range o.MadeGood {
		if action.Kind.IsRemedy() && earlier.touches(action.Quote.Units()) {
			found = append(found, earlier)
		}
	}
	return found
}

// missesMadeGood reports whether a refund that waits was asked for before its goods were made good.
func (o *Order) missesMadeGood(action *Action) bool {
	return action.Pending() && len(o.MadeGoodFor(action)) > 0 && !slices.Contains(action.Flags, MadeGoodBefore)
}
