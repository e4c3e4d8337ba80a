package order

import (
	"maps"
	"slices"
	"time"

	"github.com/refundry/refundry/domain/fault"
)

// Returned counts the units that have come back.
type Returned struct {
	Received Units `json:"received,omitempty"`
	Rejected Units `json:"rejected,omitempty"`
}

// None reports whether nothing has come back.
func (r Returned) None() bool { return r.Received.count()+r.Rejected.count() == 0 }

// Covers reports whether r has at least the units of other, of both kinds.
func (r Returned) Covers(other Returned) bool {
	return r.Received.Covers(other.Received) && r.Rejected.Covers(other.Rejected)
}

// Returned adds up the order's returns.
func (o Order) Returned() Returned {
	all := Returned{Received: Units{}, Rejected: Units{}}
	for _, r := range o.Returns {
		switch r.Status {
		case ReturnReceived:
			all.Received.Add(r.Lines)
		case ReturnRejected:
			all.Rejected.Add(r.Lines)
		}
	}
	return all
}

// Unpaid counts the units that came back and that no refund has paid for, nor will the refund of the units promised.
func (o Order) Unpaid(promised Units) Returned {
	unpaid := Returned{Received: Units{}, Rejected: Units{}}
	back := o.Returned()
	if back.None() || o.Balance().Refundable() <= 0 {
		return unpaid
	}
	unclaimed, unrefunded := o.Unclaimed(), o.Unrefunded()
	unclaimed.Take(promised)
	unrefunded.Take(promised)
	for line, left := range unrefunded {
		received := min(unclaimed[line], left)
		if received > 0 {
			unpaid.Received[line] = received
		}
		if rejected := min(back.Rejected[line], left-received); rejected > 0 {
			unpaid.Rejected[line] = rejected
		}
	}
	return unpaid
}

// ReturnsUpTo lists the order's returns once a person has counted total, so that no unit is counted twice.
// What the order has on record stays as it is, and the rest is a new parcel. With nothing new, it returns nil.
func (o Order) ReturnsUpTo(total Returned, newID func() ReturnID, now time.Time) ([]Return, error) {
	known := o.Returned()
	if err := o.checkCount(total, known); err != nil {
		return nil, err
	}
	if total.Covers(known) && known.Covers(total) {
		return nil, nil
	}
	// A rejected unit may be accepted after all.
	accepted := total.Rejected.lacking(known.Rejected)
	var returns []Return
	for _, r := range o.Returns {
		if r.Status == ReturnRejected {
			r.Lines = maps.Clone(r.Lines)
			accepted = r.Lines.Take(accepted)
		}
		if r.Status == ReturnReceived || r.Status == ReturnRejected {
			returns = append(returns, r)
		}
	}
	returns = append(returns,
		Return{ID: newID(), Status: ReturnReceived, Lines: known.Received.lacking(total.Received), ReceivedAt: now},
		Return{ID: newID(), Status: ReturnRejected, Lines: known.Rejected.lacking(total.Rejected), ReceivedAt: now})
	return slices.DeleteFunc(returns, func(r Return) bool { return len(r.Lines) == 0 }), nil
}

func (o Order) checkCount(total, known Returned) error {
	if total.None() && known.None() {
		return fault.Invalid.Errorf("Give at least one unit.")
	}
	for _, id := range slices.Concat(total.Received.Lines(), total.Rejected.Lines()) {
		if _, found := o.Line(id); !found {
			return fault.Invalid.Errorf("The order has no line %s.", id)
		}
	}
	returnable := o.Returnable()
	for _, line := range o.Lines {
		most := returnable[line.ID]
		received, rejected := total.Received[line.ID], total.Rejected[line.ID]
		// A unit that was rejected and sent again is on record twice.
		onRecord := known.Received[line.ID] + known.Rejected[line.ID]
		switch {
		case min(received, rejected) < 0, received > most, received+rejected > max(most, onRecord):
			return fault.Invalid.Errorf("Only %d × %s can have come back.", most, line.Name())
		case received < known.Received[line.ID], received+rejected < min(most, onRecord):
			return fault.Invalid.Errorf("More of %s is on record as back. Give the total so far. "+
				"If a person recorded too many, withdraw that entry first.", line.Name())
		}
	}
	return nil
}

// lacking counts the units of wanted that u does not have.
func (u Units) lacking(wanted Units) Units {
	have := Units{}
	have.Add(u)
	return have.Take(wanted)
}
