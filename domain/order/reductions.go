package order

import (
	"slices"

	"github.com/refundry/refundry/domain/money"
)

// Reduction is what partial refunds, and exchanges for something cheaper, have given on a line's unrefunded units.
type Reduction struct {
	// Amount is what must still come off the line's next refunded units.
	Amount money.Amount
	// Difference is the part of Amount that exchanges gave. It has lowered what the units are worth.
	Difference money.Amount
	// Percent adds up the percentages of the partial refunds.
	Percent money.Percent
}

// Reductions says how the price of each line has been reduced. It is nil for an order with no reduction.
func (o Order) Reductions() map[LineID]Reduction {
	if !slices.ContainsFunc(o.Refunds, reduces) {
		return nil
	}
	histories := o.lineHistories()
	refunded := o.Balance().Units
	reductions := map[LineID]Reduction{}
	for id, h := range histories {
		reductions[id] = h.reduction(refunded[id])
	}
	return reductions
}

func reduces(r Refund) bool {
	gives := func(l OwnLine) bool { return l.Given > 0 }
	return r.Kind == Partial || r.Own != nil && slices.ContainsFunc(r.Own.Lines, gives)
}

// RefundedElsewhere counts the units that others have refunded.
func (o Order) RefundedElsewhere() Units {
	o.Refunds = filter(o.Refunds, func(r Refund) bool { return r.Own == nil })
	return o.Balance().Units
}

// lineHistory is what refunds have done to one line.
type lineHistory struct {
	line Line
	paid money.Amount
	// entries are our refunds, and every reduction, whoever gave it.
	entries []OwnLine
	// others are the refunds of units that were made elsewhere, and elsewhere counts their units.
	others    []othersRefund
	elsewhere int
}

// othersRefund is a line's part in a refund that was made elsewhere.
type othersRefund struct {
	// before is how many units others had refunded already.
	before        int
	worth, amount money.Amount
}

func (o Order) lineHistories() map[LineID]*lineHistory {
	histories := make(map[LineID]*lineHistory, len(o.Lines))
	for i, paid := range o.PaidByLine() {
		histories[o.Lines[i].ID] = &lineHistory{line: o.Lines[i], paid: paid}
	}
	amounts := make([]money.Amount, len(o.Refunds))
	for i, row := range o.statedIn() {
		if counts(o.Refunds[i]) {
			amounts[row] += o.Refunds[i].Amount
		}
	}
	for row, amount := range amounts {
		r := o.Refunds[row]
		switch {
		case amount == 0:
		case r.Own == nil:
			noteOthers(histories, r, amount-r.Shipping-SumOf(r.ChargesOf))
		default:
			for _, entry := range r.Own.Lines {
				if h := histories[entry.Line]; h != nil {
					h.entries = append(h.entries, entry)
				}
			}
		}
	}
	return histories
}

// noteOthers shares what a refund made elsewhere paid for goods among its lines, by their worth.
func noteOthers(histories map[LineID]*lineHistory, r Refund, amount money.Amount) {
	lines := filter(r.Lines.Lines(), func(id LineID) bool { return histories[id] != nil })
	worths := make([]money.Amount, len(lines))
	for i, id := range lines {
		h := histories[id]
		worths[i] = WorthOf(h.line, h.paid, h.elsewhere, r.Lines[id])
	}
	for i, share := range money.Split(max(0, amount), worths) {
		h, units := histories[lines[i]], r.Lines[lines[i]]
		if r.Kind != Partial {
			h.others = append(h.others, othersRefund{before: h.elsewhere, worth: worths[i], amount: share})
			h.elsewhere += units
			continue
		}
		// Its units are not known, so it counts for as long as any is left.
		entry := OwnLine{Given: share, Position: Position{Last: h.line.Quantity, Elsewhere: h.elsewhere}}
		if worths[i] > 0 {
			percent, _ := min(share, worths[i]).PercentOf(worths[i])
			entry.Percent = max(1, percent)
		}
		h.entries = append(h.entries, entry)
	}
}

// reduction is what is left of the line's reductions once some units are refunded. Our own refunds say how much they
// deducted. A refund made elsewhere after a reduction has deducted whatever it paid below its units' worth.
func (h *lineHistory) reduction(refunded int) Reduction {
	var r Reduction
	var paidOut money.Amount // for the refunded units, with what was deducted from our own
	firstElsewhere := h.elsewhere
	for _, entry := range h.entries {
		r.Amount += entry.Given - entry.Deducted
		paidOut += entry.Worth
		if entry.Given == 0 {
			continue
		}
		firstElsewhere = min(firstElsewhere, entry.Elsewhere)
		if entry.Percent == 0 {
			r.Difference += entry.Given
		}
		if refunded < entry.Last {
			r.Percent += entry.Percent
		}
	}
	for _, other := range h.others {
		if other.before < firstElsewhere {
			paidOut += other.worth
		} else {
			paidOut += other.amount
		}
	}
	if firstElsewhere < h.elsewhere {
		r.Amount -= max(0, WorthOf(h.line, h.paid, 0, refunded)-paidOut)
	}
	r.Amount = max(0, r.Amount)
	r.Difference = min(r.Difference, r.Amount)
	return r
}
