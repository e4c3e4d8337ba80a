package order_test

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"pgregory.net/rapid"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
)

// tender is one of the ways in which the simulated order was paid.
type tender int

const (
	card tender = iota
	gift
)

// movement is money that really went back to one tender, whatever anybody reports.
type movement struct {
	id      order.RefundID // the provider's
	refund  string         // shared by the tenders of one refund
	tender  tender
	amount  money.Amount
	status  order.RefundStatus
	purpose order.Purpose
	tag     string      // our action, if a connector sent it
	route   order.Route // where it was really paid
	atShop  bool        // the shop's own system has heard of it
}

func (m *movement) atProvider() bool { return m.tender == card && m.route != order.RouteOutside }

// source is one way in which a shop reports an order.
type source struct {
	Store, Dated bool
	// OneTotal shows one payment and one total, as a CSV export does. Totals shows a total for each payment.
	OneTotal, Totals bool
	// These say what an itemised refund bears.
	ProvidersIDs, Tags, Purposes, NewestFirst bool
	// Payments has the id of each tender.
	Payments [2]order.PaymentID
}

func (s source) totals() bool { return s.OneTotal || s.Totals }

func anySource(t *rapid.T) source {
	flag := func(name string) bool { return rapid.Bool().Draw(t, name) }
	switch ids := pick(t, "payments", [2]order.PaymentID{"card", "gift"}, [2]order.PaymentID{"pay_1", "pay_2"}); rapid.IntRange(0, 3).Draw(t, "source") {
	case 0:
		return source{OneTotal: true, Payments: [2]order.PaymentID{"pay_1", "pay_1"}}
	case 1:
		return source{Totals: true, Dated: flag("dated"), Payments: ids}
	case 2:
		return source{Dated: flag("dated"), ProvidersIDs: flag("ids"), Tags: flag("tags"), Purposes: flag("purposes"), NewestFirst: flag("newest first"), Payments: ids}
	}
	return source{Store: true, Dated: true, Tags: true, Purposes: flag("purposes"), Payments: [2]order.PaymentID{"pay_2", "pay_1"}}
}

// world is a shop and its card's provider, which know the truth.
type world struct {
	source   source
	captured []money.Amount // by tender
	// provider is set if the desk reads the card's provider.
	provider  bool
	movements []*movement
	now       time.Time
}

// report is what the shop or the provider said at one moment, and the movements that were in it.
type report struct {
	source   source
	at       time.Time
	order    order.Order
	provided order.Provided
	holds    []*movement
}

func (r report) has(m *movement) bool { return slices.Contains(r.holds, m) }

func (w *world) tick() time.Time {
	w.now = w.now.Add(time.Hour)
	return w.now
}

func (w *world) live(keep func(*movement) bool) []*movement {
	return slices.DeleteFunc(slices.Clone(w.movements), func(m *movement) bool { return m.status == order.Failed || !keep(m) })
}

func sum(movements []*movement) (total money.Amount) {
	for _, m := range movements {
		total += m.amount
	}
	return total
}

func (w *world) left(of tender) money.Amount {
	return w.captured[of] - sum(w.live(func(m *movement) bool { return m.tender == of }))
}

func (w *world) shopTotal() money.Amount {
	return sum(w.live(func(m *movement) bool { return m.atShop }))
}

// anyRoute sends a movement by one of the routes. The shop hears of some of those at the provider, and not of others.
func (m *movement) anyRoute(t *rapid.T) {
	routes := []order.Route{order.RouteShop, order.RouteOutside}
	if m.tender == card {
		routes = append(routes, order.RouteProvider)
	}
	m.route = pick(t, "route", routes...)
	m.atShop = m.route == order.RouteShop || m.route == order.RouteProvider && pick(t, "mirrored", true, false)
}

func (w *world) move(m movement) *movement {
	m.id = order.RefundID(fmt.Sprint("re_", len(w.movements)+1))
	m.refund = cmp.Or(m.refund, string(m.id))
	w.movements = append(w.movements, &m)
	return &m
}

// rowID is the id under which the source itemises a movement.
func (s source) rowID(m *movement) order.RefundID {
	switch {
	case s.ProvidersIDs:
		return m.id
	case s.Store:
		return "store_" + m.id
	}
	return "shop_" + m.id
}

func (w *world) export() report {
	s := w.source
	r := report{source: s, at: w.tick(), holds: w.live(func(m *movement) bool { return m.atShop })}
	o := order.Order{ID: "o", Currency: "USD", Lines: []order.Line{
		{ID: "1", Title: "Lamp", Quantity: 99, UnitPrice: 100}, {ID: "2", Title: "Scarf", Quantity: 99, UnitPrice: 100},
	}}
	if s.Dated {
		o.UpdatedAt = r.at
	}
	if s.Store {
		o.Source = order.Source{Via: "store", ID: "o", ReadAt: r.at}
	}
	for of, amount := range w.captured {
		if s.OneTotal && of > 0 {
			o.Payments[0].Amount += amount
			continue
		}
		o.Payments = append(o.Payments, order.Payment{ID: s.Payments[of], Method: []string{"card", order.GiftCard}[of], Status: order.Captured, Amount: amount})
		if s.Store {
			o.Payments[of].Reference = fmt.Sprint("store_", of)
		} else if w.provider && tender(of) == card {
			o.Payments[of].Reference = "pi_1"
		}
	}
	for _, p := range o.Payments {
		total := sum(w.live(func(m *movement) bool { return m.atShop && s.Payments[m.tender] == p.ID }))
		if id := map[bool]order.RefundID{true: order.RefundedTotal, false: "total_" + order.RefundID(p.ID)}[s.OneTotal]; s.totals() && total > 0 {
			o.Refunds = append(o.Refunds, order.Refund{ID: id, Payment: p.ID, Status: order.Succeeded, Amount: total})
		}
	}
	for _, m := range w.movements {
		if m.atShop && !s.totals() {
			o.Refunds = append(o.Refunds, s.row(m))
		}
	}
	if s.NewestFirst {
		slices.Reverse(o.Refunds)
	}
	r.order = o
	return r
}

func (s source) row(m *movement) order.Refund {
	row := order.Refund{ID: s.rowID(m), Payment: s.Payments[m.tender], Status: m.status, Amount: m.amount}
	if s.Purposes || s.Store {
		row.Action = "shop_" + m.refund
	}
	if s.Tags {
		row.Action = cmp.Or(m.tag, row.Action)
	}
	if s.Purposes {
		row.PurposeOf = m.purpose
	}
	return row
}

// read is the provider's list of the card's refunds, which is always whole.
func (w *world) read() report {
	r := report{at: w.tick(), holds: w.live((*movement).atProvider)}
	r.provided = order.Provided{Status: order.Captured, ReadAt: r.at}
	r.provided.Of.Reference, r.provided.Of.Status, r.provided.Of.Amount = "pi_1", order.Captured, w.captured[card]
	for _, m := range w.movements {
		if m.atProvider() {
			r.provided.Refunds = append(r.provided.Refunds, order.Refund{ID: m.id, Action: m.tag, Payment: w.source.Payments[card], Status: m.status, Amount: m.amount})
		}
	}
	return r
}
