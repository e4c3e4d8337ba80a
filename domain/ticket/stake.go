package ticket

import (
	"slices"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
)

// Totals is the money approved lately for some customers. The records of one transaction share it,
// so that each decision counts those before it.
type Totals struct{ Sums []Sum }

// Sum is what was approved on one order or, with none named, on orders that the transaction did not load.
type Sum struct {
	Email    string         `db:"email"`
	Order    order.ID       `db:"order_id"`
	Currency money.Currency `db:"currency"`
	Amount   money.Amount   `db:"amount"`
}

// Besides adds up a customer's orders other than one. Orders with no address are not one customer's.
func (t *Totals) Besides(email string, order order.ID, currency money.Currency) (total money.Amount) {
	if t == nil || email == "" {
		return 0
	}
	for _, sum := range t.Sums {
		if sum.Email == email && sum.Order != order && sum.Currency == currency {
			total += sum.Amount
		}
	}
	return total
}

// Stake is what the limits judge of an action that pays. Credit counts with its bonus, and goods at their worth.
type Stake struct {
	Currency money.Currency `json:"currency"`
	Amount   money.Amount   `json:"amount"`
	// Earlier was refunded on this order, here or elsewhere.
	// OtherOrders was approved for its customer within the window.
	Earlier     money.Amount `json:"earlier"`
	OtherOrders money.Amount `json:"-"`
	// Hands edited the proposal, or typed in a fact under it.
	Hands []shop.UserID `json:"hands"`
	First shop.UserID   `json:"first_by"`
	// BySupport is set for goods that support approves, under the shop's limit for that.
	BySupport bool `json:"-"`
}

// Stake is the stake of one of the ticket's money actions.
func (r *Record) Stake(a *Action) Stake {
	s := Stake{
		Currency:  a.Quote.Currency,
		Amount:    a.Quote.Value(),
		Earlier:   a.Earlier,
		Hands:     r.Handling.Editors,
		First:     a.Approval.FirstBy,
		BySupport: a.Approver == gate.Support,
	}
	if r.Order != nil {
		s.Hands = slices.Concat(s.Hands, r.Order.Typists)
		s.OtherOrders = r.Totals.Besides(r.Order.Snapshot.Customer.Email, a.Order, s.Currency)
	}
	return s
}

// supportMayApprove reports whether an action only sends goods, and someone in support could approve it alone.
// An exception or a gift is finance's to judge.
func supportMayApprove(r *Record, a *Action) bool {
	onlyGoods := a.Kind.IsRemedy() && a.Quote.Amount == 0 && a.Quote.Credit.Amount == 0
	if !onlyGoods || a.Gift || slices.Contains(a.Flags, Excepted) {
		return false
	}
	stake, settings := r.Stake(a), r.Tenant.Settings
	stake.BySupport = true
	hasLimit := settings.GoodsLimit[stake.Currency] > 0
	return hasLimit && !stake.NeedsTwo(settings.Limits) && !stake.Stranded(r.People, settings)
}

// NeedsTwo reports whether two different people must approve the action.
func (r *Record) NeedsTwo(a *Action) bool {
	return a.Kind.Pays() && r.Stake(a).NeedsTwo(r.Tenant.Settings.Limits)
}

// count adds an action to its customer's total, at the first approval that it gets.
func count(r *Record, a *Action) {
	if r.Totals != nil && a.Kind.Pays() && a.Approval.FirstBy == "" {
		r.Totals.Sums = append(r.Totals.Sums, Sum{
			Email:    r.Order.Snapshot.Customer.Email,
			Order:    a.Order,
			Currency: a.Quote.Currency,
			Amount:   a.Quote.Value(),
		})
	}
}

// Total is the figure that is held against a limit, so that splitting a refund gains nothing.
func (s Stake) Total() money.Amount { return s.Amount + s.Earlier + s.OtherOrders }

// NeedsTwo reports whether two different people must approve.
func (s Stake) NeedsTwo(l shop.Limits) bool {
	return s.First != "" || s.Total() > l.TwoAbove(s.Currency)
}

// Lacks is how many more approvals it takes.
func (s Stake) Lacks(l shop.Limits) int {
	if s.First == "" && s.NeedsTwo(l) {
		return 2
	}
	return 1
}

// role is the one that approves.
func (s Stake) role() gate.Role {
	if s.BySupport {
		return gate.Support
	}
	return gate.Finance
}

// limit is the most that someone with that role may approve.
func (s Stake) limit(user shop.UserID, settings shop.Settings) money.Amount {
	if s.BySupport {
		return min(settings.GoodsLimit[s.Currency], settings.Limits.TwoAbove(s.Currency))
	}
	return settings.Limits.Of(user, s.Currency)
}

// Bar is why someone with the role may not approve.
type Bar string

// The bars.
const (
	ApprovedFirst Bar = "approved_first"
	OwnWork       Bar = "own_work"
	AboveLimit    Bar = "above_limit"
	NotTopTier    Bar = "not_top_tier"
)

// Bars says what keeps a person from approving, or "" if nothing does.
func (s Stake) Bars(user shop.UserID, settings shop.Settings) Bar {
	maySelfApprove := s.Total() <= settings.SelfApproval[s.Currency] && !s.NeedsTwo(settings.Limits)
	switch {
	case user == s.First:
		return ApprovedFirst
	case slices.Contains(s.Hands, user) && !maySelfApprove:
		return OwnWork
	case s.Total() <= s.limit(user, settings):
		return ""
	case settings.Limits.TopTier(s.Currency):
		return NotTopTier
	}
	return AboveLimit
}

// Approvers lists those of the people who may give the next approval.
func (s Stake) Approvers(people []shop.Person, settings shop.Settings) []shop.Person {
	barred := func(p shop.Person) bool { return !p.Is(s.role()) || s.Bars(p.ID, settings) != "" }
	return slices.DeleteFunc(slices.Clone(people), barred)
}

// Stranded reports whether too few of the people may approve.
func (s Stake) Stranded(people []shop.Person, settings shop.Settings) bool {
	return len(s.Approvers(people, settings)) < s.Lacks(settings.Limits)
}

var errApprovedFirst = fault.Conflict.Errorf("You gave the first approval. Someone else must decide it now.")

func (s Stake) refusal(user shop.UserID, settings shop.Settings) error {
	switch s.Bars(user, settings) {
	case ApprovedFirst:
		return errApprovedFirst
	case OwnWork:
		return fault.Forbidden.Errorf("You edited this proposal or entered a fact under it, "+
			"so someone else in %s must approve it.", s.role())
	case NotTopTier:
		return fault.Forbidden.Errorf("%s has no limits of its own, "+
			"so only people with no limit in any currency may approve it.", s.Currency)
	case AboveLimit:
		counts := s.Currency.Format(s.Total())
		if s.Total() > s.Amount {
			counts = "With this customer's other refunds it comes to " + counts + ", which"
		}
		limit := s.Currency.Format(s.limit(user, settings))
		return fault.Forbidden.Errorf("%s is above your limit of %s.", counts, limit)
	}
	return nil
}

// Stranded reports whether too few of the people may approve the action.
func (r *Record) Stranded(a *Action, people []shop.Person) bool {
	if a.Kind.Pays() {
		return r.Stake(a).Stranded(people, r.Tenant.Settings)
	}
	return !slices.ContainsFunc(people, func(p shop.Person) bool { return p.Is(a.Approver) })
}

// HadAHand reports whether the person edited the proposal, or typed in a fact under it.
func (r *Record) HadAHand(user shop.UserID) bool {
	return slices.Contains(r.Handling.Editors, user) || r.Order != nil && slices.Contains(r.Order.Typists, user)
}
