package tickets

import (
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/views/ui"
)

// payment names a step that moves money.
type payment struct {
	action ticket.ActionID
	step   int
}

// holds says why each payment of a ticket must not be made now. A payment with no entry is not on hold.
type holds map[payment]ticket.Hold

// holdsOf asks about each payment that is still to be made. The headline, the banner and the forms share the answers.
func holdsOf(p TicketPage) holds {
	all := holds{}
	for _, action := range p.Actions {
		for i := range action.Steps {
			if action.StillToPay(i) {
				all[payment{action.ID, i}] = p.Hold(action, i)
			}
		}
	}
	return all
}

// first is the first hold on a payment of an action that is being carried out.
func (h holds) first(action *ticket.Action) ticket.Hold {
	if !action.Kind.Money() || !action.Running() {
		return ticket.Hold{}
	}
	for i := range action.Steps {
		if hold := h[payment{action.ID, i}]; hold.Holds() {
			return hold
		}
	}
	return ticket.Hold{}
}

// onHold reports whether the ticket's next task is a payment that must not be made.
func onHold(p TicketPage) bool {
	held := func(a *ticket.Action) bool {
		return a.Kind.UsesUnits() && p.Detail == ticket.NextTask(a.Kind.Spec().Pays) && p.holds.first(a).Holds()
	}
	return p.Why == ticket.ForTask && p.Last(held) != nil
}

// statusText is the status in the ticket's header, which must not say "To pay" of a payment that is on hold.
func statusText(p TicketPage) string {
	if onHold(p) {
		return "On hold"
	}
	return ui.StatusText(p.State)
}
