package ticket

import "reflect"

// OnlyAttempted reports whether a call has begun and the ticket stands just as it did. Its row, the dearest
// to write, can then wait for the answer: it is due no later than the call's lease ends.
func (r *Record) OnlyAttempted(was State) bool {
	calling := r.Last(func(a *Action) bool { return a.Any(func(_ StepArgs, s Step) bool { return s.State == Attempted }) }) != nil
	if !calling || r.Status != Executing || r.Why != "" || was.DueAt.Before(r.Now) || was.DueAt.After(r.DueAt) {
		return false
	}
	was.Revision, was.DueAt = r.Revision, r.DueAt
	return reflect.DeepEqual(was, r.State)
}
