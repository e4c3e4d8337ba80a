package imports

import (
	"cmp"

	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/words"
)

// figures is what a table says of an order's payment.
type figures struct{ total, refunded, outstanding money.Amount }

func paymentFigures(head *Row, currency money.Currency) figures {
	f := figures{
		total:       head.money("total", currency),
		refunded:    head.deduction("refunded", currency),
		outstanding: head.deduction("outstanding", currency),
	}
	if signed(head.Text("outstanding")) {
		f.outstanding = 0 // the shop owes it
	}
	return f
}

// addPayment gives an order the one payment, and the one refund, that a table can tell of.
func addPayment(o *order.Order, head *Row, f figures) error {
	total := f.total
	refunded := f.refunded
	outstanding := f.outstanding
	payment := order.Payment{
		ID:        "pay_1",
		Method:    head.Text("payment_method"),
		Status:    order.Captured,
		Amount:    total,
		Reference: head.Text("payment_reference"),
	}
	if key(payment.Method) == key(order.GiftCard) {
		payment.Method = order.GiftCard
	}
	switch status := head.word("payment_status"); status {
	case "paid", "partially_refunded":
		if status != "paid" && refunded == 0 {
			column := cmp.Or(words.Plain(head.table.mapping.Columns["refunded"]), words.Of("imports.refunded", nil))
			return refusal.Invalid(words.Of("imports.no_refunded_amount", words.Args{"column": column}))
		}
		// An export may count a refund as outstanding again. Any balance above that was never captured, whatever the
		// status says.
		payment.Amount -= max(0, outstanding-refunded)
		if payment.Amount <= 0 && total > 0 && refunded > 0 {
			return refusal.Invalid(words.Of("imports.refund_outstanding", nil))
		}
	case "refunded":
		refunded = cmp.Or(refunded, total)
	case "partially_paid":
		if outstanding == 0 || outstanding > total {
			return refusal.Invalid(words.Of("imports.no_balance", nil))
		}
		payment.Amount -= outstanding
	case "pending":
		payment.Status = order.Authorized
	case "voided":
		payment.Status = order.Voided
	case "disputed":
		payment.Status = order.Disputed
	default:
		return refusal.Invalid(words.Of("imports.no_payment_status", nil))
	}
	// An order of which nothing was captured is kept without a payment, so that its tickets go to a person.
	o.Payments = []order.Payment{}
	if total > 0 && (payment.Amount > 0 || refunded > 0) {
		o.Payments = append(o.Payments, payment)
		if refunded > 0 {
			o.Refunds = []order.Refund{
				{ID: order.RefundedTotal, Payment: payment.ID, Status: order.Succeeded, Amount: refunded},
			}
		}
	}
	return nil
}
