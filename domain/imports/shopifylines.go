package imports

import (
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
)

// notEligible is the export's status for a row that can never be fulfilled.
const notEligible = "noteligible"

// takeTip moves a tip from the order's lines to its charges, and returns the rows of the other lines, which keep their
// ids. A tip is a row that does not ship, and that counts in Total but not in Subtotal. Its name is in the shop's
// language, so the sums must tell it from a product.
func takeTip(o *order.Order, rows []*Row, sums shopifySums) []*Row {
	var nets, onLines money.Amount
	for _, line := range o.Lines {
		nets += order.Net(line)
		onLines += line.Discount
	}
	for i, line := range o.Lines {
		looksLikeTip := key(line.Title) == "tip" || key(rows[i].Text("fulfilment")) == notEligible
		tip := order.Net(line)
		if !looksLikeTip || rows[i].yes("ships", false) || tip == 0 || len(rows) == 1 {
			continue
		}
		shipping := sums.shippingAfterDiscount(nets - tip + onLines)
		// Whether prices include the tax is not known yet.
		rest := sums.total - sums.subtotal - shipping - order.SumOf(o.ChargesOf) - tip
		if nets-tip+sums.stray >= sums.subtotal && (sums.near(rest, sums.taxes) || sums.near(rest, 0)) {
			o.Tip = tip
			o.Lines = slices.Delete(o.Lines, i, i+1)
			return slices.Delete(slices.Clone(rows), i, i+1)
		}
	}
	return rows
}

// describeLines gives each line its variant, and says whether it has left or was edited out.
func describeLines(o *order.Order, head *Row, rows []*Row) {
	shipped := order.Units{}
	for i, line := range o.Lines {
		if title, variant, ok := strings.Cut(line.Title, " - "); ok && title != "" {
			o.Lines[i].Title, o.Lines[i].Variant = title, variant
		}
		status := rows[i].word("fulfilment")
		if status == "" {
			status = head.word("order_fulfilment")
		}
		if status != "" && status != "unshipped" {
			shipped[line.ID] = line.Quantity
		}
	}
	if len(shipped) > 0 {
		o.Shipments = []order.Shipment{
			{ID: "shp_1", Status: order.Shipped, Lines: shipped, ShippedAt: head.time("shipped_at")},
		}
	}
	for i := range o.Lines {
		o.Lines[i].Removed = removal(o.Lines, i, head, rows[i])
	}
}

// removal finds out whether line i was edited out. Such a line keeps its row, and still counts in Total.
func removal(lines []order.Line, i int, head, row *Row) order.Removal {
	status := key(row.Text("fulfilment"))
	waits := row.word("fulfilment") == "unshipped" && status != notEligible
	if key(head.Text("order_fulfilment")) == "fulfilled" {
		switch {
		case waits:
			return order.Removed
		case status == "partial":
			return order.MaybeRemoved // some of its units were, and the export does not say how many
		}
		return ""
	}
	// Until the order is fulfilled, only Outstanding Balance shows an edit. An export without that column cannot
	// tell two sizes of a product from one size that was swapped for another.
	isOtherVariant := func(other order.Line) bool {
		return other.Title == lines[i].Title && other.Variant != lines[i].Variant
	}
	if waits && head.table.mapping.Columns["outstanding"] == "" && slices.ContainsFunc(lines, isOtherVariant) {
		return order.MaybeRemoved
	}
	return ""
}
