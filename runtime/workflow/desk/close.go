package desk

import (
	"context"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// Close ends a ticket without a notice.
func (d Desk) Close(ctx context.Context, ref Ref, why ticket.Why) error {
	if err := checkClosing(why); err != nil {
		return err
	}
	return d.change(ctx, ref, ticket.Handlers, func(c lockedTicket) error { return c.close(d.By.ID, why) })
}

func (c lockedTicket) close(by shop.UserID, why ticket.Why) error {
	lines, err := c.askedLines()
	if err != nil {
		return err
	}
	if err := c.Apply(ticket.Closed{By: by, Why: why, Lines: lines}); err != nil {
		return err
	}
	if c.Why.MakesGood() && c.Order == nil {
		return c.madeGoodOnAnyOrder()
	}
	return nil
}

// askedLines is nil unless the last run knew which goods were meant.
func (c lockedTicket) askedLines() (order.Units, error) {
	if edit := c.Handling.Edit; edit != nil {
		return edit.Request.Units(), nil
	}
	result, err := c.lastResult()
	if err != nil || !result.Proposal.Actionable() {
		return nil, err
	}
	return result.Proposal.Request.Units(), nil
}

// madeGoodOnAnyOrder is for a ticket whose order was never found. It may have been about any of its sender's.
func (c lockedTicket) madeGoodOnAnyOrder() error {
	candidates, err := c.tx.Orders.Candidates([]ticket.Ticket{{ID: c.Ticket.ID, From: c.Ticket.From}})
	if err != nil {
		return err
	}
	work, err := c.tx.Tickets.Complete(db.ForUpdate, nil, candidates[c.Ticket.ID]...)
	if err != nil {
		return err
	}
	for _, order := range work.Orders {
		if !order.Snapshot.PlacedAt.After(c.Ticket.ReceivedAt.Add(ticket.Days(1))) {
			order.NoteMadeGood(c.Ticket.ID, c.Why, nil)
		}
	}
	return work.Save()
}
