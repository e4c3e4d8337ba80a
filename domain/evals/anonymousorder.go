package evals

import (
	"fmt"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
)

// series numbers the ids of one kind in the order in which it meets them.
func series[T ~string](prefix string) func(T) T {
	seen := map[T]T{"": ""}
	return func(id T) T {
		if _, ok := seen[id]; !ok {
			seen[id] = T(fmt.Sprint(prefix, len(seen)))
		}
		return seen[id]
	}
}

// order builds each part afresh, so that a field which is added to orders later stays out until it is named here.
func (d anonymiser) order(i int) order.Public {
	from := d.evidence.Orders[i].Order.Public()
	o := order.Public{
		ID:            orderID(i),
		Number:        "#" + orderNumber(i),
		Currency:      from.Currency,
		PlacedAt:      from.PlacedAt,
		CancelledAt:   from.CancelledAt,
		Customer:      order.Customer{ID: "cust_1", Email: someSender, Name: someName, Country: from.Customer.Country},
		TaxesIncluded: from.TaxesIncluded,
		Discount:      from.Discount,
		Shipping:      from.Shipping,
		Payments:      []order.PaymentOf[money.Decimal]{},
		ChargesOf:     from.ChargesOf,
		Converted:     from.Converted,
		TaxEstimated:  from.TaxEstimated,
	}
	o.Customer.Tags = from.Customer.Tags
	if !d.evidence.Orders[i].Senders {
		o.Customer.ID, o.Customer.Email = "cust_2", "someone.else@example.com"
	}
	shipment := series[order.ShipmentID]("shp_")
	parcel := series[order.ReturnID]("ret_")
	payment := series[order.PaymentID]("pay_")
	for n, l := range from.Lines {
		o.Lines = append(o.Lines, order.LineOf[money.Decimal]{
			ID:        order.LineID(fmt.Sprint(n + 1)),
			SKU:       l.SKU,
			Title:     d.text(l.Title),
			Variant:   d.text(l.Variant),
			Tags:      l.Tags,
			Quantity:  l.Quantity,
			UnitPrice: l.UnitPrice,
			Discount:  l.Discount,
			Tax:       l.Tax,
			Ships:     l.Ships,
			Removed:   l.Removed,
		})
	}
	for _, s := range from.Shipments {
		o.Shipments = append(o.Shipments, order.Shipment{
			ID:          shipment(s.ID),
			Status:      s.Status,
			Lines:       d.units(i, s.Lines),
			ShippedAt:   s.ShippedAt,
			DeliveredAt: s.DeliveredAt,
			Replaces:    d.units(i, s.Replaces),
			Own:         d.ownParcel(i, s.Own),
		})
	}
	for _, r := range from.Returns {
		o.Returns = append(o.Returns, order.Return{
			ID:         parcel(r.ID),
			Status:     r.Status,
			Lines:      d.units(i, r.Lines),
			ReceivedAt: r.ReceivedAt,
		})
	}
	for _, p := range from.Payments {
		o.Payments = append(o.Payments, order.PaymentOf[money.Decimal]{
			ID:     payment(p.ID),
			Method: d.text(p.Method),
			Status: p.Status,
			Amount: p.Amount,
		})
	}
	o.Refunds = d.refunds(i, from.Refunds, payment, parcel)
	return o
}

func (d anonymiser) ownParcel(orderID int, from *order.OwnParcel) *order.OwnParcel {
	if from == nil {
		return nil
	}
	own := &order.OwnParcel{Kept: d.units(orderID, from.Kept), Goods: map[order.LineID]order.Article{}}
	if from.Ticket == string(d.evidence.Ticket.ID) {
		own.Ticket = d.id
	}
	for line, goods := range from.Goods {
		own.Goods[d.line(orderID, line)] = order.Article{Name: d.text(goods.Name), SKU: goods.SKU}
	}
	return own
}

func (d anonymiser) refunds(
	orderID int, from []order.RefundOf[money.Decimal],
	payment func(order.PaymentID) order.PaymentID, parcel func(order.ReturnID) order.ReturnID,
) (all []order.RefundOf[money.Decimal]) {
	id := series[order.RefundID]("ref_")
	action := series[string]("act_")
	otherTicket := series[string]("ticket-")
	ticketID := func(id string) string {
		if id == string(d.evidence.Ticket.ID) {
			return d.id
		}
		return otherTicket(id)
	}
	for _, r := range from {
		row := order.RefundOf[money.Decimal]{
			ID:      id(r.ID),
			Action:  action(r.Action),
			Payment: payment(r.Payment),
			Status:  r.Status,
			Amount:  r.Amount,
			Bonus:   r.Bonus,
		}
		row.Kind = r.Kind
		row.Lines = d.units(orderID, r.Lines)
		row.Shipping = r.Shipping
		row.Goodwill = r.Goodwill
		row.Overcharge = r.Overcharge
		row.Against = ticketID(r.Against)
		row.ChargesOf = r.ChargesOf
		if own := r.Own; own != nil {
			row.Own = &order.OwnOf[money.Decimal]{
				Ticket:     ticketID(own.Ticket),
				Kept:       d.units(orderID, own.Kept),
				ReturnFee:  own.ReturnFee,
				NoShipping: own.NoShipping,
				Owed:       own.Owed,
				Gift:       own.Gift,
			}
			for _, line := range own.Lines {
				line.Line = d.line(orderID, line.Line)
				row.Own.Lines = append(row.Own.Lines, line)
			}
			for _, returned := range own.Parcels {
				row.Own.Parcels = append(row.Own.Parcels, parcel(returned))
			}
		}
		all = append(all, row)
	}
	return all
}

// strangersOrder stands for another tenant's order, of which nothing may be shown.
func strangersOrder(i int) order.Public {
	return order.Public{
		ID: orderID(i), Number: "#" + orderNumber(i), Currency: "USD", Payments: []order.PaymentOf[money.Decimal]{},
		Lines: []order.LineOf[money.Decimal]{{ID: "1", Title: "Goods", Quantity: 1, UnitPrice: "1.00"}},
	}
}
