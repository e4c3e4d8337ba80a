package policy

import (
	"slices"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/sha"
)

// ClauseChange is one clause that differs between two versions. Before is nil if it is new, and After if it is gone.
type ClauseChange struct {
	ID            ClauseID
	Before, After *Clause
	// Edited is set if a clause of both versions reads differently.
	Edited bool
	// From and To are its places, from 1, if its order among the clauses of both versions changed.
	From, To int
}

// ChangesFrom lists how the clauses differ from old's: in the new order, and then those that are gone.
func (p *Policy) ChangesFrom(old *Policy) []ClauseChange {
	var changes []ClauseChange
	was, is := old.shared(p), p.shared(old)
	for i := range p.Clauses {
		change := ClauseChange{ID: p.Clauses[i].ID, After: &p.Clauses[i]}
		if at := old.indexOf(change.ID); at >= 0 {
			change.Before = &old.Clauses[at]
			change.Edited = !sha.Same(change.Before.normalized(), change.After.normalized())
			if slices.Index(was, change.ID) != slices.Index(is, change.ID) {
				change.From, change.To = at+1, i+1
			}
		}
		if change.Before == nil || change.Edited || change.From != 0 {
			changes = append(changes, change)
		}
	}
	for i, c := range old.Clauses {
		if p.indexOf(c.ID) < 0 {
			changes = append(changes, ClauseChange{ID: c.ID, Before: &old.Clauses[i]})
		}
	}
	return changes
}

func (p *Policy) indexOf(id ClauseID) int {
	return slices.IndexFunc(p.Clauses, func(c Clause) bool { return c.ID == id })
}

// shared lists, in p's order, the clauses that other has too.
func (p *Policy) shared(other *Policy) (ids []ClauseID) {
	for _, c := range p.Clauses {
		if other.indexOf(c.ID) >= 0 {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// normalized writes defaults out and sorts lists, so that saving a clause unchanged in the form is not an edit.
func (c Clause) normalized() Clause {
	if c.Then.Shipping == "" {
		c.Then.Shipping = Never
	}
	if len(c.Then.Remedies) == 0 && c.Then.Outcome == Grant {
		c.Then.Remedies = map[Remedy]Offer{Refund: {}}
	}
	c.Then.Remedies = lo.MapValues(c.Then.Remedies, func(offer Offer, _ Remedy) Offer {
		offer.Fees = new(offer.BearsFees())
		return offer
	})
	c.When.State = slices.Sorted(slices.Values(c.When.State))
	c.When.Reason = slices.Sorted(slices.Values(c.When.Reason))
	return c
}
