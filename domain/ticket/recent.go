package ticket

import (
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/order"
)

// Quotable is an order as it stands, with all else that a clause may ask about it on this ticket.
func (r *Record) Quotable(o *Order) order.Order {
	quotable := o.Merged().WithCatalogue(o.Catalogue)
	quotable.Recent = recent(o.Others, quotable.ID, r.Ticket.ReceivedAt)
	return quotable
}

// recent says what a customer's orders, other than one, had before a request.
func recent(orders []*Order, except order.ID, asked time.Time) (found order.Recent) {
	for _, other := range orders {
		if other.Snapshot.ID == except {
			continue
		}
		remedied, bonus := other.remediedSince(asked.Add(-Days(order.RecentDays)))
		if remedied {
			found.Remedies++
		}
		found.Bonus = found.Bonus || bonus
	}
	return found
}

// remediedSince reports whether the order has had a remedy since some time, and whether one had a bonus.
// A shop does not date its refunds, so those count from the order's latest known event.
func (o *Order) remediedSince(since time.Time) (remedied, bonus bool) {
	for _, a := range o.Actions {
		given := a.Running() || a.PaymentStatus() != ""
		if a.Kind.IsRemedy() && given && a.Approval.DecidedAt.After(since) {
			remedied = true
			bonus = bonus || a.Quote.Credit.Bonus > 0
		}
	}
	merged := o.Merged()
	cameBack := slices.ContainsFunc(merged.Returns, func(r order.Return) bool { return r.ReceivedAt.After(since) })
	if !cameBack && !merged.PlacedAt.After(since) {
		return remedied, bonus
	}
	for _, refund := range merged.Refunds {
		if refund.Own == nil && refund.Status != order.Failed {
			remedied = true
			bonus = bonus || refund.Bonus > 0
		}
	}
	return remedied || len(o.Snapshot.Replaced()) > 0, bonus
}

// RecentAmong gives an order what its customer's others had before a request, where all come from a file.
func RecentAmong(customers []order.Order, o order.Order, asked time.Time) order.Order {
	others := lo.Map(customers, func(other order.Order, _ int) *Order { return &Order{Snapshot: other} })
	o.Recent = recent(others, o.ID, asked)
	return o
}
