package desk

import (
	"context"
	"maps"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/returns"
	"github.com/refundry/refundry/domain/seen"
	"github.com/refundry/refundry/domain/ticket"
)

// Parcel is everything of an order that has come back so far, with what is on record already.
// It is a total, so that a unit which an import has reported cannot be counted again.
type Parcel struct {
	Received, Rejected order.Units
	// MoreComing keeps the ticket waiting for the rest. Otherwise the amount follows what was received.
	MoreComing bool
	// Reason is why units were rejected. The customer is told it if all were.
	Reason string
}

// RecordReturn says what has come back.
func (d Desk) RecordReturn(ctx context.Context, ref Ref, parcel Parcel) error {
	return d.withOrder(ctx, ref, func(c lockedTicket) error {
		reason, err := parcel.reason(c.Order.Merged().Returned())
		if err != nil {
			return err
		}
		result, err := c.lastResult()
		if err != nil {
			return err
		}
		inForce, err := c.tx.Policies.Get(c.NextRun().Policy())
		if err != nil {
			return err
		}
		if err := c.work.LoadForQuotes(inForce); err != nil {
			return err
		}
		writer, err := c.tx.Policies.Writer()
		if err != nil {
			return err
		}
		return c.Apply(ticket.ReturnCounted{
			By:         d.By.ID,
			Total:      order.Returned{Received: parcel.Received, Rejected: parcel.Rejected},
			MoreComing: parcel.MoreComing,
			Reason:     reason,
			Request:    result.Proposal.Request,
			Quote:      result.Quote,
			Policy:     inForce,
			Writer:     writer,
		})
	})
}

// reason must be given if more is rejected than is on record.
func (p Parcel) reason(known order.Returned) (string, error) {
	if p.Reason == "" && known.Rejected.Covers(p.Rejected) {
		return "", nil
	}
	return typed(p.Reason, "the reason for rejecting the goods")
}

// Receivers are the roles that open returned parcels.
var Receivers = []gate.Role{gate.Warehouse, gate.Support}

// Contents is what the warehouse found in a parcel. Any other unit that is expected is missing.
type Contents struct {
	Sound, Damaged order.Units
	// Expected is what the person's page listed.
	Expected order.Units
	returns.Message
}

// Receive records what came in a ticket's parcel.
func (d Desk) Receive(ctx context.Context, id ticket.ID, found Contents) (err error) {
	if found.Message, err = found.Message.Checked(); err != nil {
		return err
	}
	return d.change(ctx, Ref{ID: id}, Receivers, func(c lockedTicket) error {
		// A carrier's scan changes the ticket too, so its revision would make many of these forms stale.
		if !maps.Equal(found.Expected, c.Expected()) {
			return seen.Stale("This return has changed since you opened it. Someone may have received it already.")
		}
		result, err := c.lastResult()
		if err != nil {
			return err
		}
		return c.Apply(ticket.ParcelOpened{
			By:      d.By,
			Sound:   found.Sound,
			Damaged: found.Damaged,
			Note:    found.Text,
			Photos:  found.Photos,
			Request: result.Proposal.Request,
		})
	})
}
