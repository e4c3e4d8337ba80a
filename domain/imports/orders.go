package imports

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/words"
)

// readOrders reads a table with a row for each line, in which an order's rows stand together.
func readOrders(t *table, s *sink[order.Order]) error {
	var from origin
	tooLong := false
	flush := func() error {
		rows := from
		from.rows = nil
		if len(rows.rows) == 0 {
			return nil
		}
		o, problem := orderFrom(rows.rows)
		if i := slices.IndexFunc(rows.rows, func(r *Row) bool { return r.problem != nil }); i >= 0 {
			rows.line, problem = rows.rows[i].Line, rows.rows[i].problem
		}
		if tooLong {
			problem = refusal.Invalid(words.Of("imports.many_lines", words.Args{"most": words.Number(order.MaxParts)}))
		}
		return s.put(rows, o, problem)
	}
	bytes := 0
	err := t.each(func(r *Row) (err error) {
		// A row with no order number, as under a merged cell, belongs to the order above.
		id := r.Text("order")
		same := id == from.id || id == "" && (r.cell("title") != "" || r.problem != nil)
		switch {
		case !same || from.line == 0:
			err = flush()
			from = origin{line: r.Line, id: id}
			bytes = 0
			tooLong = false
		case len(from.rows) == order.MaxParts || bytes > MaxRecord:
			tooLong = true
			err = flush()
			from.line = r.Line
			bytes = 0
		}
		from.rows = append(from.rows, r)
		bytes += r.bytes
		return err
	})
	if err != nil {
		return err
	}
	return flush()
}

func orderFrom(rows []*Row) (order.Order, error) {
	i := slices.IndexFunc(rows, func(r *Row) bool { return r.cell("total") != "" })
	if i < 0 {
		return order.Order{}, refusal.Invalid(words.Of("imports.no_total", nil))
	}
	head := rows[i]
	head.takeOrderField(rows, "currency", func(r *Row, field Field) string { return wordKey(r.Text(field)) })
	currency, err := money.ParseCurrency(wordKey(head.Text("currency")))
	if err != nil {
		return order.Order{}, err
	}
	head.takeOrderField(rows, "email", func(r *Row, field Field) string { return strings.ToLower(r.Text(field)) })
	head.takeOrderField(rows, "payment_status", (*Row).word)
	for _, field := range []Field{"total", "refunded", "shipping", "tax", "discount", "outstanding", "duties", "tip"} {
		head.takeOrderField(rows, field, func(r *Row, field Field) string {
			return strings.TrimLeft(fmt.Sprint(r.deduction(field, currency)), "0")
		})
	}
	name := cmp.Or(head.id("order"), rows[0].id("order"))
	o := order.Order{
		ID: order.ID(strings.TrimLeft(name, "#")), Number: name, Currency: currency,
		PlacedAt: head.time("placed_at"), CancelledAt: head.time("cancelled_at"),
		Customer: order.Customer{
			Email: head.Text("email"), Name: cmp.Or(head.Text("customer"), head.Text("recipient")),
			Country: cmp.Or(head.Text("country"), head.Text("billing_country")),
			Tags:    head.list("customer_tags"),
		},
	}
	for _, charge := range order.Charges {
		o.SetCharge(charge, head.money(Field(charge), currency))
	}
	for i, r := range rows {
		o.Lines = append(o.Lines, r.line(order.LineID(strconv.Itoa(i+1)), currency))
	}
	o, err = o.Checked()
	if err != nil {
		return o, err
	}
	complete := completeMapped
	if head.table.mapping.Shopify {
		complete = completeShopify
	} else if head.table.mapping.WooCommerce {
		complete = completeWooCommerce
	}
	if err := complete(&o, head, rows); err != nil {
		return o, err
	}
	return o.Checked()
}

// takeOrderField copies a field of the whole order to the head row, from whichever row has it. A row with a different
// value fails. value returns "" for a cell that is empty.
func (r *Row) takeOrderField(rows []*Row, field Field, value func(*Row, Field) string) {
	for _, other := range rows {
		if text := other.cell(field); other == r || text == "" || text == r.Text(field) {
			continue
		}
		mine, theirs := value(r, field), value(other, field)
		switch {
		case theirs == "" || theirs == mine:
		case mine != "":
			other.fail(field, refusal.Invalid(words.Of("imports.rows_differ", words.Args{
				"first":  quoted(r.Text(field)),
				"second": quoted(other.Text(field)),
			})))
		case r.borrowed == nil:
			r.borrowed = map[Field]string{field: other.Text(field)}
		default:
			r.borrowed[field] = other.Text(field)
		}
	}
}

func (r *Row) line(id order.LineID, currency money.Currency) order.Line {
	line := order.Line{
		ID:        id,
		SKU:       r.Text("sku"),
		Title:     r.Text("title"),
		Variant:   r.Text("variant"),
		Quantity:  r.count("quantity"),
		UnitPrice: r.money("unit_price", currency),
		Discount:  r.deduction("line_discount", currency),
		Tax:       r.money("line_tax", currency),
	}
	if r.table.mapping.countsNet() {
		line.Quantity = max(1, line.Quantity) // a line of which all was refunded had at least one unit
	}
	if !r.yes("ships", true) {
		line.Ships = new(false)
	}
	line.Tags = r.list("tags")
	return line
}
