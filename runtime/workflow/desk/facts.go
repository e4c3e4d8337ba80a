package desk

import (
	"cmp"
	"context"
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// withOrder is change for a ticket that must have an order.
func (d Desk) withOrder(ctx context.Context, ref Ref, apply func(lockedTicket) error) error {
	return d.change(ctx, ref, Workers, func(c lockedTicket) error {
		if c.Order == nil {
			return ticket.ErrNoOrder
		}
		return apply(c)
	})
}

// factReader makes a fact of what a person typed, or says what is wrong with it. It is given the order as it stands.
type factReader func(lockedTicket, order.Order) (order.Typed, error)

// enter records one fact about the ticket's order.
func (d Desk) enter(ctx context.Context, ref Ref, event shop.AuditEvent, read factReader) error {
	return d.withOrder(ctx, ref, func(c lockedTicket) error {
		fact, err := read(c, c.Order.Merged())
		if err != nil {
			return err
		}
		return c.Apply(ticket.FactEntered{By: d.By.ID, Audit: event, Fact: fact})
	})
}

// Withdraw takes back a fact that a person typed about the ticket's order. The reason becomes a note on the ticket.
func (d Desk) Withdraw(ctx context.Context, ref Ref, fact order.TypedID, reason string) error {
	reason, err := typed(reason, "the reason for withdrawing it")
	if err != nil {
		return err
	}
	return d.apply(ctx, ref, Workers, ticket.FactWithdrawn{By: d.By.ID, Fact: fact, Reason: reason})
}

// RecordShipment says where a parcel is, and when it was delivered. With no id it records a new parcel of lines.
func (d Desk) RecordShipment(ctx context.Context, ref Ref, fact order.Shipment) error {
	statuses := []order.ShipmentStatus{order.InTransit, order.Intercepted, order.Delivered, order.Lost}
	if err := fault.OneOf("status", fact.Status, statuses); err != nil {
		return err
	}
	return d.enter(ctx, ref, "fact.shipment", func(c lockedTicket, o order.Order) (order.Typed, error) {
		known, found := o.Shipment(fact.ID)
		earliest := cmp.Or(known.ShippedAt, o.PlacedAt).Add(-ticket.Days(1))
		switch {
		case fact.Status != order.Delivered:
			fact.DeliveredAt = time.Time{}
		case fact.DeliveredAt.IsZero():
			return order.Typed{}, fault.Invalid.Errorf("Give the day of delivery.")
		case fact.DeliveredAt.After(c.Now.Add(ticket.Days(1))), fact.DeliveredAt.Before(earliest):
			return order.Typed{}, fault.Invalid.Errorf(
				"The day of delivery must be between the parcel's leaving and today.")
		}
		if found {
			fact.Lines = known.Lines
		} else {
			if err := within(fact.Lines, o.Unshipped(), "have not shipped"); err != nil {
				return order.Typed{}, err
			}
			fact.ID = ticket.NewID[order.ShipmentID]("shp", c.Now)
		}
		return order.Typed{Parcel: &order.TypedParcel{Shipment: fact}}, nil
	})
}

func within(units, limit order.Units, what string) error {
	if len(units) == 0 {
		return fault.Invalid.Errorf("Give at least one unit.")
	}
	for _, line := range units.Lines() {
		if units[line] < 1 || units[line] > limit[line] {
			return fault.Invalid.Errorf("Line %s has only %d that %s.", line, limit[line], what)
		}
	}
	return nil
}

// RecordPayment says that a payment was captured or disputed, or that its dispute was won.
func (d Desk) RecordPayment(ctx context.Context, ref Ref, id order.PaymentID, status order.PaymentStatus) error {
	if err := fault.OneOf("status", status, []order.PaymentStatus{order.Captured, order.Disputed}); err != nil {
		return err
	}
	return d.enter(ctx, ref, "fact.payment", func(c lockedTicket, o order.Order) (order.Typed, error) {
		reported, ok := c.Order.Snapshot.Payment(id)
		if !ok {
			return order.Typed{}, fault.Invalid.Errorf("The order has no payment %q.", id)
		}
		if now, _ := o.Payment(id); now.Status == order.Voided && reported.Status == order.Authorized {
			return order.Typed{}, fault.Conflict.Errorf(
				"That payment was released, so it cannot be captured or disputed.")
		}
		change := order.Change{From: reported.Status, To: status}
		return order.Typed{Payment: &order.TypedPayment{ID: id, Change: change}}, nil
	})
}
