package quote

import (
	"time"

	"github.com/refundry/refundry/domain/order"
)

// Rejected lists the units that came back and were not accepted, for the letter about a quote. It leaves out what is
// refunded after all, and a parcel from before the request was made, unless the quote itself rests on a return.
func Rejected(o order.Order, q Quote, asked time.Time) []Line {
	rejected := order.Units{}
	notAccepted := o.Everything()
	for _, r := range o.Returns {
		earlier := !r.ReceivedAt.IsZero() && r.ReceivedAt.Before(asked) && len(q.Parcels) == 0
		switch {
		case r.Status == order.ReturnReceived:
			notAccepted.Take(r.Lines)
		case r.Status == order.ReturnRejected && !earlier:
			rejected.Add(r.Lines)
		}
	}
	if len(rejected) == 0 {
		return nil
	}
	unrefunded := o.Unrefunded()
	unrefunded.Take(q.Units())
	var lines []Line
	for _, line := range o.Lines {
		if units := min(rejected[line.ID], notAccepted[line.ID], unrefunded[line.ID]); units > 0 {
			lines = append(lines, Line{ID: line.ID, Name: line.Name(), Units: units})
		}
	}
	return lines
}
