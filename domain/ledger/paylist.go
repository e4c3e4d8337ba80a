package ledger

import (
	"io"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/sheet"
	"github.com/refundry/refundry/domain/ticket"
)

// ListID names a list for paying in bulk.
type ListID string

// MaxList is the most payments on one list.
const MaxList = 200

// Listed is a payment on a list.
type Listed struct {
	Step   ticket.StepArgs `json:"step"`
	Ticket ticket.ID       `json:"ticket"`
	Order  order.Order     `json:"order"`
}

var payList = sheet.Table{
	Name: "To pay",
	Columns: []string{
		"key", "ticket", "order", "tender", "method", "original_payment", "amount", "currency", "reference",
	},
	Numbers: []string{"amount"},
}

// WriteList writes a list, with an empty column for the references.
func WriteList(out io.Writer, format sheet.Format, payments []Listed) error {
	rows := make([]Row, len(payments))
	for i, p := range payments {
		original, _ := p.Order.Payment(p.Step.Payment)
		rows[i] = Row{
			p.Step.Key, string(p.Ticket), p.Order.Label(), string(p.Step.Payment), p.Step.Method,
			original.Reference, string(p.Step.Currency.Decimal(p.Step.Amount)), string(p.Step.Currency), "",
		}
	}
	return format.Write(out, func(w sheet.Writer) error { return table(w, payList, rows) })
}
