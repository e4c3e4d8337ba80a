package desk

import (
	"context"
	"slices"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
)

// ExplainRefund says what a refund that was made elsewhere was for.
func (d Desk) ExplainRefund(ctx context.Context, ref Ref, id order.RefundID, purpose order.Purpose) error {
	return d.enter(ctx, ref, "fact.refund_explained", func(c lockedTicket, o order.Order) (_ order.Typed, err error) {
		open := o.ToExplain(string(ref.ID))
		i := slices.IndexFunc(open, func(r order.Refund) bool { return r.ID == id })
		if i < 0 {
			return order.Typed{}, fault.Conflict.Errorf("That refund is explained already.")
		}
		if purpose.Against != "" {
			if purpose, err = c.against(o, open[i]); err != nil {
				return order.Typed{}, err
			}
		}
		return explanation(open[i], purpose), checkPurpose(o, purpose)
	})
}

func explanation(of order.Refund, purpose order.Purpose) order.Typed {
	said := order.Explanation{Refund: of.ID, Amount: of.Amount, Purpose: purpose}
	return order.Typed{Explanation: &order.TypedExplanation{Explanation: said, TakenFrom: of.Against}}
}

// against is the purpose of a refund that is counted against the ticket's request.
// A refund that covers the whole request counts as made for that request.
func (c lockedTicket) against(o order.Order, earlier order.Refund) (order.Purpose, error) {
	advance := order.Purpose{Against: string(c.Ticket.ID)}
	result, err := c.lastResult()
	if err != nil {
		return advance, err
	}
	inForce, err := c.tx.Policies.Get(c.NextRun().Policy())
	if err != nil {
		return advance, err
	}
	o.Refunds = slices.DeleteFunc(slices.Clone(o.Refunds), func(r order.Refund) bool {
		return r.ID == earlier.ID && r.Against == earlier.Against && r.Amount == earlier.Amount
	})
	q := c.Quote(inForce, o, ticket.Edit{Request: result.Proposal.Request})
	if q.Outcome == policy.Grant && q.Remedy().Means() == policy.InMoney && q.Amount <= earlier.Amount {
		return q.In(policy.InMoney).Purpose(), nil
	}
	return advance, nil
}

// RecordRefund records a refund that was made elsewhere, before an import brings it.
func (d Desk) RecordRefund(
	ctx context.Context, ref Ref,
	payment order.PaymentID, amount money.Amount, purpose order.Purpose, route order.Route,
) error {
	route, err := route.Checked()
	if err != nil {
		return err
	}
	return d.enter(ctx, ref, "fact.refund_elsewhere", func(c lockedTicket, o order.Order) (order.Typed, error) {
		to, ok := o.Payment(payment)
		left := o.Balance().Refundable()
		if !ok || amount <= 0 || amount > left {
			most := o.Currency.Format(left)
			return order.Typed{}, fault.Invalid.Errorf("Give a payment, and an amount of at most %s.", most)
		}
		paid := order.Paid{Route: route, At: c.Now, Before: c.Order.Reported(), Of: to.Amount, Refund: order.Refund{
			ID:      ticket.NewID[order.RefundID]("ref", c.Now),
			Payment: payment, Status: order.Succeeded, Amount: amount, PurposeOf: purpose,
		}}
		return order.Typed{Refund: &paid}, checkPurpose(o, purpose)
	})
}

func checkPurpose(order order.Order, purpose order.Purpose) error {
	switch {
	case !purpose.Stated():
		return fault.Invalid.Errorf("Say what the refund was for.")
	case len(purpose.Lines) > 0:
		return within(purpose.Lines, order.Unrefunded(), "are not refunded yet")
	}
	return nil
}
