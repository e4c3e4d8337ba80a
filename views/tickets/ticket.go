package tickets

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/views/ui"
)

// TicketPage is one ticket, as one person sees it.
type TicketPage struct {
	read.Ticket
	Frame ui.Frame
	// Queue is what else awaits finance, on the approvals page.
	Queue read.Queue
	// Chosen is the order that the reader picked for a proposal.
	Chosen order.ID

	// holds is filled in when the page is drawn.
	holds holds
}

func (p TicketPage) id() ticket.ID { return p.Record.Ticket.ID }

func (p TicketPage) result() agent.Result { return p.LastRun.Result }

func (p TicketPage) handler() bool { return canHandle(p.Frame.Person) }

func (p TicketPage) form(name string) ui.Form { return p.Frame.Form(ui.TicketURL(p.id(), name)) }

// follows reports whether the page should reload as the ticket moves. One that holds a refused form must not.
func (p TicketPage) follows() bool { return p.Frame.Refused.Error == "" && p.Moving() }

func (p TicketPage) liveURL() string {
	return fmt.Sprintf("%s?revision=%d&follow=%t", ui.TicketURL(p.id(), "live"), p.Revision, p.follows())
}

// choice is the order that the proposal form is about. Among several, it never picks one for the reader.
func (p TicketPage) choice() (order.Order, bool) {
	if len(p.Choices) == 1 {
		return p.Choices[0], true
	}
	wanted := cmp.Or(order.ID(p.form("proposal").Value("order", "")), p.Chosen, p.OrderID)
	if i := slices.IndexFunc(p.Choices, func(o order.Order) bool { return o.ID == wanted }); i >= 0 {
		return p.Choices[i], true
	}
	return order.Order{}, false
}

// proposed is what the proposal form starts with.
func (p TicketPage) proposed(order order.Order) ticket.Edit {
	var read *ticket.Edit
	if proposal := p.result().Proposal; proposal.Intent == agent.Refund {
		read = &ticket.Edit{Order: proposal.Order, Request: proposal.Request}
	}
	return p.Proposed(order, read)
}

// readAs lists what the agent read in the ticket: the intent, the order, the goods and the reason.
func (p TicketPage) readAs() []string {
	proposal := p.result().Proposal
	if proposal.Intent == "" {
		return nil
	}
	tags := []string{ui.Sentence(proposal.Intent)}
	if p.Order != nil {
		tags = append(tags, "Order "+p.Order.Snapshot.Label())
	}
	if proposal.Intent != agent.Refund {
		return tags
	}
	noLines := p.Handling.Edit != nil && p.Handling.Edit.Excepted().NoLines
	if p.Order != nil && !proposal.Request.Reason.MoneyOnly() && !noLines {
		tags = append(tags, cmp.Or(p.Order.Snapshot.List(proposal.Request.Lines), "The whole order"))
	}
	tags = append(tags, ui.ReasonText(proposal.Request.Reason))
	return slices.DeleteFunc(tags, func(tag string) bool { return tag == "" })
}

// piece is a part of the customer's text. Decided says what the agent read from it, if anything.
type piece struct {
	Text    string
	Decided agent.Aspect
}

func marked(text string, marks []agent.Mark, inSubject bool) []piece {
	earliestThenLongest := func(a, b agent.Mark) int { return cmp.Or(a.Start-b.Start, b.End-a.End) }
	marks = slices.SortedFunc(slices.Values(marks), earliestThenLongest)
	var pieces []piece
	at := 0
	for _, mark := range marks {
		if mark.InSubject == inSubject && mark.Start >= at && mark.Start < mark.End && mark.End <= len(text) {
			pieces = append(pieces, piece{text[at:mark.Start], ""}, piece{text[mark.Start:mark.End], mark.Decided})
			at = mark.End
		}
	}
	return append(pieces, piece{text[at:], ""})
}

func (p TicketPage) snapshot() order.Order {
	if p.Order == nil {
		return order.Order{}
	}
	return p.Order.Snapshot
}

func (p TicketPage) list(units order.Units) string { return p.snapshot().List(units) }

func (p TicketPage) payment(id order.PaymentID) string {
	payment, _ := p.snapshot().Payment(id)
	if ref := []rune(payment.Reference); len(ref) > 4 {
		return ui.MethodText(payment.Method) + " ···· " + string(ref[len(ref)-4:])
	}
	return ui.MethodText(payment.Method)
}

func (p TicketPage) parcel(id order.ShipmentID) string {
	shipment, _ := p.snapshot().Shipment(id)
	return cmp.Or(strings.TrimSpace(strings.ToUpper(shipment.Carrier)+" "+shipment.Tracking), "parcel "+string(id))
}

// policyDay writes a date that a window is counted from, as the policy counts it.
func (p TicketPage) policyDay(t time.Time) string {
	if p.Policy == nil {
		return p.Frame.Day(t)
	}
	return p.Frame.DayIn(p.Policy.TimeZone.Location(), t)
}
