package views

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
)

// Columns is an upload, with the mapping in its form and what that makes of its first rows.
type Columns struct {
	Upload  imports.Upload
	Mapping imports.Mapping
	Preview imports.Preview
	// Lacks says why there is no preview yet.
	Lacks string
}

const (
	previewed = 6
	// usualFields are always shown. The rest are folded away unless they were guessed.
	usualFields = 16
)

func (c Columns) fields(usual bool) (columns []imports.Column) {
	for i, column := range c.Mapping.Kind.Layout().Columns {
		if !column.Unlisted && usual == (i < usualFields || c.Mapping.Columns[column.Field] != "") {
			columns = append(columns, column)
		}
	}
	return columns
}

// asksCurrency is for a recognised export, of which nothing else need be asked.
func (c Columns) asksCurrency() bool {
	return c.Mapping.WooCommerce && c.Mapping.Columns["currency"] == ""
}

var currencyCode = templ.Attributes{"placeholder": "A code, such as EUR", "maxlength": "3"}

// headings offers each column with a value from it.
func (c Columns) headings() []Option {
	all := []Option{{"", "No column"}}
	for _, name := range c.Upload.Sample.Headings() {
		example := append(c.Upload.Sample.Values(name), "")[0]
		all = append(all, Option{name, dots(name, fmt.Sprintf("%.28s", example))})
	}
	return all
}

func meanings(c imports.Column, none string) []Option {
	label := func(meaning string) string { return strings.ReplaceAll(meaning, "_", " ") }
	return append([]Option{{"", none}}, options(c.Meanings, label)...)
}

var (
	dateOrders = []Option{
		{"", "As the file shows"},
		{string(imports.DayFirst), "3 April: day first"},
		{string(imports.MonthFirst), "March 4: month first"},
	}
	marks = []Option{
		{"", "As the file shows"},
		{string(money.Point), "1250: decimal point"},
		{string(money.Comma), "1.25: decimal comma"},
	}
)

// previewTable is the first records in words, under their headings. Dates name their month, so that a swap shows.
func (c Columns) previewTable(f Frame) [][]string {
	day := func(t time.Time) string {
		if t.IsZero() {
			return ""
		}
		return f.Day(t)
	}
	rows := [][]string{{"Order", "Status", "When", "Parcel", "Lines"}}
	switch c.Mapping.Kind {
	case imports.OfOrders:
		rows[0] = []string{"Order", "Customer", "Lines", "Goods", "Payment"}
	case imports.OfTickets:
		rows[0] = []string{"Ticket", "From", "Received", "Order", "Text"}
	}
	for _, o := range c.Preview.Orders {
		var goods, money []string
		for _, s := range o.Shipments {
			goods = append(goods, sentence(s.Status), day(cmp.Or(s.DeliveredAt, s.ShippedAt)))
		}
		if len(o.Unshipped()) > 0 {
			goods = append(goods, "Not shipped")
		}
		for _, p := range o.Payments {
			money = append(money, o.Currency.Format(p.Amount)+" "+string(p.Status))
		}
		for _, r := range o.Refunds {
			money = append(money, o.Currency.Figure(r.Amount)+" refunded")
		}
		order := dots(o.Label(), day(o.PlacedAt))
		rows = append(rows, []string{order, o.Customer.Email, o.List(o.Everything()), dots(goods...), dots(money...)})
	}
	for _, t := range c.Preview.Tickets {
		rows = append(rows, []string{string(t.ID), t.From, day(t.ReceivedAt), t.Order, dots(t.Subject, t.Body)})
	}
	for _, n := range c.Preview.Goods {
		lines := order.GoodsNews{Lines: n.Lines}.Key()
		parcel := dots(string(n.Shipment), string(n.Return), n.Tracking)
		rows = append(rows, []string{n.Order, sentence(n.Status + n.ReturnStatus), day(n.At), parcel, lines})
	}
	return rows[:min(len(rows), 1+previewed)]
}
