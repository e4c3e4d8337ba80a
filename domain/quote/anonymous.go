package quote

import (
	"slices"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/words"
)

// Anonymous is the quote with the names out of its titles and its sentences.
func (q Quote) Anonymous(names order.Names) Quote {
	q.Lines = slices.Clone(q.Lines)
	q.Denied = slices.Clone(q.Denied)
	q.Detail = words.Plain(names.Erase(q.Detail.String()))
	q.Caution = words.Plain(names.Erase(q.Caution.String()))
	for _, lines := range [][]Line{q.Lines, q.Denied} {
		for i := range lines {
			lines[i].Name = names.Erase(lines[i].Name)
		}
	}
	return q
}
