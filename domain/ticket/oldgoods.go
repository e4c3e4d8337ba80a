package ticket

import (
	"slices"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote"
)

// expectOldGoods notes the units that must follow the new goods which an action has sent.
func expectOldGoods(r *Record, action *Action) {
	due := action.Quote.UnitsWhere(func(l quote.Line) bool { return l.ReturnFollows })
	if len(due) > 0 {
		due.Add(r.Handling.OldGoods)
		r.Handling.OldGoods = due
	}
}

// expectScannedGoods notes the units that have had their remedy on the carrier's word, which counts only once.
func expectScannedGoods(r *Record, action *Action) {
	due := action.Quote.UnitsWhere(func(l quote.Line) bool { return l.AtScan })
	if len(due) > 0 && len(r.Handling.Parcel.Scanned) > 0 {
		due.Add(r.Handling.OldGoods)
		r.Handling.OldGoods = due
		r.Handling.Parcel.Scanned = nil
	}
}

// oldGoodsDue reports whether the remedy came first, and the goods have yet to come back.
func oldGoodsDue(r *Record) bool {
	if len(r.Handling.OldGoods) == 0 {
		return false
	}
	outstanding := r.Order.Merged().Outstanding()
	isDue := func(line order.LineID) bool { return outstanding[line] > 0 }
	return slices.ContainsFunc(r.Handling.OldGoods.Lines(), isDue)
}

// followOldGoods ends the wait for the old goods once they have come.
func followOldGoods(r *Record) {
	waits := r.Why == ForOldGoods || r.Why == OldGoodsMissing || r.Why == ReturnOverdue && r.Handling.Spent
	if waits && !oldGoodsDue(r) {
		r.Handling.OldGoods = nil
		finalize(r, settledAs(r))
	}
}
