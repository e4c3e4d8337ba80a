package refund

import (
	"slices"
	"time"
)

// awaitGoods notes what each line still waits for, and when the money is due.
func (q *quoting) awaitGoods() {
	for i, then := range q.terms {
		line := &q.Lines[i]
		parcels, back, complete := q.returned(line)
		line.Returned = then.WaitFor == ForReturn && (complete || !q.claim.Exception.NoWait)
		if line.Returned {
			for _, parcel := range parcels {
				q.Parcels = appendNew(q.Parcels, parcel)
			}
		}
		switch {
		case q.claim.Exception.NoWait:
		case then.WaitFor == ForReturn && !complete,
			then.WaitFor == ForIntercept && len(q.order.ToIntercept(line.ID)) > 0:
			line.Waits = then.WaitFor
			q.WaitsFor = appendNew(q.WaitsFor, then.WaitFor)
		}
		if deadline := then.RefundWithin; deadline != nil && (complete || !deadline.FromReturn) {
			start := q.claim.At
			if deadline.FromReturn && !back.IsZero() {
				start = back
			}
			if due := q.policy.due(*deadline, start); q.Due == "" || due < q.Due {
				q.Due = due
			}
		}
	}
	slices.Sort(q.WaitsFor)
}

// returned finds the parcels that brought a line's units back. Earlier refunds take the earlier
// parcels, except for the units that they let the customer keep.
func (q *quoting) returned(line *QuotedLine) (parcels []ReturnID, at time.Time, complete bool) {
	taken, needed := q.balance.Units[line.ID]-q.balance.kept[line.ID], line.Units
	for _, r := range q.order.Returns {
		if r.Status != ReturnReceived || needed <= 0 {
			continue
		}
		free := r.Lines[line.ID] - taken
		taken = max(0, -free)
		if free > 0 {
			parcels = append(parcels, r.ID)
			at = r.ReceivedAt
			needed -= free
		}
	}
	return parcels, at, needed <= 0
}
