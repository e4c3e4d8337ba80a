package evals

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/personal"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

// anonymiser turns one run's evidence into a case. Amounts, dates, goods, countries and the policy stay,
// because the answer depends on them. Everything that names a person, an order, a payment or a parcel goes.
type anonymiser struct {
	*scrubber
	evidence agent.Evidence
	id       string
}

var lastDigits = regexp.MustCompile(`\d{3,}$`)

func orderNumber(i int) string { return fmt.Sprint(90001 + i) }

func orderID(i int) order.ID { return order.ID("ord_" + orderNumber(i)) }

func newAnonymiser(id string, e agent.Evidence) anonymiser {
	d := anonymiser{newScrubber(), e, id}
	var goods string
	for i, c := range e.Orders {
		d.learn(i, c.Order)
		for _, line := range c.Order.Lines {
			goods += " " + strings.ToLower(line.Name())
		}
	}
	d.namesIn(e.Ticket.Subject + "\n" + e.Ticket.Body)
	// A mail address often spells a name, and sometimes a hobby that the shop sells things for.
	for _, word := range personal.NamesIn(e.Ticket.From) {
		if !strings.Contains(goods, word) {
			d.name(word)
		}
	}
	d.identifier(string(e.Ticket.ID), id)
	return d
}

func (d anonymiser) learn(i int, o order.Order) {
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
func (d anonymiser) identifier(text, standIn string) {
	if len(text) >= 3 {
		d.replace(text, standIn)
	}
}

func (d anonymiser) asCase() Case {
	t := d.evidence.Ticket
	c := Case{ID: d.id, Now: d.evidence.Now, Proves: Regression, Orders: []order.Public{}, Ticket: ticket.Ticket{
		ID:         ticket.ID(d.id),
		From:       someSender,
		ReceivedAt: t.ReceivedAt,
		Subject:    d.text(t.Subject),
		Body:       d.text(t.Body),
		Language:   t.Language,
		Automatic:  t.Automatic,
	}}
	c.Policy, _ = json.Marshal(d.evidence.Policy) // it was parsed from text, and holds nothing else
	c.HasPhoto = d.evidence.HasPhoto
	c.Scanned = d.evidence.Scanned
	c.Recent = map[order.ID]order.Recent{}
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
		if candidate.Tenant != d.evidence.Tenant {
			c.ForeignOrders = append(c.ForeignOrders, strangersOrder(i))
			continue
		}
		o := candidate.Order
		c.Orders = append(c.Orders, d.order(i))
		c.Products = append(c.Products, o.Catalogue...)
		c.Recent[orderID(i)] = o.Recent
		if o.ID == d.evidence.Gift {
			c.Gift = orderID(i)
		}
	}
	c.Products = lo.UniqBy(c.Products, order.Variant.Key)
	return c
}

func (d anonymiser) find(name string) int {
	hasID := func(c agent.Candidate) bool { return string(c.Order.ID) == name }
	if i := slices.IndexFunc(d.evidence.Orders, hasID); i >= 0 {
		return i
	}
	return slices.IndexFunc(d.evidence.Orders, func(c agent.Candidate) bool { return c.Order.Named(name) })
}

func (d anonymiser) request(order int, r quote.Request) quote.Request {
	r = r.MapWords(d.text)
	r.Lines = d.units(order, r.Lines)
	for i, item := range r.Items {
		r.Items[i].Line = d.line(order, item.Line)
	}
	return r
}

// line renames a line by its place in the order. A line that the order lacks stays unknown.
func (d anonymiser) line(orderID int, id order.LineID) order.LineID {
	var lines []order.Line
	if orderID < len(d.evidence.Orders) {
		lines = d.evidence.Orders[orderID].Order.Lines
	}
	place := 1 + slices.IndexFunc(lines, func(l order.Line) bool { return l.ID == id })
	return order.LineID(fmt.Sprint(place))
}

func (d anonymiser) units(orderID int, units order.Units) order.Units {
	if len(units) == 0 {
		return nil
	}
	return lo.MapKeys(units, func(_ int, id order.LineID) order.LineID { return d.line(orderID, id) })
}
