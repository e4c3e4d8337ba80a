package ticket

import (
	"cmp"
	"fmt"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/trace"
	"github.com/refundry/refundry/domain/words"
)

// Lease is how long work may lie unfinished before the sweep takes it for stranded.
const Lease = 15 * time.Second

// Record is a ticket with all that the desk knows of it. Its methods change it in memory,
// and note in Changes what must be committed with it.
type Record struct {
	Ticket Ticket `json:"ticket"`
	State
	Tenant  *shop.Tenant `json:"-"`
	Now     time.Time    `json:"-"`
	Order   *Order       `json:"-"`
	Actions []*Action    `json:"-"` // oldest first
	Changes Changes      `json:"-"`
	// Totals and Habits, by the customer's address, are loaded only for the work that needs them.
	Totals *Totals           `json:"-"`
	Habits map[string]*Habit `json:"-"`
}

// Job is work that a change asks for.
type Job string

// The jobs.
const (
	Investigate Job = "investigate"
	Refresh     Job = "refresh"
	Recheck     Job = "recheck"
	Execute     Job = "execute"
)

// Changes is what must be committed with a Record.
type Changes struct {
	Audit    []AuditEntry
	Trace    trace.Events
	Messages []Note
	Job      Job
	// Asides is how many of Audit came from Aside.
	Asides int
	// Ran is set while the result of a run is applied.
	Ran bool
	// Err is a move that the table of transitions forbids. Such a record cannot be saved.
	Err error
}

// Ask puts a request to the gate, on the ticket's trace.
func (r *Record) Ask(request gate.Request) gate.Decision {
	return r.Changes.Trace.Ask(r.Tenant.Controls, request)
}

// Become moves the ticket to a status. Steps that are under way stay due, and nothing else is until the caller says so.
func (r *Record) Become(status Status, why Why, detail words.Text) {
	if !r.Status.CanBecome(status) {
		r.Changes.Err = fmt.Errorf("ticket %s cannot go from %s to %s", r.Ticket.ID, r.Status, status)
	}
	due := r.stepsDue()
	r.Status = status
	r.Why = why
	r.Detail = detail
	r.DueAt = due
}

// Drafts reports whether the ticket may only be drafted.
func (r *Record) Drafts() bool { return r.Memory.Held || r.Tenant.Mode == gate.DraftOnly }

// Action finds one of the ticket's actions.
func (r *Record) Action(id ActionID) *Action {
	return r.Last(func(a *Action) bool { return a.ID == id })
}

// Last finds the ticket's latest action that matches.
func (r *Record) Last(match func(*Action) bool) *Action { return last(r.Actions, match) }

// MoneyAction is the ticket's money that is approved and not yet paid or, with none, its latest. It may be nil.
func (r *Record) MoneyAction() *Action {
	unpaid := r.Last(func(a *Action) bool { return a.Kind.Money() && a.Running() && a.MoneyStatus() != Succeeded })
	return cmp.Or(unpaid, r.Last(func(a *Action) bool { return a.Kind.Money() }))
}

// Touch notes that a person had a hand in the proposal.
func (r *Record) Touch(by shop.UserID) { r.Memory.Editors = withUser(r.Memory.Editors, by) }

// Settle readies the record for saving. Any change except an Aside, such as a note or a claim, ends a snooze
// and raises the revision, so that older forms are refused.
func (r *Record) Settle(was State) {
	r.followReturns()
	if len(r.Changes.Audit) > r.Changes.Asides || r.Status != was.Status || r.Why != was.Why {
		r.Revision++
		r.Unsnooze(shop.TheRuntime)
	}
	r.Deadline = r.NextDeadline()
}
