package ticket

import (
	"slices"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/words"
)

// Follow sets the ticket's status from its open actions, and reports whether it has any.
// A ticket that is owed a run keeps its status until that run.
func (r *Record) Follow() bool {
	var pending, running *Action
	var expires time.Time
	for _, action := range r.Actions {
		switch {
		case action.Pending():
			pending, expires = action, sooner(expires, action.Approval.ExpiresAt)
		case action.Running() && (running == nil || action.Kind.Money()):
			running = action
		}
	}
	if pending == nil && running == nil {
		return false
	}
	if r.Status.Queued() && !r.Changes.Ran {
		return true
	}
	r.show(pending, running)
	r.DueAt = sooner(r.DueAt, expires)
	return true
}

// stepsDue is when the executor must next look at the ticket's actions, or zero.
func (r *Record) stepsDue() (due time.Time) {
	for _, action := range r.Actions {
		current := action.Current()
		if action.Running() && (len(current) == 0 || action.Progress[current[0]].untried()) {
			due = sooner(due, r.Now.Add(Lease))
		}
		for _, i := range current {
			due = sooner(due, action.Progress[i].RetryAt)
		}
	}
	return due
}

// sooner takes the zero time for never.
func sooner(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

func (r *Record) show(pending, running *Action) {
	trouble := func(match func(Step) bool) (problem words.Text, found bool) {
		for _, action := range r.Actions {
			if i := slices.IndexFunc(action.Progress, match); i >= 0 {
				return action.Progress[i].Problem, true
			}
		}
		return words.Text{}, false
	}
	r.Priority = Normal
	if problem, failed := trouble(func(s Step) bool { return s.State == Failed }); failed {
		r.Become(NeedsPerson, RefundFailed, problem)
		r.Memory.With, r.Priority = gate.Finance, High
	} else if problem, doubtful := trouble(Step.Doubtful); doubtful {
		r.Become(NeedsPerson, OutcomeUnknown, problem)
		r.Memory.With, r.Priority = gate.Finance, High
	} else if pending != nil {
		r.Become(AwaitingApproval, ForApproval, nextApproval(pending))
	} else if task := slices.IndexFunc(running.Progress, Step.WithPerson); task >= 0 {
		r.Become(Executing, ForTask, NextTask(running.Steps[task].Capability))
	} else if waiting := slices.IndexFunc(running.Progress, Step.withProvider); waiting >= 0 {
		r.Become(Executing, ForProvider, running.Progress[waiting].Problem)
	} else {
		r.Become(Executing, "", words.Plain(""))
	}
	if r.Last(stopsGoods) != nil {
		r.Priority = Urgent
	}
}

// stopsGoods reports whether the action is a race against the warehouse or the carrier.
func stopsGoods(a *Action) bool {
	return a.Approval.Open && a.Kind == Intercept ||
		a.Any(func(args StepArgs, s Step) bool { return args.Capability == gate.CancelLines && s.State == Task })
}

// Turn is the role whose queue the ticket is in, or "" if it is snoozed or waits for nobody at the desk.
func (r *Record) Turn() gate.Role {
	if r.Snoozed() {
		return ""
	}
	return r.turn()
}

// turn puts support first where both have something to do, since finance has lists of its own.
func (r *Record) turn() gate.Role {
	waitsFor := func(role gate.Role) bool {
		return r.Last(func(a *Action) bool {
			return a.Pending() && a.Approver == role ||
				a.Any(func(args StepArgs, s Step) bool { return s.WithPerson() && args.Doer() == role })
		}) != nil
	}
	switch {
	case r.Status == Done:
		return ""
	case r.Status == Drafted || r.Memory.Unread || waitsFor(gate.Support):
		return gate.Support
	case r.Status == NeedsPerson:
		return r.Memory.With
	case waitsFor(gate.Finance):
		return gate.Finance
	}
	return ""
}

// Resume asks the executor to look at the ticket.
func (r *Record) Resume() {
	r.Follow()
	r.DueAt, r.Changes.Job = r.Now.Add(Lease), Execute
}
