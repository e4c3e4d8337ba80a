package quote

import (
	"slices"

	"github.com/refundry/refundry/domain/order"
)

// Anonymous is the quote without the customer's names, which may be in a product's title or in a message.
func (q Quote) Anonymous(names order.Names) Quote {
	q.Lines = slices.Clone(q.Lines)
	q.Denied = slices.Clone(q.Denied)
	q.Detail = q.Detail.MapPlain(names.Erase)
	q.Caution = q.Caution.MapPlain(names.Erase)
	for _, lines := range [][]Line{q.Lines, q.Denied} {
		for i := range lines {
			lines[i].Name = names.Erase(lines[i].Name)
			lines[i].For = names.Erase(lines[i].For)
			lines[i].New.Name = names.Erase(lines[i].New.Name)
		}
	}
	return q
}
