package tickets

import (
	"fmt"

	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/views/ui"
)

// TicketPage is one ticket, as one person sees it.
type TicketPage struct {
	read.Ticket
	Frame ui.Frame
	// Queue is what else awaits finance, on the approvals page.
	Queue read.Queue
	// Chosen is the order that the reader picked for a proposal.
	Chosen order.ID

	// holds is filled in when the page is drawn.
	holds ticket.Holds
}

func (p TicketPage) id() ticket.ID { return p.Record.Ticket.ID }

func (p TicketPage) result() agent.Result { return p.LastRun.Result }

func (p TicketPage) handler() bool { return canHandle(p.Frame.Person) }

func (p TicketPage) form(name string) ui.Form { return p.Frame.Form(ui.TicketURL(p.id(), name)) }

// follows reports whether the page should reload as the ticket moves. One that holds a refused form must not.
func (p TicketPage) follows() bool { return p.Frame.Refused.Error == "" && p.Moving() }

func (p TicketPage) liveURL() string {
	return fmt.Sprintf("%s?revision=%d&follow=%t", ui.TicketURL(p.id(), "live"), p.Revision, p.follows())
}
