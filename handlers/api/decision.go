package api

import (
	"net/http"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

// Decision is an approver's answer.
type Decision struct {
	Verdict ticket.Verdict `json:"decision" enum:"approve,deny,request_changes,escalate"`
	Hash    sha.Hash       `json:"args_hash"`
	Note    string         `json:"note,omitempty" doc:"For a denied refund, the reason that the customer is told."`
}

// BatchDecision is one decision of a batch.
type BatchDecision struct {
	ID ticket.ActionID `json:"id"`
	Decision
}

// Decided is how an approval stands after a decision, whoever took it.
type Decided struct {
	*Error
	ID      ticket.ActionID       `json:"id"`
	Ticket  ticket.ID             `json:"ticket,omitempty"`
	Status  ticket.ApprovalStatus `json:"status,omitempty"`
	Verdict ticket.Verdict        `json:"decision,omitempty"`
	// Final is false while the approval is pending, as it is after the first of two.
	Final      bool          `json:"final" doc:"False after the first of two approvals: nothing moves until someone else approves."`
	ApprovedBy []shop.UserID `json:"approved_by,omitempty"`
}

func (d Decision) on(id ticket.ActionID) ticket.Decision {
	return ticket.Decision{Action: id, Verdict: d.Verdict, Hash: d.Hash, Note: d.Note}
}

func decidedOf(id ticket.ActionID, d desk.Decided) Decided {
	status := d.Approval.Status
	answer := Decided{
		ID:         id,
		Ticket:     d.Ticket,
		Status:     status,
		Verdict:    status.Verdict(),
		Final:      status != "" && status != ticket.Pending,
		ApprovedBy: d.Approval.Approvers(),
	}
	if d.Approval.Halfway() {
		answer.Verdict = ticket.Approve
	}
	if d.Refusal != nil {
		answer.Error = new(ErrorOf(d.Refusal))
	}
	return answer
}

// PostDecision takes a decision on the action whose hash it carries.
func PostDecision(r *handlers.Request) error {
	body, err := decode[Decision](r)
	if err != nil {
		return err
	}
	id := ticket.ActionID(r.Part("id"))
	decided, err := r.Grouped.Decide(r.Ctx(), r.Desk(), body.on(id))
	switch {
	case err != nil:
		return err
	case decided.Refusal == nil:
		return r.JSON(http.StatusOK, decidedOf(id, decided))
	case fault.CodeOf(decided.Refusal) == fault.Conflict:
		return r.JSON(http.StatusConflict, decidedOf(id, decided))
	}
	return decided.Refusal
}

// PostDecisions takes a batch in one transaction, and answers for each decision in its order.
func PostDecisions(r *handlers.Request) error {
	body, err := decode[[]BatchDecision](r)
	if err != nil {
		return err
	}
	decisions := make([]ticket.Decision, len(body))
	for i, one := range body {
		decisions[i] = one.on(one.ID)
	}
	outcomes, err := r.Grouped.DecideBatch(r.Ctx(), r.Desk(), decisions)
	if err != nil {
		return err
	}
	answers := make([]Decided, len(outcomes))
	for i, outcome := range outcomes {
		answers[i] = decidedOf(body[i].ID, outcome)
	}
	return r.JSON(http.StatusOK, answers)
}

// PostTaskDone says that goods were cancelled, a parcel was stopped, or a notice was sent.
func PostTaskDone(r *handlers.Request) error {
	task, err := r.Task()
	if err != nil {
		return err
	}
	if err := r.Desk().Complete(r.Ctx(), task); err != nil {
		return err
	}
	return GetTicket(r)
}
