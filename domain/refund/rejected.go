package refund

import "time"

// Rejected lists the units that came back and were not accepted, for the letter about a quote. It leaves out what is
// refunded after all, and a parcel from before the request was made, unless the quote itself rests on a return.
func (o Order) Rejected(q Quote, asked time.Time) []QuotedLine {
	rejected := Units{}
	notAccepted := o.Everything()
	for _, r := range o.Returns {
		earlier := !r.ReceivedAt.IsZero() && r.ReceivedAt.Before(asked) && len(q.Parcels) == 0
		switch {
		case r.Status == ReturnReceived:
			notAccepted.take(r.Lines)
		case r.Status == ReturnRejected && !earlier:
			rejected.add(r.Lines)
		}
	}
	if len(rejected) == 0 {
		return nil
	}
	unrefunded := o.Unrefunded()
	unrefunded.take(q.Units())
	var lines []QuotedLine
	for _, line := range o.Lines {
		if units := min(rejected[line.ID], notAccepted[line.ID], unrefunded[line.ID]); units > 0 {
			lines = append(lines, QuotedLine{ID: line.ID, Name: line.Name(), Units: units})
		}
	}
	return lines
}
