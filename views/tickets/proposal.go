package tickets

import (
	"cmp"
	"slices"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
)

// chosenOrder is the order that the proposal form is about. Among several, it never picks one for the reader.
func chosenOrder(p TicketPage) (order.Order, bool) {
	if len(p.Choices) == 1 {
		return p.Choices[0], true
	}
	wanted := cmp.Or(order.ID(p.form("proposal").Value("order", "")), p.Chosen, p.OrderID)
	if i := slices.IndexFunc(p.Choices, func(o order.Order) bool { return o.ID == wanted }); i >= 0 {
		return p.Choices[i], true
	}
	return order.Order{}, false
}

// startingProposal is what the proposal form starts with.
func startingProposal(p TicketPage, order order.Order) ticket.Edit {
	var read *ticket.Edit
	if proposal := p.result().Proposal; proposal.Intent == agent.Refund {
		read = &ticket.Edit{Order: proposal.Order, Request: proposal.Request}
	}
	return p.Proposed(order, read)
}
