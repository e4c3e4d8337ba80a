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

// oldGoodsDue reports whether new goods left first, and the customer has yet to send the old ones back.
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
	if (r.Why == ForOldGoods || r.Why == OldGoodsMissing) && !oldGoodsDue(r) {
		r.Handling.OldGoods = nil
		finalize(r, settledAs(r))
	}
}
