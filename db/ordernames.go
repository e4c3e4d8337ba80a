package db

import (
	"github.com/refundry/refundry/domain/order"
)

// OrdersNamed finds, for each id or number, the orders that it may mean. An id means only its own order.
func (tx *Tx) OrdersNamed(names []string) (map[string][]order.ID, error) {
	numbers := make([]string, len(names))
	for i, name := range names {
		numbers[i] = order.BareNumber(name)
	}
	return Document[map[string][]order.ID](tx, `
		SELECT coalesce(json_object_agg(n.name, coalesce(
			(SELECT ARRAY[id] FROM orders WHERE id = n.name LIMIT 1),
			ARRAY(SELECT id FROM orders WHERE number = n.number LIMIT 2))), '{}')
		FROM unnest($1::text[], $2::text[]) n (name, number)`, Texts(names), Texts(numbers))
}
