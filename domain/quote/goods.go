package quote

import (
	"maps"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
)

// awaitGoods notes what each line still waits for, and when the money is due.
func (q *quoting) awaitGoods() {
	// Earlier remedies use up the earlier parcels, except for the units that they let the customer keep.
	taken := q.balance.Units.Less(q.balance.Kept)
	taken.Add(q.order.Swapped())
	scanned := maps.Clone(q.claim.Scanned)
	for i, then := range q.grants {
		line := &q.Lines[i]
		parcels, back, complete := q.returnParcels(line, taken[line.ID])
		if !complete && then.AtFirstScan && then.WaitFor == policy.ForReturn && scanned[line.ID] >= line.Units {
			scanned[line.ID] -= line.Units
			line.AtScan = true
			complete = true
		}
		line.Returned = then.WaitFor == policy.ForReturn && (complete || !q.claim.Exception.NoWait) ||
			then.ReturnFollows && complete
		line.ReturnFollows = then.ReturnFollows && !complete && !q.claim.Exception.NoWait
		if line.Returned || line.ReturnFollows {
			taken[line.ID] += line.Units
		}
		if then.NeedsPhoto && q.claim.HasPhoto {
			q.flag(PhotoToCheck)
		} else if then.NeedsPhoto && !q.claim.Exception.NoWait {
			q.WaitsFor = lo.Uniq(append(q.WaitsFor, policy.ForPhoto))
		}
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

// returnParcels finds the parcels that brought a line's units back, after those that other remedies have taken.
func (q *quoting) returnParcels(line *Line, taken int) (parcels []order.ReturnID, at time.Time, complete bool) {
	needed := line.Units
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
