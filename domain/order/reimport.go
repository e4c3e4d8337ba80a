package order

import (
	"cmp"
	"slices"
	"time"

	"github.com/refundry/refundry/domain/sha"
)

// Reimport returns the snapshot to keep when an order is imported again. An older export never moves a
// fact backwards: only an export with a later updated_at may, and even that cannot drop a refund.
// An order that a connector keeps current is whatever its latest read says, and no file changes it.
func Reimport(old, fresh Order) Order {
	if old.Outranks(fresh) {
		return old
	}
	if old.IsErased() {
		fresh = fresh.erasedLike(old)
	}
	if old.Source.Via != "" || fresh.Source.Via != "" {
		return latestRead(old, fresh)
	}
	fresh = alignLines(old, fresh)
	fresh.Payments = withReferences(old, fresh.Payments)
	next := fresh
	if old.UpdatedAt.IsZero() || !fresh.UpdatedAt.After(old.UpdatedAt) {
		next = keepProgress(old, fresh)
	}
	next.UpdatedAt = cmp.Or(fresh.UpdatedAt, old.UpdatedAt)
	next.Refunds = laterRefunds(old.Refunds, fresh.Refunds)
	// A refund that only old has follows its payment.
	for i, r := range next.Refunds {
		same := func(listed Refund) bool { return listed.ID == r.ID && listed.Payment == r.Payment }
		if !slices.ContainsFunc(fresh.Refunds, same) {
			was, _ := old.Payment(r.Payment)
			next.Refunds[i].Payment = next.currentPayment(r.Payment, was.Amount).ID
		}
	}
	return next
}

// keepProgress is for an export that may be older than old. It keeps each fact of old that is further along.
func keepProgress(old, fresh Order) Order {
	next := fresh
	next.CancelledAt = cmp.Or(fresh.CancelledAt, old.CancelledAt)
	next.Lines = stillRemoved(old, fresh)
	// An earlier import may have put add-ons in parcels.
	old.Shipments = withoutLines(old.Shipments, fresh.AddOns())
	next.Shipments = union(old.Shipments, fresh.Shipments, func(s Shipment) ShipmentID { return s.ID }, laterShipment)
	// A parcel that the source has renamed must not be there twice.
	unshipped, replaced := fresh.Unshipped(), fresh.Replaced().Less(old.replacedIn(fresh))
	next.Shipments = slices.DeleteFunc(next.Shipments, func(s Shipment) bool {
		_, current := fresh.Shipment(s.ID)
		if replacing(s) {
			return !current && len(replaced.Take(s.Replaces)) == 0
		}
		return !current && len(unshipped.Take(s.Lines)) > 0
	})
	next.Returns = union(old.Returns, fresh.Returns, func(r Return) ReturnID { return r.ID }, func(a, b Return) Return {
		if isEarlier(returnStatuses, b.Status, a.Status) {
			return a
		}
		return b
	})
	next.Payments = laterPayments(old, fresh)
	return next
}

// laterPayments keeps the payments that fresh leaves out, unless it has renamed or joined them.
// Kept, they would then look like a double charge.
func laterPayments(old, fresh Order) []Payment {
	replaced := slices.ContainsFunc(fresh.Payments, func(p Payment) bool {
		was, known := old.Payment(p.ID)
		return !known || p.Amount > was.Amount
	})
	kept := filter(old.Payments, func(p Payment) bool {
		_, current := fresh.Payment(p.ID)
		return current || !replaced || p.Status == Disputed
	})
	return union(kept, fresh.Payments, func(p Payment) PaymentID { return p.ID }, func(a, b Payment) Payment {
		lowered := !replaced && b.Status == a.Status && b.Amount < a.Amount && fresh.Total() == old.Total()
		if isEarlier(paymentStatuses, b.Status, a.Status) || lowered {
			return a
		}
		return b
	})
}

// RefundedTotal is the id of the one refund that stands for all of an order's, where an export gives only their sum.
const RefundedTotal RefundID = "refunded_amount"

// laterRefunds drops no refund and lowers none, whichever list is the older.
func laterRefunds(old, fresh []Refund) []Refund {
	all := union(old, fresh, func(r Refund) RefundID { return r.ID }, func(a, b Refund) Refund {
		// Under one id, another amount is a total that grew, or another refund.
		lowered := a.Amount != b.Amount && refunded([]Refund{a}) > refunded([]Refund{b})
		movedBack := a.Amount == b.Amount && isEarlier(refundStatuses, b.Status, a.Status)
		if lowered || movedBack {
			return a
		}
		return b
	})
	// A total and a list from two exports are the same money, so the larger counts.
	isTotal := func(r Refund) bool { return r.ID == RefundedTotal }
	mixed := func(refunds []Refund) bool {
		return len(filter(refunds, counts)) > 1 && slices.ContainsFunc(refunds, isTotal)
	}
	if !mixed(all) || mixed(old) || mixed(fresh) {
		return all
	}
	total := filter(all, isTotal)
	items := slices.DeleteFunc(all, isTotal)
	if !slices.ContainsFunc(fresh, isTotal) && refunded(items) >= refunded(total) {
		return items
	}
	// The total is kept, since the list may be out of date: one refund may have failed, and another replaced it.
	total[0].Amount = max(refunded(total), refunded(items))
	total[0].Status = Succeeded
	return append(total, failedRefunds(items)...)
}

// failedRefunds lists the refunds to keep when a total replaces a list, so that an older export cannot revive them.
// Their action is cleared: once payments are joined, it could name a refund of ours that has not failed.
func failedRefunds(refunds []Refund) []Refund {
	kept := filter(refunds, func(r Refund) bool { return !counts(r) })
	for i := range kept {
		kept[i].Action = ""
	}
	return kept
}

// Outranks reports whether an import of fresh is discarded: it is older, or a file where a connector keeps the order.
func (o Order) Outranks(fresh Order) bool {
	older := fresh.UpdatedAt.Before(o.UpdatedAt)
	if o.Source.Via != "" {
		return older || fresh.Source.ReadAt.Before(o.Source.ReadAt)
	}
	return older && fresh.Source.Via == "" && !fresh.UpdatedAt.IsZero()
}

// clockSkew is how far a source's clock may be ahead of ours.
const clockSkew = time.Minute

// ReceivedAt is the order without an updated_at that was in the future when it came. Such a date says nothing
// of the export's age, and would outrank every export after it.
func (o Order) ReceivedAt(at time.Time) Order {
	if o.UpdatedAt.After(at.Add(clockSkew)) {
		o.UpdatedAt = time.Time{}
	}
	return o
}

// withReferences keeps the references that an export leaves out.
func withReferences(old Order, payments []Payment) []Payment {
	payments = slices.Clone(payments)
	for i, p := range payments {
		was, _ := old.Payment(p.ID)
		payments[i].Reference = cmp.Or(p.Reference, was.Reference)
	}
	return payments
}

// latestRead returns fresh, or old if nothing changed except the time of reading.
func latestRead(old, fresh Order) Order {
	fresh = alignLines(old, fresh)
	again := fresh
	again.Source.ReadAt = old.Source.ReadAt
	if again.Same(old) {
		return old
	}
	return fresh
}

// Latest folds the orders that share an id into one, as importing them in turn would.
func Latest(orders []Order) []Order {
	var out []Order
	at := make(map[ID]int, len(orders))
	for _, order := range orders {
		if i, seen := at[order.ID]; seen {
			out[i] = Reimport(out[i], order)
		} else {
			at[order.ID] = len(out)
			out = append(out, order)
		}
	}
	return out
}

// Same reports whether two orders would be stored alike.
func (o Order) Same(other Order) bool { return sha.Same(o, other) }

// replacedIn counts the replaced units of those parcels that another export lists too.
func (o Order) replacedIn(other Order) Units {
	o.Shipments = filter(o.Shipments, func(s Shipment) bool {
		_, listed := other.Shipment(s.ID)
		return listed
	})
	return o.Replaced()
}
