package approvals

import (
	"fmt"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/handlers"
	view "github.com/refundry/refundry/views/approvals"
	ticketsview "github.com/refundry/refundry/views/tickets"
	"github.com/refundry/refundry/views/ui"
)

// Approvals shows one approval, or else the first that the person can give, beside the rest of their queue.
func Approvals(r *handlers.Request) error {
	return r.Answer.Page(func(tx *db.Tx, f ui.Frame) (_ templ.Component, err error) {
		page, action := ticketsview.TicketPage{Frame: f}, ticket.ActionID(r.Part("action"))
		if r.Person.Is(gate.Finance) {
			if page.Queue, err = read.QueueOf(tx, r.Person); err != nil {
				return nil, err
			}
		}
		if action == "" && len(page.Queue.Yours) == 0 {
			return view.Queue(f, page.Queue), nil
		} else if action == "" {
			action = page.Queue.Yours[0].ID
		}
		id, err := read.TicketOf(tx, action)
		if err != nil {
			return nil, err
		}
		page.Ticket, err = read.TicketPage(tx, id)
		return ticketsview.Ticket(page), err
	})
}

// Decide takes a decision. After one about money, the next approval opens.
func Decide(r *handlers.Request) error {
	decision := ticket.Decision{
		Action:  ticket.ActionID(r.Part("action")),
		Verdict: ticket.Verdict(r.Part("verdict")),
		Hash:    sha.Hash(r.Form.Text("args_hash")),
		Note:    r.Form.Text("note"),
	}
	decided, err := db.First(r.Desk().Decide(r.Ctx(), decision))
	next := ui.TicketURL(decided.Ticket)
	if decided.Approver == gate.Finance {
		next = "/approvals"
	}
	done := map[ticket.Verdict]string{
		ticket.Approve:        "approved",
		ticket.Deny:           "denied",
		ticket.RequestChanges: "sent back",
		ticket.PassToLead:     "escalated",
	}
	if decided.Approval.Halfway() {
		done[ticket.Approve] = "approved by you, and waits for a second person"
	}
	if err == nil {
		err = decided.Refusal
	}
	return r.Answer.Finish(err, Approvals, next, fmt.Sprintf("%s is %s.", decided.Ticket, done[decision.Verdict]))
}
