package ticket

import "reflect"

// OnlyAttempted reports whether a call has begun and nothing else on the ticket has changed. Its row, which costs
// the most to write, can then wait for the answer: the ticket is due no later than the call's lease ends.
func (r *Record) OnlyAttempted(was State) bool {
	attempted := func(_ StepArgs, s Step) bool { return s.State == Attempted }
	calling := r.Last(func(a *Action) bool { return a.Any(attempted) }) != nil
	dueInTime := !was.DueAt.Before(r.Now) && !was.DueAt.After(r.DueAt)
	if !calling || !dueInTime || r.Status != Executing || r.Why != ForExecutor {
		return false
	}
	was.Revision, was.DueAt = r.Revision, r.DueAt
	return reflect.DeepEqual(was, r.State)
}
