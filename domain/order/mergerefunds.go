package order

import (
	"cmp"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/money"
)

// matchedReports is the known refunds, matched with both reports. The provider's report is matched first.
// What is left over in it was paid at the provider, and counts as known when the shop's report is matched.
type matchedReports struct {
	// firstHand is how many of shop.known we paid or a person entered. Those from the provider follow them.
	firstHand      int
	provider, shop *matching
}

func matchReports(o Order, facts Facts, own []Paid) matchedReports {
	// A refund that was entered from the provider's list may turn out to be one of ours.
	entered := filter(facts.Refunds, func(entered Paid) bool {
		isOurs := slices.ContainsFunc(own, func(p Paid) bool { return p.Reference == entered.Reference })
		return entered.Reference == "" || !isOurs
	})
	known := o.onCurrentLines(o.onCurrentPayments(slices.Concat(entered, own)))
	facts.Explanations = facts.currentExplanations(o, known)
	s := matchedReports{firstHand: len(known)}

	providers := report{by: ByProvider, rows: facts.providedRefunds(o), order: o, facts: facts}
	providers.fullyRefunded = o.fullyRefundedBy(known)
	s.provider = providers.match(known)
	known = slices.Clone(known)
	for i, p := range known {
		row := s.provider.holder(i)
		if len(s.provider.found[i]) != 1 || s.provider.rest[i] > 0 {
			continue
		}
		// The provider's row says where the refund went, and gives an id that the shop may use too.
		if p.guessed {
			known[i].Payment = row.Payment
			known[i].guessed = false
		}
		if slices.ContainsFunc(o.Refunds, func(r Refund) bool { return r.ID == row.ID }) {
			known[i].Reference = row.ID
		}
	}
	for _, r := range filter(s.provider.leftOver(), counts) {
		known = append(known, Paid{Refund: r, Route: RouteProvider, Reference: r.ID, provided: true})
	}

	shops := report{by: ByShop, rows: o.reportedOnCurrentLines(), order: o, facts: facts}
	shops.fullyRefunded = o.fullyRefundedBy(known)
	s.shop = shops.match(known)
	return s
}

func (o Order) fullyRefundedBy(known []Paid) bool {
	var left money.Amount
	for _, p := range filter(o.Payments, func(p Payment) bool { return p.Status == Captured }) {
		left += p.Amount
	}
	for _, p := range filter(known, func(p Paid) bool { return counts(p.Refund) && !p.Unsent }) {
		left -= p.Amount
	}
	return len(o.Payments) > 0 && left <= 0
}

// mergeRefunds lists what the shop reports beyond the known refunds, and then those. It also returns the doubts.
func mergeRefunds(snapshot Order, facts Facts, own []Paid) ([]Refund, []Doubt) {
	s := matchReports(snapshot, facts, own)
	refunds := explain(s.shop.leftOver(), s.shop.facts.Explanations)
	for i := s.firstHand; i < len(s.shop.known); i++ {
		refunds = append(refunds, s.shop.asReported(i)...)
	}
	for i := range s.firstHand {
		refunds = append(refunds, s.shop.asReported(i)...)
	}
	// Once a ticket's own refund has taken an advance into account, the advance only lowers the cap, as goodwill does.
	for i, r := range refunds {
		paid, taken := lo.Find(own, func(p Paid) bool { return p.Own.Ticket == r.Against })
		if r.Against != "" && taken {
			refunds[i].Goodwill = true
			refunds[i].Overcharge = paid.Overcharge
		}
	}
	return refunds, slices.Concat(s.provider.doubts, s.shop.doubts)
}

// currentExplanations leaves out those of lines that are gone, and those that may describe a known refund and not the
// rest of their row. That is so once a person has found that refund in the row. Where a refund has failed, it is so
// after any answer: two exports may then hold different refunds, and the answer may be about the other one.
func (f Facts) currentExplanations(o Order, known []Paid) []Explanation {
	if len(f.Explanations) == 0 {
		return nil
	}
	exportsDiffer := o.Source.Via == "" && !lo.EveryBy(f.providedRefunds(o), counts)
	return filter(f.Explanations, func(e Explanation) bool {
		overtaken := slices.ContainsFunc(f.answers, func(a Answer) bool {
			between := func(at time.Time) bool { return at.After(e.at) && at.Before(a.at) }
			paidBetween := slices.ContainsFunc(known, func(p Paid) bool {
				return p.ID == a.Refund && (between(p.Began) || between(p.At))
			})
			later := a.Row == e.Refund && a.Row != a.Refund && a.at.After(e.at)
			return later && (a.Same || exportsDiffer) && !paidBetween
		})
		return o.has(e.Purpose.Lines) && !overtaken
	})
}

// asReported is a known refund with what its rows add: its payments if we guessed those, and what it was for.
func (m *matching) asReported(i int) []Refund {
	p := m.known[i]
	if p.provided {
		p.Action = "" // if it bears an action of ours, it is still money beyond that refund
	}
	parts := explain([]Refund{p.Refund}, m.facts.Explanations)
	if len(parts) != 1 || len(m.found[i]) == 0 {
		return parts
	}
	whole := parts[0]
	row := m.holder(i)
	if !whole.Stated() && row.Amount <= p.Amount {
		whole.PurposeOf = row.PurposeOf
		whole.Action = cmp.Or(whole.Action, row.Action)
	}
	if !p.guessed {
		return []Refund{whole}
	}
	parts = nil
	if m.rest[i] > 0 {
		unfound := whole
		unfound.Amount = m.rest[i]
		parts = append(parts, unfound)
	}
	for _, s := range m.found[i] {
		part := whole
		part.Payment = m.rows[s.row].Payment
		part.Amount = s.amount
		parts = append(parts, part)
	}
	if len(parts) > 1 {
		// The parts are one refund, whose goods count once.
		for n := range parts {
			parts[n].Action = cmp.Or(whole.Action, string(whole.ID))
		}
	}
	return parts
}

// RefundMatch is a refund that we know at first hand, and the rows that report it. Where none does, that row is zero.
type RefundMatch struct {
	Paid
	Source, Provider Refund
}

// RefundMatches says where Merge finds each refund that we know at first hand.
func RefundMatches(snapshot Order, facts Facts, own []Paid) []RefundMatch {
	s := matchReports(snapshot, facts.withTyped(), own)
	sightings := make([]RefundMatch, s.firstHand)
	for i := range sightings {
		sightings[i] = RefundMatch{Paid: s.shop.known[i], Source: s.shop.holder(i), Provider: s.provider.holder(i)}
	}
	return sightings
}

// OpenPairings lists each known refund that a row which is left over could be, if a person said so.
func OpenPairings(snapshot Order, facts Facts, own []Paid) []Doubt {
	s := matchReports(snapshot, facts.withTyped(), own)
	return slices.Concat(s.provider.open, s.shop.open)
}

// ShopTotal is the refunded total that the shop should show: what it last reported, and what was paid there since.
func ShopTotal(snapshot Order, facts Facts, own []Paid) money.Amount {
	s := matchReports(snapshot, facts.withTyped(), own)
	total := refunded(snapshot.Refunds)
	for i, p := range s.shop.known {
		if p.Route == RouteShop && !p.Unsent {
			total += s.shop.rest[i]
		}
	}
	return total
}
