package api

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/trace"
	"github.com/refundry/refundry/handlers"
)

// TicketResult is the result line of a ticket's latest run, with where the ticket stands now.
type TicketResult struct {
	agent.Line
	Status    ticket.Status `json:"status"`
	StatusWhy ticket.Why    `json:"status_why,omitempty"`
	Trace     trace.ID      `json:"trace_id,omitempty"`
	// Approval is the one that awaits a decision, or else the latest that is not void.
	Approval *Approval `json:"approval,omitempty"`
	// Refund is there once money is approved, StoreCredit once credit is, and Goods once new goods are.
	Refund      *Refund `json:"refund,omitempty"`
	StoreCredit *Refund `json:"store_credit,omitempty"`
	Goods       *Refund `json:"goods,omitempty"`
	Tasks       []Task  `json:"tasks,omitempty"`
	// Return is there once goods are expected back.
	Return *ReturnParcel `json:"return,omitempty"`
}

// Approval is a request for a decision on one exact action.
type Approval struct {
	ID        ticket.ActionID       `json:"id"`
	Hash      sha.Hash              `json:"args_hash"`
	ExpiresAt time.Time             `json:"expires_at"`
	Status    ticket.ApprovalStatus `json:"status"`
	Kind      ticket.Kind           `json:"kind"`
	Approver  gate.Role             `json:"approver"`
	Flags     []quote.Flag          `json:"flags,omitempty"`
	Notice    string                `json:"notice,omitempty"`
	// ApprovedBy has one entry while the first of two approvals awaits the second.
	ApprovedBy []shop.UserID `json:"approved_by,omitempty"`
}

// Refund is how the money, the credit or the goods of an approved remedy stand as a whole.
type Refund struct {
	Status     ticket.StepState `json:"status" enum:"pending,unknown,succeeded,failed"`
	References []string         `json:"references,omitempty"`
}

// ReturnParcel is the one in which goods come back.
type ReturnParcel struct {
	Number   string             `json:"number"`
	Tracking string             `json:"tracking,omitempty"`
	Status   ticket.ParcelStage `json:"status,omitempty" enum:"underway,astray,arrived"`
	// Expected are the units that have yet to arrive.
	Expected order.Units `json:"expected,omitempty"`
}

// Task is a step that waits for a person.
type Task struct {
	Action     ticket.ActionID `json:"action"`
	Step       int             `json:"step"`
	Capability gate.Capability `json:"capability"`
	Lines      order.Units     `json:"lines,omitempty"`
}

// GetTicket says where a ticket stands.
func GetTicket(r *handlers.Request) error {
	t, err := handlers.Read(r, func(tx *db.Tx) (read.Latest, error) { return read.LatestOf(tx, r.TicketID()) })
	if err != nil {
		return err
	}
	result := TicketResult{Line: t.LastRun.Result.Line(t.Ticket.ID), Status: t.Status, StatusWhy: t.Why, Trace: t.Run}
	if t.Status.Queued() {
		result.Line = agent.Result{}.Line(t.Ticket.ID) // the last run's figures no longer hold
	}
	notVoid := func(a *ticket.Action) bool { return a.Approval.Status != ticket.Voided }
	if a := cmp.Or(t.Last((*ticket.Action).Pending), t.Last(notVoid)); a != nil {
		result.Approval = &Approval{
			ID:         a.ID,
			Hash:       a.Hash,
			ExpiresAt:  a.Approval.ExpiresAt,
			Status:     a.Approval.Status,
			Kind:       a.Kind,
			Approver:   a.Approver,
			Flags:      a.Flags,
			Notice:     t.NoticeOf(a),
			ApprovedBy: a.Approval.Approvers(),
		}
	}
	if a := t.PaymentAction(); a != nil && (a.Running() || a.PaymentStatus() != "") {
		result.Refund = refundOf(a, gate.IssueRefund, gate.VoidPayment)
		result.StoreCredit = refundOf(a, gate.IssueCredit)
		result.Goods = refundOf(a, gate.SendGoods)
	}
	if number, parcel := t.ReturnNumber(), t.Handling.Parcel; number != "" {
		result.Return = &ReturnParcel{number, parcel.Label.Tracking, parcel.Stage, t.Expected()}
	}
	for _, a := range t.Actions {
		for i, step := range a.Progress {
			if step.WithPerson() {
				result.Tasks = append(result.Tasks, Task{a.ID, i, a.Steps[i].Capability, a.Steps[i].Lines})
			}
		}
	}
	return r.JSON(http.StatusOK, result)
}

// refundOf reports the action's steps with any of some capabilities, or returns nil if it has none.
func refundOf(a *ticket.Action, capabilities ...gate.Capability) *Refund {
	counts := func(args ticket.StepArgs) bool { return slices.Contains(capabilities, args.Capability) }
	if !slices.ContainsFunc(a.Steps, counts) {
		return nil
	}
	out := &Refund{Status: a.StatusOf(counts)}
	if out.Status != ticket.Succeeded && out.Status != ticket.Failed && out.Status != ticket.Unknown {
		out.Status = ticket.Accepted
	}
	if a.Any(func(args ticket.StepArgs, s ticket.Step) bool { return counts(args) && s.State == ticket.Skipped }) {
		out.Status = ticket.Failed // part of it was given up
	}
	for i, step := range a.Progress {
		if counts(a.Steps[i]) && step.Reference != "" {
			out.References = append(out.References, step.Reference)
		}
	}
	return out
}
