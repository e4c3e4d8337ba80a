package model

import (
	"time"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

// Limits in bytes: of what a model is shown, and of what is kept of its words.
const (
	maxBody   = 24_000
	maxOrders = 24_000
	maxEcho   = 2_000
	maxRemark = 1_000
	maxName   = 64
)

// packet is the evidence that a model gets up front. Like every view here it lists what may leave,
// so that a field added to an order does not.
type packet struct {
	Ticket ticketView  `json:"ticket"`
	Orders []orderView `json:"orders"`
	// OtherOrders did not fit, and can be looked up.
	OtherOrders []string `json:"other_orders,omitempty"`
	// Reading is the one to check, or the one that Problems object to.
	Reading  *readingView `json:"reading,omitempty"`
	Problems []string     `json:"problems,omitempty"`

	// tooLong stops the packet from being sent: a part of a ticket may say the opposite of the whole.
	tooLong bool
}

type (
	ticketView struct {
		ReceivedAt time.Time      `json:"received_at"`
		Subject    string         `json:"subject"`
		Body       string         `json:"body"`
		Order      order.ID       `json:"stated_order,omitempty"`
		Request    *quote.Request `json:"stated_request,omitempty"`
	}
	orderView struct {
		ID       order.ID       `json:"id"`
		Number   string         `json:"number,omitempty"`
		PlacedAt time.Time      `json:"placed_at,omitzero"`
		Currency money.Currency `json:"currency"`
		Lines    []lineView     `json:"lines"`
		order.ChargesOf[money.Decimal]
		Shipments []shipmentView `json:"shipments,omitempty"`
	}
	lineView struct {
		Line      order.LineID  `json:"line"`
		Name      string        `json:"name"`
		SKU       string        `json:"sku,omitempty"`
		Quantity  int           `json:"quantity"`
		UnitPrice money.Decimal `json:"unit_price"`
		Refunded  int           `json:"refunded,omitempty"`
		AddOn     bool          `json:"add_on,omitempty"`
		Removed   bool          `json:"removed,omitempty"`
	}
	shipmentView struct {
		Status      order.ShipmentStatus `json:"status"`
		Lines       order.Units          `json:"lines"`
		DeliveredAt time.Time            `json:"delivered_at,omitzero"`
	}
	readingView struct {
		Order order.ID `json:"order"`
		asked
	}
	decidedView struct {
		Line   order.LineID    `json:"line"`
		Units  int             `json:"quantity"`
		Remedy policy.Remedy   `json:"remedy,omitempty"`
		Clause policy.ClauseID `json:"clause"`
		Window *quote.Window   `json:"window,omitempty"`
	}
	quoteView struct {
		Outcome policy.Outcome `json:"outcome"`
		Cause   quote.Cause    `json:"cause,omitempty"`
		Amount  string         `json:"amount"`
		Credit  string         `json:"credit,omitempty"`
		Lines   []decidedView  `json:"lines,omitempty"`
		Denied  []decidedView  `json:"denied,omitempty"`
	}
)

// gather reads the evidence through the gate. A ticket that states its order gets no other.
func gather(tools agent.Tools, t ticket.Ticket) (p packet, err error) {
	orders := make([]order.Order, 1)
	if t.Order == "" {
		orders, err = tools.Orders()
	} else {
		orders[0], err = tools.Order(t.Order)
		p.Ticket.Order = orders[0].ID
	}
	p.tooLong = len(t.Body) > maxBody
	if err != nil || p.tooLong {
		return p, err
	}
	m := newMask(t.From, orders)
	p.Ticket.ReceivedAt = t.ReceivedAt
	p.Ticket.Subject = m.apply(t.Subject)
	p.Ticket.Body = m.apply(t.Body)
	if t.Request != nil {
		p.Ticket.Request = new(t.Request.MapWords(m.apply))
	}
	p.Orders = []orderView{}
	size := 0
	for _, order := range orders {
		view := viewOrder(order)
		size += len(encode(view))
		if size > maxOrders && len(p.Orders) > 0 {
			p.OtherOrders = append(p.OtherOrders, order.Label())
		} else {
			p.Orders = append(p.Orders, view)
		}
	}
	return p, nil
}

func viewOrder(o order.Order) orderView {
	view := orderView{ID: o.ID, Number: o.Number, PlacedAt: o.PlacedAt, Currency: o.Currency}
	refunded := o.Balance().Units
	addOns, removed := o.AddOns(), o.RemovedUnits()
	for _, l := range o.Lines {
		view.Lines = append(view.Lines, lineView{
			Line: l.ID, Name: l.Name(), SKU: l.SKU, Quantity: l.Quantity, UnitPrice: o.Currency.Decimal(l.UnitPrice),
			Refunded: refunded[l.ID], AddOn: addOns[l.ID] > 0, Removed: removed[l.ID] > 0,
		})
	}
	for _, charge := range order.Charges {
		if amount := o.Charge(charge); amount > 0 {
			view.SetCharge(charge, o.Currency.Decimal(amount))
		}
	}
	for _, s := range o.Shipments {
		view.Shipments = append(view.Shipments, shipmentView{s.Status, s.Lines, s.DeliveredAt})
	}
	return view
}

func viewReading(r agent.Reading) *readingView { return &readingView{r.Order, askedIn(r.Request)} }

func viewDecided(lines []quote.Line) (views []decidedView) {
	for _, l := range lines {
		views = append(views, decidedView{l.ID, l.Units, l.Remedy, l.Clause, l.Window})
	}
	return views
}

// viewQuote leaves out the tenders and the detail, which name payments.
func viewQuote(q quote.Quote) quoteView {
	view := quoteView{
		Outcome: q.Outcome,
		Cause:   q.Cause,
		Amount:  q.Currency.Format(q.Amount),
		Lines:   viewDecided(q.Lines),
		Denied:  viewDecided(q.Denied),
	}
	if q.Credit.Amount > 0 {
		view.Credit = q.Currency.Format(q.Credit.Amount)
	}
	return view
}

// clip makes a model's words fit to store.
func clip(text string, limit int) string { return ticket.Text(text[:min(len(text), limit)]) }
