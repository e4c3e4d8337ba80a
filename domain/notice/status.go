package notice

import (
	"cmp"
	"time"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
)

// Entry is one remedy, or request for one, that a status notice reports.
type Entry struct {
	Amount money.Amount `json:"amount"`
	// Status is empty while the request is under review.
	Status order.RefundStatus `json:"status,omitempty"`
	// At is when it was confirmed, if we made it.
	At time.Time `json:"at,omitzero"`
	// Stage is set, in place of Amount and Status, for a request that has not come to money. At is when we said so.
	Stage Stage `json:"stage,omitempty"`
	// Means is empty for money.
	Means policy.Means `json:"means,omitempty"`
}

// EntryIn starts an entry for an amount that is paid by some means.
func EntryIn(means policy.Means, amount money.Amount) Entry {
	if means == policy.InMoney {
		return Entry{Amount: amount}
	}
	return Entry{Amount: amount, Means: means}
}

// Reported is the entry for one of an order's refunds.
func Reported(r order.Refund) Entry {
	if r.Kind == order.Credit {
		return Entry{Amount: r.Amount + r.Bonus, Status: r.Status, Means: policy.InCredit}
	}
	return Entry{Amount: r.Amount, Status: r.Status}
}

// Stage is where a request stands that has not come to money.
type Stage string

// The stages.
const (
	ReturnAwaited Stage = "return_awaited"
	ReturnArrived Stage = "return_arrived"
	RequestDenied Stage = "denied"
)

func (e Entry) approved() bool { return e.Status != "" }

type statusPhrases struct {
	ByStage   map[Stage]string `json:"by_stage"`
	Review    byMeans          `json:"review"`
	Pending   byMeans          `json:"pending"`
	Paid      byMeans          `json:"paid"`
	Elsewhere byMeans          `json:"elsewhere"`
}

func (w filler) status() string {
	say := w.say.Status
	var parts []string
	for _, entry := range w.Record {
		means := cmp.Or(entry.Means, policy.InMoney)
		phrase := say.Review[means]
		switch {
		case entry.Stage != "":
			phrase = say.ByStage[entry.Stage]
		case entry.Status == order.Pending:
			phrase = say.Pending[means]
		case entry.Status == order.Succeeded && entry.At.IsZero():
			phrase = say.Elsewhere[means]
		case entry.Status == order.Succeeded:
			phrase = say.Paid[means]
		}
		date := entry.At.Format(w.say.Date)
		parts = append(parts, fill(w.chooseWording(phrase), "amount", w.money(entry.Amount), "date", date))
	}
	return sentences(parts...)
}
