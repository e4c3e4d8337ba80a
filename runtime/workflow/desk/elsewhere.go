package desk

import (
	"context"
	"slices"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/refund"
	"github.com/refundry/refundry/domain/ticket"
)

// ExplainRefund says what a refund that was made elsewhere was for.
func (d Desk) ExplainRefund(ctx context.Context, ref Ref, id refund.RefundID, purpose refund.Purpose) error {
	return d.enter(ctx, ref, "fact.refund_explained", func(c changing, order refund.Order) (_ refund.Typed, err error) {
		open := order.ToExplain(string(ref.ID))
		i := slices.IndexFunc(open, func(r refund.Refund) bool { return r.ID == id })
		if i < 0 {
			return refund.Typed{}, fault.Conflict.Errorf("That refund is explained already.")
		}
		if purpose.Against != "" {
			if purpose, err = c.against(order, open[i]); err != nil {
				return refund.Typed{}, err
			}
		}
		return explanation(open[i], purpose), checkPurpose(order, purpose)
	})
}

func explanation(of refund.Refund, purpose refund.Purpose) refund.Typed {
	said := refund.Explanation{Refund: of.ID, Amount: of.Amount, Purpose: purpose}
	return refund.Typed{Explanation: &refund.TypedExplanation{Explanation: said, TakenFrom: of.Against}}
}

// against is the purpose of a refund that is counted against the ticket's request.
// A refund that covers the whole request counts as made for that request.
func (c changing) against(order refund.Order, earlier refund.Refund) (refund.Purpose, error) {
	advance := refund.Purpose{Against: string(c.Ticket.ID)}
	run, err := c.tx.Run(c.Run)
	if err != nil {
		return advance, err
	}
	order.Refunds = slices.DeleteFunc(slices.Clone(order.Refunds), func(r refund.Refund) bool {
		return r.ID == earlier.ID && r.Against == earlier.Against && r.Amount == earlier.Amount
	})
	quote, err := c.quote(order, run.Result.Proposal.Request, nil)
	if quote.Outcome == refund.Grant && quote.Amount <= earlier.Amount {
		return quote.Purpose(), err
	}
	return advance, err
}

// RecordRefund records a refund that was made elsewhere, before an import brings it.
func (d Desk) RecordRefund(
	ctx context.Context, ref Ref,
	payment refund.PaymentID, amount refund.Amount, purpose refund.Purpose, route refund.Route,
) error {
	route, err := route.Checked()
	if err != nil {
		return err
	}
	return d.enter(ctx, ref, "fact.refund_elsewhere", func(c changing, order refund.Order) (refund.Typed, error) {
		to, ok := order.Payment(payment)
		left := order.Balance().Refundable()
		if !ok || amount <= 0 || amount > left {
			most := order.Currency.Format(left)
			return refund.Typed{}, fault.Invalid.Errorf("Give a payment, and an amount of at most %s.", most)
		}
		paid := refund.Paid{Route: route, At: c.Now, Before: c.Order.Reported(), Of: to.Amount, Refund: refund.Refund{
			ID:      ticket.NewID[refund.RefundID]("ref", c.Now),
			Payment: payment, Status: refund.Succeeded, Amount: amount, PurposeOf: purpose,
		}}
		return refund.Typed{Refund: &paid}, checkPurpose(order, purpose)
	})
}

func checkPurpose(order refund.Order, purpose refund.Purpose) error {
	switch {
	case !purpose.Stated():
		return fault.Invalid.Errorf("Say what the refund was for.")
	case len(purpose.Lines) > 0:
		return within(purpose.Lines, order.Unrefunded(), "are not refunded yet")
	}
	return nil
}
