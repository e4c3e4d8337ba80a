package agent

import (
	"slices"

	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
)

// An order with no mail address is nobody's, so no run may read it. The person who gets the ticket is told that it
// exists, because they can link it.

// UnknownNumbers lists the possible order numbers in the ticket, unless one of them is that of an offered order.
func (e *Evidence) UnknownNumbers() []string {
	numbers := e.Ticket.Numbers()
	for _, c := range e.Orders {
		if slices.ContainsFunc(numbers, c.Order.Named) {
			return nil
		}
	}
	return numbers
}

// explainUnaddressed gives a run that found no order the real cause, if the order that was meant has no address.
func (r *run) explainUnaddressed() {
	foundNoOrder := r.Why == ticket.OrderNotFound || r.Why == ticket.Unclear && r.Proposal.Order == ""
	if r.Unaddressed == "" || !foundNoOrder {
		return
	}
	r.Why = ticket.OrderWithoutAddress
	r.Detail = words.Of("agent.order_without_address", words.Args{"order": words.Plain(r.Unaddressed)})
}

// NoteUnaddressed notes the first of the numbers that belongs to an order with no mail address.
// labels maps the bare number of each such order to its label.
func (e *Evidence) NoteUnaddressed(numbers []string, labels map[string]string) {
	for _, number := range numbers {
		if label := labels[number]; label != "" {
			e.Unaddressed = label
			return
		}
	}
}
