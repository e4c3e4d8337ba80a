package api

import (
	"net/http"
	"strconv"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/desk"
	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/ticket"
)

// Decision is an approver's answer.
type Decision struct {
	Verdict ticket.Verdict `json:"decision" enum:"approve,deny,request_changes,escalate"`
	Hash    refund.Hash    `json:"args_hash"`
	Note    string         `json:"note,omitempty" doc:"For a denied refund, the reason that the customer is told."`
}

// Decided is how an approval stands after a decision, whoever took it.
type Decided struct {
	*Error
	ID      ticket.ActionID       `json:"id"`
	Ticket  ticket.ID             `json:"ticket"`
	Status  ticket.ApprovalStatus `json:"status"`
	Verdict ticket.Verdict        `json:"decision,omitempty"`
}

// PostDecision takes a decision on the action whose hash it carries.
func PostDecision(r *handlers.Request) error {
	body, err := decode[Decision](r)
	if err != nil {
		return err
	}
	id := ticket.ActionID(r.Part("id"))
	decided, err := r.Grouped.Decide(r.Ctx(), r.Desk(), ticket.Decision{Action: id, Verdict: body.Verdict, Hash: body.Hash, Note: body.Note})
	if err != nil {
		return err
	}
	answer, status := Decided{ID: id, Ticket: decided.Ticket, Status: decided.Approval.Status, Verdict: decided.Approval.Status.Verdict()}, http.StatusOK
	if decided.Refusal != nil {
		if status = handlers.Status(decided.Refusal); status != http.StatusConflict {
			return decided.Refusal
		}
		answer.Error = new(ErrorOf(decided.Refusal))
	}
	return r.JSON(status, answer)
}

// PostTaskDone says that goods were cancelled, a parcel was stopped, or a notice was sent.
func PostTaskDone(r *handlers.Request) error {
	step, err := strconv.Atoi(r.Part("step"))
	if err != nil {
		return db.ErrNotFound
	}
	if err := r.Desk().Complete(r.Ctx(), desk.Task{Ticket: r.TicketID(), Action: ticket.ActionID(r.Part("action")), Step: step}); err != nil {
		return err
	}
	return GetTicket(r)
}
