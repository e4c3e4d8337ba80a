package demo

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/refundry/refundry/domain/evals"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

// story is one ticket, its order, and what people did about it. In its text, # stands for the order's number.
type story struct {
	hoursAgo      float64
	name          string
	goods         []order.Line
	parcel        order.ShipmentStatus // empty: not shipped
	subject, body string
	// request is set where the ticket came from the returns form.
	request *quote.Request
	then    []move

	daysHeld  int // since delivery, when the ticket came
	currency  money.Currency
	language  notice.Language
	alter     func(*order.Order)
	fault     evals.Fault
	draftOnly bool
	sender    string
	// sameOrder makes it a second ticket about the story before.
	sameOrder bool

	number int
	at     time.Time
}

func (s story) id() ticket.ID { return ticket.ID(fmt.Sprint("T-", 1042-s.number)) }

func (s story) order() order.Order {
	if s.sameOrder {
		s.number--
	}
	n := 4317 - 3*s.number
	email := strings.ToLower(strings.ReplaceAll(s.name, " ", ".")) + "@example.com"
	o := order.Order{
		ID:            order.ID(fmt.Sprint("ord_", n)),
		Number:        fmt.Sprint("#", n),
		Currency:      cmp.Or(s.currency, "USD"),
		TaxesIncluded: s.currency != "",
		Customer:      order.Customer{ID: fmt.Sprint("cust_", 123+s.number), Email: email, Name: s.name},
		PlacedAt:      s.at.Add(-5 * time.Hour).Truncate(24 * time.Hour),
		Shipping:      order.ShippingOf[money.Amount]{Price: 695},
	}
	for i, line := range s.goods {
		line.ID, line.Tax = order.LineID(fmt.Sprint(i+1)), order.Net(line)*8/100
		o.Lines = append(o.Lines, line)
	}
	if s.parcel != "" {
		arrived := o.PlacedAt.Add(-ticket.Days(cmp.Or(s.daysHeld, 3)) + 15*time.Hour)
		shipment := order.Shipment{
			ID:        "shp_1",
			Status:    s.parcel,
			Lines:     o.Everything(),
			Carrier:   "ups",
			Tracking:  fmt.Sprint("1Z0000", n),
			ShippedAt: arrived.Add(-ticket.Days(2)),
		}
		if s.parcel == order.Delivered {
			shipment.DeliveredAt = arrived
		}
		o.Shipments = []order.Shipment{shipment}
		o.PlacedAt = arrived.Add(-ticket.Days(3))
	}
	o.Payments = []order.Payment{{
		ID:        "pay_1",
		Method:    "Visa",
		Status:    order.Captured,
		Amount:    o.Total(),
		Reference: fmt.Sprint("demo_", 4242+s.number),
	}}
	if s.alter != nil {
		s.alter(&o)
	}
	return o
}

func (s story) ticket(order order.Order) ticket.Ticket {
	t := ticket.Ticket{
		ID:         s.id(),
		From:       cmp.Or(s.sender, order.Customer.Email),
		ReceivedAt: s.at,
		Language:   s.language,
		Request:    s.request,
		Subject:    strings.ReplaceAll(s.subject, "#", order.Number),
		Body:       strings.ReplaceAll(s.body, "#", order.Number),
	}
	if s.request != nil {
		t.Order = string(order.ID)
	}
	return t
}

func item(quantity int, title, variant string, price money.Amount, tags ...string) order.Line {
	return order.Line{Title: title, Variant: variant, Quantity: quantity, UnitPrice: price, Tags: tags}
}

func goods(lines ...order.Line) []order.Line { return lines }

func form(reason policy.Reason, lines order.Units) *quote.Request {
	return &quote.Request{Reason: reason, Lines: lines}
}

// wishing asks for a remedy for one unit of the first line.
func wishing(reason policy.Reason, wish quote.Wish) *quote.Request {
	return &quote.Request{Reason: reason, Lines: one, Wish: wish}
}

func paymentIs(status order.PaymentStatus) func(*order.Order) {
	return func(o *order.Order) { o.Payments[0].Status = status }
}

func refundedElsewhere(amount money.Amount) func(*order.Order) {
	return func(o *order.Order) {
		refunded := cmp.Or(amount, o.Total())
		o.Refunds = []order.Refund{{ID: "ref_1", Payment: "pay_1", Status: order.Succeeded, Amount: refunded}}
	}
}

func discounted(o *order.Order) {
	o.Discount = 2000
	o.Lines[0].Tax = 1852
	o.Lines[1].Tax = 148
	o.Payments[0].Amount = o.Total()
}

func partlyByGiftCard(o *order.Order) {
	o.Payments[0].Amount -= 3000
	giftCard := order.Payment{ID: "pay_2", Method: order.GiftCard, Status: order.Captured, Amount: 3000}
	o.Payments = append(o.Payments, giftCard)
}

func chargedTwice(o *order.Order) {
	o.Payments = append(o.Payments, o.Payments[0])
	o.Payments[1].ID = "pay_2"
}
