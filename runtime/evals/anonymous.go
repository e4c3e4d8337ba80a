package evals

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/refundry/refundry/runtime/agent"
	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/ticket"
)

// disguise turns one run's evidence into a case. Amounts, dates, goods, countries and the policy stay,
// because the answer depends on them. Everything that names a person, an order, a payment or a parcel goes.
type disguise struct {
	*scrubber
	evidence agent.Evidence
	id       string
}

var lastDigits = regexp.MustCompile(`\d{3,}$`)

func orderNumber(i int) string { return fmt.Sprint(90001 + i) }

func orderID(i int) refund.OrderID { return refund.OrderID("ord_" + orderNumber(i)) }

func newDisguise(id string, e agent.Evidence) disguise {
	d := disguise{newScrubber(), e, id}
	var goods string
	for i, c := range e.Orders {
		d.learn(i, c.Order)
		for _, line := range c.Order.Lines {
			goods += " " + strings.ToLower(line.Name())
		}
	}
	d.namesIn(e.Ticket.Body)
	// A mail address often spells a name, and sometimes a hobby that the shop sells things for.
	mailbox, _, _ := strings.Cut(e.Ticket.From, "@")
	for _, word := range letters.FindAllString(mailbox, -1) {
		if !strings.Contains(goods, word) && !slices.Contains(mailboxWords, word) {
			d.name(word)
		}
	}
	d.identifier(string(e.Ticket.ID), id)
	return d
}

var mailboxWords = strings.Fields("order orders refund refunds return returns shop shopping info mail email customer support sales not is it of to")

func (d disguise) learn(i int, o refund.Order) {
	number := strings.TrimPrefix(o.Number, "#")
	if number != "" {
		d.replace("#"+number, "#"+orderNumber(i))
		d.replace("order "+number, "order "+orderNumber(i))
	}
	d.identifier(number, orderNumber(i))
	d.identifier(lastDigits.FindString(number), orderNumber(i))
	d.identifier(string(o.ID), string(orderID(i)))
	d.identifier(o.Customer.ID, "cust_1")
	d.name(o.Customer.Name)
	for _, line := range o.Lines {
		if strings.Contains(d.evidence.Ticket.Subject, line.SKU) || strings.Contains(d.evidence.Ticket.Body, line.SKU) {
			d.identifier(line.SKU, line.SKU) // it stays in the order, because a policy may name it
		}
	}
	for _, shipment := range o.Shipments {
		d.identifier(shipment.Tracking, "[tracking]")
	}
}

// identifier leaves alone an id so short that in a text it is more likely a quantity.
func (d disguise) identifier(text, standIn string) {
	if len(text) >= 3 {
		d.replace(text, standIn)
	}
}

func (d disguise) asCase() Case {
	t := d.evidence.Ticket
	c := Case{ID: d.id, Now: t.ReceivedAt, Proves: Regression, Orders: []refund.PublicOrder{}, Ticket: ticket.Ticket{
		ID: ticket.ID(d.id), From: someSender, ReceivedAt: t.ReceivedAt, Subject: d.text(t.Subject), Body: d.text(t.Body),
		Language: t.Language, Automatic: t.Automatic,
	}}
	c.Policy, _ = json.Marshal(d.evidence.Policy) // it was parsed from text, and holds nothing else
	named := d.find(t.Order)
	if named >= 0 {
		c.Ticket.Order = string(orderID(named))
	} else if t.Order != "" {
		c.Ticket.Order = "unknown-order"
	}
	if t.Request != nil {
		c.Ticket.Request = new(d.request(max(named, 0), *t.Request))
	}
	for i, candidate := range d.evidence.Orders {
		if candidate.Tenant == d.evidence.Tenant {
			c.Orders = append(c.Orders, d.order(i))
		} else {
			c.ForeignOrders = append(c.ForeignOrders, strangersOrder(i))
		}
	}
	return c
}

func (d disguise) find(name string) int {
	if i := slices.IndexFunc(d.evidence.Orders, func(c agent.Candidate) bool { return string(c.Order.ID) == name }); i >= 0 {
		return i
	}
	return slices.IndexFunc(d.evidence.Orders, func(c agent.Candidate) bool { return c.Order.Named(name) })
}

// strangersOrder stands for another tenant's order, of which nothing may be shown.
func strangersOrder(i int) refund.PublicOrder {
	return refund.PublicOrder{
		ID: orderID(i), Number: "#" + orderNumber(i), Currency: "USD", Payments: []refund.PaymentOf[refund.Decimal]{},
		Lines: []refund.LineOf[refund.Decimal]{{ID: "1", Title: "Goods", Quantity: 1, UnitPrice: "1.00"}},
	}
}

func (d disguise) request(order int, r refund.Request) refund.Request {
	r.Lines = d.units(order, r.Lines)
	return r
}

// units renames lines by their place in the order. A line that the order lacks stays unknown.
func (d disguise) units(order int, units refund.Units) refund.Units {
	if len(units) == 0 {
		return nil
	}
	var lines []refund.Line
	if order < len(d.evidence.Orders) {
		lines = d.evidence.Orders[order].Order.Lines
	}
	renamed := refund.Units{}
	for id, n := range units {
		renamed[refund.LineID(fmt.Sprint(1+slices.IndexFunc(lines, func(l refund.Line) bool { return l.ID == id })))] = n
	}
	return renamed
}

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
func (d disguise) order(i int) refund.PublicOrder {
	from := d.evidence.Orders[i].Order.Public()
	o := refund.PublicOrder{
		ID: orderID(i), Number: "#" + orderNumber(i), Currency: from.Currency, PlacedAt: from.PlacedAt, CancelledAt: from.CancelledAt,
		Customer:      refund.Customer{ID: "cust_1", Email: someSender, Name: someName, Country: from.Customer.Country},
		TaxesIncluded: from.TaxesIncluded, Discount: from.Discount, Shipping: from.Shipping, Payments: []refund.PaymentOf[refund.Decimal]{},
	}
	if !d.evidence.Orders[i].Senders {
		o.Customer.ID, o.Customer.Email = "cust_2", "someone.else@example.com"
	}
	shipment, parcel, payment := series[refund.ShipmentID]("shp_"), series[refund.ReturnID]("ret_"), series[refund.PaymentID]("pay_")
	for n, l := range from.Lines {
		o.Lines = append(o.Lines, refund.LineOf[refund.Decimal]{
			ID: refund.LineID(fmt.Sprint(n + 1)), SKU: l.SKU, Title: d.text(l.Title), Variant: d.text(l.Variant), Tags: l.Tags,
			Quantity: l.Quantity, UnitPrice: l.UnitPrice, Discount: l.Discount, Tax: l.Tax,
		})
	}
	for _, s := range from.Shipments {
		o.Shipments = append(o.Shipments, refund.Shipment{ID: shipment(s.ID), Status: s.Status, Lines: d.units(i, s.Lines), ShippedAt: s.ShippedAt, DeliveredAt: s.DeliveredAt})
	}
	for _, r := range from.Returns {
		o.Returns = append(o.Returns, refund.Return{ID: parcel(r.ID), Status: r.Status, Lines: d.units(i, r.Lines), ReceivedAt: r.ReceivedAt})
	}
	for _, p := range from.Payments {
		o.Payments = append(o.Payments, refund.PaymentOf[refund.Decimal]{ID: payment(p.ID), Method: d.text(p.Method), Status: p.Status, Amount: p.Amount})
	}
	o.Refunds = d.refunds(i, from.Refunds, payment, parcel)
	return o
}

func (d disguise) refunds(order int, from []refund.RefundOf[refund.Decimal], payment func(refund.PaymentID) refund.PaymentID, parcel func(refund.ReturnID) refund.ReturnID) (all []refund.RefundOf[refund.Decimal]) {
	id, action, otherTicket := series[refund.RefundID]("ref_"), series[string]("act_"), series[string]("ticket-")
	ticketID := func(id string) string {
		if id == string(d.evidence.Ticket.ID) {
			return d.id
		}
		return otherTicket(id)
	}
	for _, r := range from {
		row := refund.RefundOf[refund.Decimal]{ID: id(r.ID), Action: action(r.Action), Payment: payment(r.Payment), Status: r.Status, Amount: r.Amount}
		row.Lines, row.Shipping, row.Goodwill, row.Overcharge, row.Against = d.units(order, r.Lines), r.Shipping, r.Goodwill, r.Overcharge, ticketID(r.Against)
		if own := r.Own; own != nil {
			row.Own = &refund.OwnOf[refund.Decimal]{
				Ticket: ticketID(own.Ticket), Kept: d.units(order, own.Kept), ReturnFee: own.ReturnFee, NoShipping: own.NoShipping, Owed: own.Owed,
			}
			for _, returned := range own.Parcels {
				row.Own.Parcels = append(row.Own.Parcels, parcel(returned))
			}
		}
		all = append(all, row)
	}
	return all
}
