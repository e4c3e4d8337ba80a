package builtin

import (
	"cmp"
	"slices"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
)

// Why a person must confirm a reading.
const (
	tooLong      agent.Doubt = "doubt.too_long"
	notAsked     agent.Doubt = "doubt.not_asked"
	barelyAsked  agent.Doubt = "doubt.barely_asked"
	conditional  agent.Doubt = "doubt.conditional"
	orExchange   agent.Doubt = "doubt.or_exchange"
	takenBack    agent.Doubt = "doubt.taken_back"
	unusual      agent.Doubt = "doubt.unusual"
	unknownOrder agent.Doubt = "doubt.unknown_order"
	noOrders     agent.Doubt = "doubt.no_orders"
	whichOrder               = agent.WhichOrder
	whichGoods               = agent.WhichGoods
	orderOrGoods agent.Doubt = "doubt.order_or_goods"
	otherGoods   agent.Doubt = "doubt.other_goods"
	howMany      agent.Doubt = "doubt.how_many"
	whichReason  agent.Doubt = "doubt.which_reason"
	manyReasons  agent.Doubt = "doubt.many_reasons"
	notDelivered agent.Doubt = "doubt.not_delivered"
)

// reader is the state of reading one ticket.
type reader struct {
	agent.Reading
	*message
	ticket ticket.Ticket
	// requests are the phrases that ask for a refund, less those that are negated or only reported.
	requests []cue
	mentions []mention
	opinion  opinion
}

func newReader(t ticket.Ticket) *reader { return &reader{message: parse(t), ticket: t} }

// read works out what a ticket asks of the sender's orders.
func read(t ticket.Ticket, orders []order.Order) agent.Reading {
	r := newReader(t)
	r.Language = cmp.Or(t.Language, r.language.code).Known()
	r.readIntent()
	r.settleIntent()
	order, found := r.readOrder(orders)
	switch {
	case r.Intent == agent.Refund:
		r.readRequest(order, found)
	case r.foreign() && !r.isAutomatic():
		r.Intent, r.Doubt = agent.Other, agent.WhichLanguage
	default:
		r.Doubt = ""
	}
	r.tidyMarks()
	return r.Reading
}

func (r *reader) readRequest(order order.Order, found bool) {
	if stated := r.ticket.Request; stated != nil {
		if r.Request = *stated; stated.MainReason() == "" {
			r.Request.Reason = r.settleReason()
		}
		return
	}
	r.Request.Reason = r.settleReason()
	if found && !r.cut && r.Request.Reason != policy.DuplicateCharge {
		r.weighExtras(order)
		order = r.withoutAddOns(order)
		r.Request.Lines = r.readLines(order)
		r.Request.HasGoods = r.hasGoods() || r.sendsBack(order)
		r.weighReason(order)
	}
}

// weighExtras doubts a change of mind that names neither goods nor the order, if the order has a tip, duties or an
// add-on. The customer may mean one of those, in any words.
func (r *reader) weighExtras(o order.Order) {
	hasExtras := len(o.AddOns()) > 0 || order.SumOf(o.ChargesOf) > 0
	if !hasExtras || len(r.mentions) > 0 || r.Request.Reason != policy.ChangedMind {
		return
	}
	// "Cancel the tip on my order" has the order in it, and asks for something else.
	asksForOther := slices.ContainsFunc(r.requests, func(c cue) bool {
		return r.holds(span{c.to, c.to + 1}, tagThe) && !r.holds(span{c.to, c.to + 3}, tagOrder, tagWhole)
	})
	if asksForOther && !r.asksForOrderAlone() || !r.asksForOrder() && !r.asksForWhole() {
		r.unsure(whichGoods)
	}
}

// withoutAddOns leaves out the lines that are no goods, such as parcel protection, unless the ticket may name one.
// "It" then means the lamp in an order of a lamp and its protection.
func (r *reader) withoutAddOns(o order.Order) order.Order {
	addOns := o.AddOns()
	if len(addOns) == 0 || r.namesUnknown() {
		return o
	}
	for _, m := range r.mentions {
		if slices.ContainsFunc(m.lines, func(e *entry) bool { return addOns[e.ID] > 0 }) {
			return o
		}
	}
	o.Lines = filter(o.Lines, func(l order.Line) bool { return addOns[l.ID] == 0 })
	return o
}

// unsure keeps the first doubt, since later ones tend to follow from it.
func (r *reader) unsure(why agent.Doubt) { r.Doubt = cmp.Or(r.Doubt, why) }

func (r *reader) mark(decided agent.Aspect, at span) {
	first, last := r.tokens[at.from], r.tokens[at.to-1]
	r.Marks = append(r.Marks, agent.Mark{Decided: decided, InSubject: first.inSubject, Start: first.start, End: last.end})
}

// tidyMarks puts the marks in reading order and drops overlaps, so that a page can draw them in one pass.
func (r *reader) tidyMarks() {
	place := func(m agent.Mark) int {
		if m.InSubject {
			return m.Start
		}
		return len(r.ticket.Subject) + m.Start
	}
	slices.SortStableFunc(r.Marks, func(a, b agent.Mark) int { return cmp.Or(place(a)-place(b), a.End-b.End) })
	kept, end := r.Marks[:0], 0
	for _, m := range r.Marks {
		if place(m) >= end {
			kept, end = append(kept, m), place(m)+m.End-m.Start
		}
	}
	r.Marks = kept
}

// source is the text that token i came from.
func (r *reader) source(i int) string {
	if r.tokens[i].inSubject {
		return r.ticket.Subject
	}
	return r.ticket.Body
}
