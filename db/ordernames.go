package db

import "github.com/refundry/refundry/domain/refund"

// OrdersNamed finds, for each id or number, the orders that it may mean. An id means only its own order.
func (tx *Tx) OrdersNamed(names []string) (map[string][]refund.OrderID, error) {
	numbers := make([]string, len(names))
	for i, name := range names {
		numbers[i] = refund.BareNumber(name)
	}
	return Document[map[string][]refund.OrderID](tx, `
		SELECT coalesce(json_object_agg(n.name, coalesce(
			(SELECT ARRAY[id] FROM orders WHERE id = n.name LIMIT 1),
			ARRAY(SELECT id FROM orders WHERE number = n.number LIMIT 2))), '{}')
		FROM unnest($1::text[], $2::text[]) n (name, number)`, Texts(names), Texts(numbers))
}
