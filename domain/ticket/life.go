package ticket

import (
	"cmp"
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/trace"
	"github.com/refundry/refundry/domain/words"
)

// Open makes the record of a ticket that has just come in.
func Open(t Ticket, tenant *shop.Tenant, now time.Time) *Record {
	r := &Record{Ticket: t, Tenant: tenant, Now: now, State: State{Status: New, DueAt: now.Add(Lease)}}
	r.Memory.Held, r.Changes.Job = tenant.Mode == gate.DraftOnly, Investigate
	return r
}

// Busy refuses a change while an approved money action is under way: nothing voids that.
func (r *Record) Busy() error {
	if r.Last(func(a *Action) bool { return a.Kind.Money() && a.Running() }) != nil {
		return fault.Conflict.Errorf("An approved refund is under way on this ticket. It must finish first.")
	}
	return nil
}

// Rerun voids what awaits approval, and queues a new run.
func (r *Record) Rerun(by shop.UserID) error {
	if err := r.Busy(); err != nil {
		return err
	}
	if r.Memory.Spent {
		return fault.Conflict.Errorf("This request is refunded already. " +
			"For anything more, make a proposal of your own.")
	}
	r.Drop(by, (*Action).Pending)
	r.Audit(by, "ticket.rerun", nil, string(Investigating))
	r.Become(Investigating, "", words.Plain(""))
	r.Wakes = false
	r.DueAt = r.Now.Add(Lease)
	r.Changes.Job = Investigate
	return nil
}

// Refresh reruns the ticket if the order or the policy has changed since its last run, and reports whether it did.
// A ticket with no order reruns too: it is refreshed when its sender's orders arrive.
func (r *Record) Refresh() bool {
	if r.Snoozed() && (r.Order == nil || r.orderMoved()) {
		r.Unsnooze(shop.TheRuntime)
	}
	if r.Order != nil && r.Last(r.missesMadeGood) != nil {
		return r.Rerun(shop.TheRuntime) == nil
	}
	if r.Last(r.untrue) != nil {
		r.Drop(shop.TheRuntime, r.untrue)
		if !r.Wakes || r.Rerun(shop.TheRuntime) != nil {
			r.Escalate(gate.Support, StatusChanged, "", Normal)
		}
		return true
	}
	if !r.Wakes {
		return false
	}
	if r.Order != nil {
		if !r.orderMoved() && !r.Outdated() {
			return false
		}
		if action := r.MoneyAction(); action != nil && action.Approval.Open {
			r.Memory.Moved = r.Order.Merged().Since(action.Facts).Texts()
		}
	}
	return r.Rerun(shop.TheRuntime) == nil
}

// orderMoved reports whether the order's facts have changed since the last run.
func (r *Record) orderMoved() bool {
	order := r.Order.Merged()
	if order.HasDigest(r.Memory.Seen) {
		return false
	}
	// A digest of version 1 also covers titles. The facts behind it, if an action has them, tell a real change.
	sameRun := r.Last(func(a *Action) bool { return a.Digest != "" && a.Digest == r.Memory.Seen })
	return sameRun == nil || order.Since(sameRun.Facts).Any()
}

// Drop ends the open actions that match. One that never began is void.
func (r *Record) Drop(by shop.UserID, match func(*Action) bool) {
	for _, action := range r.Actions {
		if !action.Approval.Open || !match(action) {
			continue
		}
		if len(action.Progress) == 0 {
			action.Approval.Status = Voided
		}
		action.SkipRest(r.Now)
		action.Finish()
		r.Audit(by, "action.dropped", action, string(action.Approval.Status))
		capability := action.Main().Capability
		r.Changes.Trace.Add(trace.Event{Span: trace.Approval, Tool: capability, Status: trace.Status(Voided)})
	}
}

// Escalate puts the ticket in a role's queue, where only a person can move it on.
// Switching tickets.escalate off cannot strand a ticket: it only stops the runtime raising its priority.
func (r *Record) Escalate(role gate.Role, why Why, detail string, priority Priority) {
	if !r.Ask(gate.Request{Actor: gate.Runtime, Capability: gate.EscalateTicket}).Allowed() {
		priority = Normal
	}
	r.Become(NeedsPerson, why, words.Plain(detail))
	r.Memory.With = role
	r.Priority = priority
	r.Wakes = false
}

// Finalize closes a ticket whose work is over, unless a person still has to look at it.
func (r *Record) Finalize(why Why) {
	switch {
	case r.Memory.Unread:
		r.Escalate(gate.Support, CustomerReplied, "", Normal)
	case !r.Ask(gate.Request{Actor: gate.Runtime, Capability: gate.Finalize}).Allowed():
		r.Escalate(gate.Support, AwaitsFinalizing, "", Normal)
	default:
		r.Audit(shop.TheRuntime, "ticket.closed", nil, string(why))
		r.close(why)
	}
}

// Close is a person's way to end a ticket without a notice.
func (r *Record) Close(by shop.UserID, why Why) error {
	// Only the notice may be left of a refund: that is the very thing to skip.
	if action := r.MoneyAction(); action != nil && action.Running() && action.MoneyStatus() != Succeeded {
		return r.Busy()
	}
	if r.Memory.Spent {
		why = Refunded
	}
	r.Drop(by, func(*Action) bool { return true })
	r.Audit(by, "ticket.closed", nil, string(why))
	r.Memory.Unread = false
	r.Memory.Arrivals.Review = Dismissed
	r.close(why)
	return nil
}

func (r *Record) close(why Why) {
	r.Become(Done, why, words.Plain(""))
	r.Priority, r.Wakes = Normal, false
}

// Wait parks the ticket until a fact arrives. A wait on the customer has a reminder and an end.
func (r *Record) Wait(why Why) {
	r.Become(Waiting, why, words.Plain(""))
	r.Priority = Normal
	if why != ForReturn && why != ForAnswer {
		return
	}
	r.Memory.WaitingSince = cmp.Or(r.Memory.WaitingSince, r.Now)
	next := r.ClosesAt()
	if why == ForReturn && !r.Memory.Reminded {
		next = r.Memory.WaitingSince.Add(Days(r.Tenant.Settings.WithDefaults().RemindDays))
	}
	r.DueAt = sooner(r.DueAt, next)
}

// ClosesAt is when a wait on the customer ends.
func (r *Record) ClosesAt() time.Time {
	return r.Memory.WaitingSince.Add(Days(r.Tenant.Settings.WithDefaults().CloseDays))
}
