package quote

import (
	"slices"
	"time"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/words"
)

// This file has the rules that ask a person because the order's figures or dates cannot be trusted as they stand.

// removedWorth is what the order's total counts for the lines that were edited out, and that no refund was for.
func (q *quoting) removedWorth() (worth money.Amount) {
	removed := q.order.RemovedUnits()
	for i, line := range q.order.Lines {
		if removed[line.ID] > 0 && q.balance.Units[line.ID] == 0 {
			worth += q.paid[i]
		}
	}
	return worth
}

// removedUnpaid reports whether the payments fall short of the total by exactly the lines that were edited out.
func (q *quoting) removedUnpaid() bool { return q.excess() < 0 && q.excess() == -q.removedWorth() }

// Rule 6. A share of an order's tax or discount may be a guess. That does not matter once all of the order goes back.
func (q *quoting) checkShares() {
	restsOnWorth := func(l Line) bool { return l.UsesUnits() || l.Given > 0 }
	if !slices.ContainsFunc(q.Lines, restsOnWorth) || q.claim.Exception.Override {
		return
	}
	left := q.order.Unrefunded()
	left.Take(q.UnitsWhere(Line.UsesUnits))
	allOfIt := len(left) == 0 && q.Shipping+q.Credit.Shipping+q.balance.Shipping >= q.order.ShippingPaid()
	switch {
	case allOfIt:
	case q.order.TaxEstimated && !q.order.TaxesIncluded:
		q.escalate(SharesUnknown, words.Of("quote.tax_share_unknown", nil))
	case q.order.Discount > 0 && q.removedWorth() > 0:
		q.escalate(SharesUnknown, words.Of("quote.discount_share_unknown", words.Args{
			"discount": q.money(q.order.Discount),
		}))
	}
}

// dateSlack is how far apart two records of one day can be: a bare date is read as its noon, perhaps in another zone.
const dateSlack = 36 * time.Hour

// clearlyBefore reports whether both times are known, and a is earlier than b however their dates were written.
func clearlyBefore(a, b time.Time) bool { return !a.IsZero() && !b.IsZero() && b.Sub(a) > dateSlack }

func (q *quoting) date(t time.Time) words.Text { return words.Plain(q.policy.DayOf(t).Date()) }

// Rule 5. A ticket from before its order would be inside every window.
func (q *quoting) checkTicketDate() {
	if clearlyBefore(q.claim.At, q.order.PlacedAt) && !q.claim.Exception.Override {
		q.escalate(TicketBeforeOrder, words.Of("quote.ticket_before_order", words.Args{
			"asked":  q.date(q.claim.At),
			"placed": q.date(q.order.PlacedAt),
		}))
	}
}

// misdated says why no window can be counted from a parcel's date, if none can.
// A parcel may well arrive after its ticket, but not if the customer had the goods when they wrote.
func (q *quoting) misdated(s *order.Shipment, reason policy.Reason) words.Text {
	at := s.DeliveredAt
	if at.IsZero() {
		at = s.ShippedAt
	}
	switch {
	case s.Status != order.Delivered && s.Status != order.Shipped:
		return words.Text{}
	case clearlyBefore(at, q.order.PlacedAt):
		return words.Of("quote.dated_before_order", words.Args{"date": q.date(at)})
	case !clearlyBefore(q.claim.At, at):
		return words.Text{}
	case clearlyBefore(q.claim.Now, at):
		return words.Of("quote.dated_in_future", words.Args{"date": q.date(at)})
	case q.claim.hasGoods(reason):
		return words.Of("quote.dated_after_ticket", words.Args{"date": q.date(at), "asked": q.date(q.claim.At)})
	}
	return words.Text{}
}
