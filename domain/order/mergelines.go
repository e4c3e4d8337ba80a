package order

import (
	"slices"

	"github.com/samber/lo"
)

// An import may take away a line that was refunded, or change it until it cannot be told. Its goods may then be
// among the other lines. Such a refund loses its purpose, so that a person is asked what it was for.

// has reports whether the order has all of these units.
func (o Order) has(units Units) bool { return len(units) == 0 || o.Everything().Covers(units) }

// onCurrentLines takes the purpose from each known refund of a line that has fewer units than were refunded.
func (o Order) onCurrentLines(known []Paid) []Paid {
	if len(known) == 0 {
		return known
	}
	refunded := Units{}
	for _, tenders := range lo.PartitionBy(filter(known, func(p Paid) bool { return counts(p.Refund) }), Paid.whole) {
		refunded.Add(tenders[0].usedUp())
	}
	lost := o.Everything().Take(refunded)
	for i, p := range known {
		onLost := slices.ContainsFunc(p.Lines.Lines(), func(line LineID) bool { return lost[line] > 0 })
		if counts(p.Refund) && (onLost || !o.has(p.Lines)) {
			known[i].PurposeOf = Purpose{}
		}
	}
	return known
}

// reportedOnCurrentLines is the snapshot's refunds, of which some may be kept from an earlier export.
func (o Order) reportedOnCurrentLines() []Refund {
	rows := slices.Clone(o.Refunds)
	for i, r := range rows {
		if !o.has(r.Lines) {
			rows[i].PurposeOf = Purpose{}
		}
	}
	return rows
}
