package handlers

import (
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

const recorded = "Recorded."

// The forms with which a person records a fact about a ticket's order.
var (
	RecordShipment = onTicket(recorded, func(r *Request, ref desk.Ref) error {
		lines, err := r.units("units")
		if err != nil {
			return err
		}
		delivered, err := r.day("delivered")
		if err != nil {
			return err
		}
		return r.Desk().RecordShipment(r.Ctx(), ref, order.Shipment{
			ID:          order.ShipmentID(r.field("shipment")),
			Status:      order.ShipmentStatus(r.field("status")),
			Lines:       lines,
			DeliveredAt: delivered,
		})
	})
	RecordReturn = onTicket(recorded, func(r *Request, ref desk.Ref) error {
		received, err := r.units("received")
		if err != nil {
			return err
		}
		rejected, err := r.units("rejected")
		if err != nil {
			return err
		}
		return r.Desk().RecordReturn(r.Ctx(), ref, desk.Parcel{
			Received:   received,
			Rejected:   rejected,
			MoreComing: r.ticked("more"),
			Reason:     r.field("note"),
		})
	})
	RecordPayment = onTicket(recorded, func(r *Request, ref desk.Ref) error {
		payment := order.PaymentID(r.field("payment"))
		return r.Desk().RecordPayment(r.Ctx(), ref, payment, order.PaymentStatus(r.field("status")))
	})
	ExplainRefund = onTicket(recorded, func(r *Request, ref desk.Ref) error {
		purpose, err := r.purpose()
		if r.ticked("against") {
			purpose, err = order.Purpose{Against: string(ref.ID)}, nil
		}
		if err != nil {
			return err
		}
		return r.Desk().ExplainRefund(r.Ctx(), ref, order.RefundID(r.field("refund")), purpose)
	})
	WithdrawFact = onTicket("Withdrawn.", func(r *Request, ref desk.Ref) error {
		return r.Desk().Withdraw(r.Ctx(), ref, order.TypedID(r.Part("fact")), r.field("note"))
	})
	RecordRefund = onTicket(recorded, func(r *Request, ref desk.Ref) error {
		purpose, err := r.purpose()
		if err != nil {
			return err
		}
		amount, err := r.amount("amount", order.ID(r.field("order")))
		if err != nil {
			return err
		}
		return r.Desk().RecordRefund(r.Ctx(), ref, order.PaymentID(r.field("payment")), amount, purpose, r.route())
	})
)

func (r *Request) purpose() (order.Purpose, error) {
	lines, badLines := r.units("units")
	shipping, badAmount := r.amount("shipping", order.ID(r.field("order")))
	purpose := order.Purpose{
		Lines:      lines,
		Shipping:   shipping,
		Goodwill:   r.ticked("goodwill"),
		Overcharge: r.ticked("overcharge"),
	}
	for _, charge := range order.Charges {
		amount, err := r.amount(string(charge), order.ID(r.field("order")))
		if err != nil {
			return purpose, err
		}
		purpose.SetCharge(charge, amount)
	}
	if badLines != nil {
		return purpose, badLines
	}
	return purpose, badAmount
}
