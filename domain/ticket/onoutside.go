package ticket

import (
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

// maxOutsideCalls bounds what outside agents can add to one ticket's trace.
const maxOutsideCalls = 200

// OutsideCalled counts an outside agent's call, and adds what it did to the ticket's trace.
type OutsideCalled struct{ Trace trace.Events }

func (e OutsideCalled) apply(r *Record) error {
	if err := r.Allows().OutsideCall(); err != nil {
		return err
	}
	r.Handling.Outside.Calls++
	r.Effects.Trace = append(r.Effects.Trace, e.Trace...)
	return nil
}

// OutsideDrafted counts an outside agent's round. A reading that passed the rule checks runs as the Maker's.
type OutsideDrafted struct {
	Reading OutsideReading
	Passed  bool
}

func (e OutsideDrafted) apply(r *Record) error {
	if err := r.Allows().OutsideDraft(); err != nil {
		return err
	}
	r.Handling.Outside.Rounds++
	if !e.Passed {
		return nil
	}
	r.Handling.Outside.Reading = &e.Reading
	addEditor(r, e.Reading.By)
	audit(r, e.Reading.By, "proposal.made_outside", nil, string(e.Reading.Order))
	return rerun(r, e.Reading.By)
}
