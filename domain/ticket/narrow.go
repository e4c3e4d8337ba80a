package ticket

import (
	"slices"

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
// q is its quote on the order. It reports false if no unit is left.
func (e Edit) Narrowed(o order.Order, q quote.Quote) (Edit, bool) {
	back := o.Unclaimed()
	back.Take(q.UnitsWhere(func(l quote.Line) bool { return l.Returned && l.Waits == "" }))
	asked := e.Request.ItemsOn(o)
	var items []quote.Item
	for _, line := range q.Lines {
		i := slices.IndexFunc(asked, func(item quote.Item) bool {
			return item.Line == line.ID && item.Remedy == line.Remedy.Named()
		})
		if i < 0 {
			continue // an add-on, which follows the goods
		}
		item := asked[i]
		asked = slices.Delete(asked, i, i+1)
		item.Quantity = line.Units
		if line.Waits == policy.ForReturn {
			item.Quantity = min(line.Units, back[line.ID])
			back[line.ID] -= item.Quantity
		}
		if item.Quantity > 0 {
			items = append(items, item)
		}
	}
	e.NarrowedFrom = new(e.Request)
	e.Request = e.Request.WithItems(items)
	return e, len(items) > 0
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
