package ticket

import (
	"slices"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
)

// MadeOutside flags an action whose reading of the ticket came from an outside agent.
const MadeOutside quote.Flag = "made_outside"

// Outside is what outside agents have done on a ticket since a person last ran it again.
type Outside struct {
	Calls  int `json:"calls,omitempty"`
	Rounds int `json:"rounds,omitempty"`
	// Reading is the last one that passed the rule checks. It replaces the Maker's own, unless there is an Edit.
	Reading *OutsideReading `json:"reading,omitempty"`
}

// OutsideReading is what an outside agent says is asked. Its amount is worked out afresh in each run.
type OutsideReading struct {
	Order    order.ID        `json:"order"`
	Request  quote.Request   `json:"request"`
	Language notice.Language `json:"language,omitempty"`
	// By is the person whose token the agent used.
	By shop.UserID `json:"by"`
}

// TakesOutsideDraft refuses unless the ticket is still where a run left it. An agent overrules no person.
func (r *Record) TakesOutsideDraft() error {
	noUsableReading := []Why{NotARefund, Unreadable, StatusAsked, CheckerRejected}
	unread := r.Status == NeedsPerson && slices.Contains(noUsableReading, r.Why)
	leftToPerson := !r.Wakes && !unread && !r.Status.Queued()
	switch {
	case r.Busy() != nil:
		return r.Busy()
	case r.Status == Done || r.Memory.Spent:
		return fault.Conflict.Errorf("The ticket is closed, or its request is refunded already.")
	case r.Instructions() != nil:
		return fault.Conflict.Errorf("The customer has been told what to send back. Only a person can change that.")
	case r.Last((*Action).Running) != nil, r.Memory.Edit != nil, r.Memory.Unread, r.Assignee != "", leftToPerson:
		return fault.Conflict.Errorf("The ticket is with a person.")
	}
	return nil
}
