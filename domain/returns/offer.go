package returns

import (
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
)

// Reasons and Remedies are those that the page offers. The others need a figure that only a person can agree to.
var (
	Reasons  = lo.Reject(policy.Reasons, func(r policy.Reason, _ int) bool { return r.MustBeNamed() })
	Remedies = lo.Reject(policy.Remedies, func(r policy.Remedy, _ int) bool { return r.ReducesPrice() })
)

// Offer is what a customer can choose for one line. Not each of its Remedies goes with each of its Reasons:
// the review says if one does not.
type Offer struct {
	Line order.Line
	// Name is that of the goods which the customer has now, after any exchange.
	Name, Image string
	// Units is how many can be asked for.
	Units    int
	Reasons  []policy.Reason
	Remedies []policy.Remedy
	// Variants are those that the catalogue has in stock for an exchange. With no catalogue, Listed is not set.
	Variants order.Catalogue
	Listed   bool
	// Denies is the clause that refuses a change of mind, if one does. Otherwise LastDay may be that for one.
	Denies  *policy.Clause
	LastDay time.Time
}

// maxLines is the most that the page lists. Each adds about 1 KB to it, and some fields to the next address.
const maxLines = 100

// TooLong reports whether the order's goods cannot be listed. Its customer can still cancel it, or write.
func (b Basket) TooLong() bool { return len(b.Order.Lines) > maxLines }

// Offers lists the order's goods.
func (b Basket) Offers() []Offer {
	goods, open, unshipped := b.Order.Goods(), b.Open(), b.Order.Unshipped()
	var offers []Offer
	for _, line := range b.Order.Lines {
		if goods[line.ID] == 0 {
			continue
		}
		offer := Offer{Line: line, Name: line.Name(), Units: open[line.ID]}
		if unshipped[line.ID] == line.Quantity {
			b.try(&offer, policy.ChangedMind)
		} else {
			b.try(&offer, Reasons...)
		}
		offers = append(offers, offer)
	}
	return offers
}

// try quotes one unit for each reason, and notes what its clause gives.
func (b Basket) try(offer *Offer, reasons ...policy.Reason) {
	var given []policy.Remedy
	one := order.Units{offer.Line.ID: 1}
	for _, reason := range reasons {
		request := quote.Request{Reason: reason, Lines: one, HasGoods: !reason.GoodsNeverCame()}
		q := quote.For(b.Policy, b.Order, b.claim(request))
		clause, decided := b.Policy.Clause(lo.FirstOrEmpty(q.Clauses))
		remedies := lo.Intersect(clause.Then.Offered(), Remedies)
		if !decided || clause.Then.Outcome == policy.Escalate {
			remedies = []policy.Remedy{policy.Refund} // a person decides
		}
		if len(remedies) > 0 {
			offer.Reasons = append(offer.Reasons, reason)
			given = append(given, remedies...)
		}
		if reason == policy.ChangedMind {
			b.noteWindow(offer, q, clause)
		}
	}
	b.noteGoods(offer)
	nothingToSwap := offer.Listed && len(offer.Variants) == 0
	offer.Remedies = lo.Filter(Remedies, func(remedy policy.Remedy, _ int) bool {
		return slices.Contains(given, remedy) && (!remedy.Swaps() || !nothingToSwap)
	})
}

func (b Basket) noteWindow(offer *Offer, q quote.Quote, clause policy.Clause) {
	if clause.Then.Outcome == policy.Deny {
		offer.Denies = &clause
	}
	// With no date of delivery, the window's end is not known.
	if len(q.Lines) > 0 && q.Lines[0].Window != nil && q.Lines[0].Window.Of != nil && !b.ArrivalUnknown() {
		window := q.Lines[0].Window
		asked := b.claim(quote.Request{}).At.In(b.Policy.TimeZone.Location())
		offer.LastDay = asked.AddDate(0, 0, *window.Of-window.Day)
	}
}

func (b Basket) noteGoods(offer *Offer) {
	held, _ := b.Order.Held(offer.Line)
	variant, listed := b.Order.Catalogue.Find(held)
	offer.Name, offer.Image, offer.Listed = held.Name, variant.Image, listed
	if listed {
		offer.Variants = lo.Filter(b.Order.Catalogue.Siblings(variant), func(v order.Variant, _ int) bool {
			return v.Key() != variant.Key() && (v.Stock == nil || *v.Stock > 0)
		})
	}
}
