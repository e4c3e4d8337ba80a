package desk

import (
	"context"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

// Rerun investigates a ticket again.
func (d Desk) Rerun(ctx context.Context, ref Ref) error {
	return d.apply(ctx, ref, ticket.Handlers, ticket.RerunAsked{By: d.By.ID})
}

// Release lets a ticket that came in draft-only mode go on to approval.
func (d Desk) Release(ctx context.Context, ref Ref) error {
	return d.apply(ctx, ref, ticket.Handlers, ticket.Released{By: d.By.ID})
}

// Link ties the ticket to an order that is not its sender's, for a reason that finance sees.
func (d Desk) Link(ctx context.Context, ref Ref, orderName, reason string, gift bool) error {
	reason, err := typed(reason, "the reason why this sender may speak for the order")
	if err != nil {
		return err
	}
	return d.change(ctx, ref, ticket.Handlers, func(c lockedTicket) error {
		id, err := c.tx.Orders.Find(orderName)
		if err != nil {
			return err
		}
		return c.Apply(ticket.OrderLinked{Link: ticket.Link{Order: id, Note: reason, By: d.By.ID, Gift: gift}})
	})
}

// Void proposes cancelling a whole order whose payment was never captured.
func (d Desk) Void(ctx context.Context, ref Ref) error {
	return d.onLastReading(ctx, ref, func(request quote.Request, writer notice.Writer) ticket.Event {
		return ticket.VoidProposed{By: d.By.ID, Request: request, Writer: writer}
	})
}

// StopGoods cancels unshipped lines at once, ahead of finance's decision on the money.
func (d Desk) StopGoods(ctx context.Context, ref Ref) error {
	return d.apply(ctx, ref, []gate.Role{gate.Support}, ticket.GoodsStopAsked{By: d.By.ID})
}

// StopPayment keeps the ticket's approved money from being paid, as when the customer no longer wants it.
func (d Desk) StopPayment(ctx context.Context, ref Ref, note string) error {
	note, err := typed(note, "the reason")
	if err != nil {
		return err
	}
	return d.apply(ctx, ref, Workers, ticket.StopAsked{By: d.By.ID, Note: note})
}

// ChooseLanguage sets the language of the ticket's notices.
func (d Desk) ChooseLanguage(ctx context.Context, ref Ref, language notice.Language) error {
	return d.apply(ctx, ref, ticket.Handlers, ticket.LanguageChosen{By: d.By.ID, Language: language})
}

// onLastReading applies an event that writes to the customer about the request that the last run read.
func (d Desk) onLastReading(ctx context.Context, ref Ref, event func(quote.Request, notice.Writer) ticket.Event) error {
	return d.change(ctx, ref, ticket.Handlers, func(c lockedTicket) error {
		result, err := c.lastResult()
		if err != nil {
			return err
		}
		writer, err := c.tx.Policies.Writer()
		if err != nil {
			return err
		}
		return c.Apply(event(result.Proposal.Request, writer))
	})
}
