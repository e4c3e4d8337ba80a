package quote

import (
	"slices"
	"time"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/samber/lo"
)

// awaitGoods notes what each line still waits for, and when the money is due.
func (q *quoting) awaitGoods() {
	for i, then := range q.thens {
		line := &q.Lines[i]
		parcels, back, complete := q.returnParcels(line)
		line.Returned = then.WaitFor == policy.ForReturn && (complete || !q.claim.Exception.NoWait)
		if line.Returned {
			for _, parcel := range parcels {
				q.Parcels = lo.Uniq(append(q.Parcels, parcel))
			}
		}
		switch {
		case q.claim.Exception.NoWait:
		case then.WaitFor == policy.ForReturn && !complete,
			then.WaitFor == policy.ForIntercept && len(q.order.ToIntercept(line.ID)) > 0:
			line.Waits = then.WaitFor
			q.WaitsFor = lo.Uniq(append(q.WaitsFor, then.WaitFor))
		}
		if deadline := then.RefundWithin; deadline != nil && (complete || !deadline.FromReturn) {
			start := q.claim.At
			if deadline.FromReturn && !back.IsZero() {
				start = back
			}
			if due := q.policy.Due(*deadline, start); q.Due == "" || due < q.Due {
				q.Due = due
			}
		}
	}
	slices.Sort(q.WaitsFor)
}

// returnParcels finds the parcels that brought a line's units back. Earlier refunds use up the earlier
// parcels, except for the units that they let the customer keep.
func (q *quoting) returnParcels(line *Line) (parcels []order.ReturnID, at time.Time, complete bool) {
	taken, needed := q.balance.Units[line.ID]-q.balance.Kept[line.ID], line.Units
	for _, r := range q.order.Returns {
		if r.Status != order.ReturnReceived || needed <= 0 {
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
