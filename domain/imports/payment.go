package imports

import (
	"cmp"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/refund"
)

// figures is what a table says of an order's payment.
type figures struct{ total, refunded, outstanding refund.Amount }

func paymentFigures(head *Row, currency refund.Currency) figures {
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
func addPayment(order *refund.Order, head *Row, f figures) error {
	total := f.total
	refunded := f.refunded
	outstanding := f.outstanding
	payment := refund.Payment{
		ID:        "pay_1",
		Method:    head.Text("payment_method"),
		Status:    refund.Captured,
		Amount:    total,
		Reference: head.Text("payment_reference"),
	}
	if key(payment.Method) == key(refund.GiftCard) {
		payment.Method = refund.GiftCard
	}
	switch status := head.word("payment_status"); status {
	case "paid", "partially_refunded":
		if status != "paid" && refunded == 0 {
			column := cmp.Or(head.table.mapping.Columns["refunded"], "the amount refunded")
			return fault.Invalid.Errorf("the order is partly refunded, but %s is empty", column)
		}
		// A refund may show as a balance again. Any more was never captured, whatever the status says.
		payment.Amount -= max(0, outstanding-refunded)
		if payment.Amount <= 0 && total > 0 && refunded > 0 {
			return fault.Invalid.Errorf("the order has a refund, but all of it is outstanding")
		}
	case "refunded":
		refunded = cmp.Or(refunded, total)
	case "partially_paid":
		if outstanding == 0 || outstanding > total {
			return fault.Invalid.Errorf("the order is partly paid, but no outstanding balance says how much is open")
		}
		payment.Amount -= outstanding
	case "pending":
		payment.Status = refund.Authorized
	case "voided":
		payment.Status = refund.Voided
	case "disputed":
		payment.Status = refund.Disputed
	default:
		return fault.Invalid.Errorf("the order does not say whether it is paid")
	}
	// An order of which nothing was captured is kept without a payment, so that its tickets go to a person.
	order.Payments = []refund.Payment{}
	if total > 0 && (payment.Amount > 0 || refunded > 0) {
		order.Payments = append(order.Payments, payment)
		if refunded > 0 {
			order.Refunds = []refund.Refund{
				{ID: refund.RefundedTotal, Payment: payment.ID, Status: refund.Succeeded, Amount: refunded},
			}
		}
	}
	return nil
}
