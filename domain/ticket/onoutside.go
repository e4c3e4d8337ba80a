package ticket

import (
	"slices"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/trace"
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
	leftToPerson := !r.Wakes() && !unread && !r.Status.Queued()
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

// maxOutsideCalls bounds what outside agents can add to one ticket's trace.
const maxOutsideCalls = 200

// TakesOutsideCall refuses a call while the ticket has no run to trace it on, or once it has had too many.
func (r *Record) TakesOutsideCall() error {
	switch {
	case r.Run == "":
		return errInvestigating
	case r.Memory.Outside.Calls >= maxOutsideCalls:
		return fault.TooMany.Errorf("The ticket has had %d calls. A person must have it investigated again first.",
			maxOutsideCalls)
	}
	return nil
}

// OutsideCalled counts an outside agent's call, and adds what it did to the ticket's trace.
type OutsideCalled struct{ Trace trace.Events }

func (e OutsideCalled) apply(r *Record) error {
	if err := r.TakesOutsideCall(); err != nil {
		return err
	}
	r.Memory.Outside.Calls++
	r.Changes.Trace = append(r.Changes.Trace, e.Trace...)
	return nil
}

// OutsideDrafted counts an outside agent's round. A reading that passed the rule checks runs as the Maker's.
type OutsideDrafted struct {
	Reading OutsideReading
	Passed  bool
}

func (e OutsideDrafted) apply(r *Record) error {
	if err := r.TakesOutsideDraft(); err != nil {
		return err
	}
	r.Memory.Outside.Rounds++
	if !e.Passed {
		return nil
	}
	r.Memory.Outside.Reading = &e.Reading
	touch(r, e.Reading.By)
	audit(r, e.Reading.By, "proposal.made_outside", nil, string(e.Reading.Order))
	return rerun(r, e.Reading.By)
}
