package ticket

import (
	"maps"

	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
)

// Whole is the edit with the request as it was before it was narrowed to the goods that came back.
func (e Edit) Whole() Edit {
	if e.NarrowedFrom != nil {
		e.Request = *e.NarrowedFrom
		e.NarrowedFrom = nil
	}
	return e
}

// Narrowed cuts the edit down to the units that came back, and those that need not come back.
// It reports false if no unit is left.
func (e Edit) Narrowed(quote quote.Quote, back order.Units) (Edit, bool) {
	units := quote.Units()
	for _, line := range quote.Lines {
		if line.Waits == policy.ForReturn {
			units[line.ID] = min(line.Units, back[line.ID])
		}
	}
	maps.DeleteFunc(units, func(_ order.LineID, n int) bool { return n == 0 })
	e.NarrowedFrom = new(e.Request)
	e.Request.Lines = units
	return e, len(units) > 0
}

// expectRest undoes the narrowing of the ticket's request, and reports whether there was one.
func expectRest(r *Record) bool {
	edit := r.Handling.Edit
	if edit == nil || edit.NarrowedFrom == nil || r.Handling.Spent || r.Paying() {
		return false
	}
	r.Handling.Edit = new(edit.Whole())
	return true
}

// followsCount reports whether a person's count of the goods may change what the ticket asks for.
// It may not once its money is approved, or once somebody has decided against it.
func followsCount(r *Record) bool {
	denying := r.Last(func(a *Action) bool { return a.Notice == notice.Denied && a.Running() }) != nil
	return !r.Handling.Spent && !r.Paying() && !denying && (r.Status != Done || r.Why.lapsed())
}

// lapsed reports whether the ticket was closed only because the customer's time ran out.
func (w Why) lapsed() bool { return w == NeverReturned || w == NeverAnswered }
