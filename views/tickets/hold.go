package tickets

import "github.com/refundry/refundry/views/ui"

// statusText is the status in the ticket's header, which must not say "To pay" of a payment that is on hold.
func statusText(p TicketPage) string {
	if p.OnHold(p.holds) {
		return "On hold"
	}
	return ui.StatusText(p.State)
}
