package ticket

import "slices"

// Holds says why each payment of a ticket must not be made now. It is asked for once, and then shared.
type Holds map[heldStep]Hold

type heldStep struct {
	action ActionID
	step   int
}

// Holds asks about each payment that is still to be made.
func (r *Record) Holds() Holds {
	all := Holds{}
	for _, action := range r.Actions {
		for i := range action.Steps {
			if action.StillToPay(i) {
				all[heldStep{action.ID, i}] = r.Hold(action, i)
			}
		}
	}
	return all
}

// Of is the hold on one step. It is zero if there is none.
func (h Holds) Of(action *Action, step int) Hold { return h[heldStep{action.ID, step}] }

// First is the first hold on a payment of an action that is being carried out.
func (h Holds) First(action *Action) Hold {
	if !action.Kind.Pays() || !action.Running() {
		return Hold{}
	}
	for i := range action.Steps {
		if hold := h.Of(action, i); hold.Holds() {
			return hold
		}
	}
	return Hold{}
}

// OnHold reports whether the ticket's next task is a payment that must not be made.
func (r *Record) OnHold(holds Holds) bool {
	held := func(a *Action) bool {
		isNext := func(s StepArgs) bool { return s.Means() != "" && r.Detail == NextTask(s.Capability) }
		return slices.ContainsFunc(a.Steps, isNext) && holds.First(a).Holds()
	}
	return r.Why == ForTask && r.Last(held) != nil
}
