package agent

import (
	"cmp"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/trace"
	"github.com/refundry/refundry/domain/words"
)

// open passes the gate for a read of one order.
func (t Tools) open(capability gate.Capability, name string) (order.Order, error) {
	c, found := t.run.find(name)
	request := gate.Request{
		Capability:    capability,
		OtherTenant:   found && c.Tenant != t.run.Tenant,
		OtherCustomer: found && !c.Senders,
	}
	if err := t.ask(request); err != nil {
		return order.Order{}, err
	}
	if !found {
		return order.Order{}, &Denial{ticket.OrderNotFound, words.Of("agent.order_not_found", nil)}
	}
	return c.Order, nil
}

// Orders is orders.lookup_order for everything that may be read.
func (t Tools) Orders() ([]order.Order, error) {
	began := time.Now()
	if err := t.Use(gate.LookupOrder); err != nil {
		return nil, err
	}
	var orders []order.Order
	for _, c := range t.run.Orders {
		if t.run.mayRead(c) {
			orders = append(orders, c.Order)
		}
	}
	t.done(gate.LookupOrder, began, "")
	return orders, nil
}

// Order is orders.lookup_order for one id or number.
func (t Tools) Order(name string) (order.Order, error) {
	began := time.Now()
	order, err := t.open(gate.LookupOrder, name)
	if err == nil {
		t.done(gate.LookupOrder, began, "")
	}
	return order, err
}

// Payments is payments.get_summary.
func (t Tools) Payments(id order.ID) (order.Balance, error) {
	began := time.Now()
	o, err := t.open(gate.PaymentSummary, string(id))
	if err != nil {
		return order.Balance{}, err
	}
	defer t.done(gate.PaymentSummary, began, "")
	return o.Balance(), nil
}

// Policy is refund_policy.retrieve.
func (t Tools) Policy() (*policy.Policy, error) {
	began := time.Now()
	if err := t.Use(gate.RetrievePolicy); err != nil {
		return nil, err
	}
	if err := t.run.needPolicy(); err != nil {
		return nil, err
	}
	t.done(gate.RetrievePolicy, began, t.run.Policy.Version)
	return t.run.Policy, nil
}

func (r *run) needPolicy() error {
	if r.Policy == nil {
		return &Denial{ticket.NoPolicy, words.Of("agent.no_policy", nil)}
	}
	return nil
}

// Quote is refunds.quote: the amount that the policy gives for a request.
func (t Tools) Quote(id order.ID, request quote.Request) (quote.Quote, error) {
	return t.quote(gate.QuoteRefund, id, request)
}

// CheckWindow is refund_policy.check_window: each requested line's clause, and the day on which it was asked for.
func (t Tools) CheckWindow(id order.ID, request quote.Request) ([]quote.Line, error) {
	quote, err := t.quote(gate.CheckWindow, id, request)
	return append(quote.Lines, quote.Denied...), err
}

func (t Tools) quote(capability gate.Capability, id order.ID, request quote.Request) (quote.Quote, error) {
	began := time.Now()
	order, err := t.open(capability, string(id))
	if err != nil {
		return quote.Quote{}, err
	}
	if err := t.run.needPolicy(); err != nil {
		return quote.Quote{}, err
	}
	claim := quote.Claim{
		Request:  request,
		Ticket:   string(t.run.Ticket.ID),
		At:       t.run.Ticket.ReceivedAt,
		Now:      t.run.Now,
		ByPerson: t.run.Edit != nil,
		HasPhoto: t.run.HasPhoto || ticket.AnyPicture(t.run.Ticket.Attachments),
		Scanned:  t.run.Scanned,
		Gift:     t.run.Gift == order.ID,
	}
	if edit := t.run.Edit; edit != nil && edit.Exception != nil {
		claim.Exception = *edit.Exception
	}
	defer t.done(capability, began, "")
	return quote.For(t.run.Policy, order, claim), nil
}

// Draft completes a reading into a proposal: it reads the evidence, quotes, cites, and writes the notice.
func (t Tools) Draft(reading Reading) (Proposal, error) {
	p := Proposal{Reading: reading}
	order, err := t.Order(string(reading.Order))
	if err != nil {
		return p, err
	}
	p.Order = order.ID
	p.Language = cmp.Or(t.run.Ticket.Language, p.Language, t.run.Language).Known()
	if _, err := t.Payments(order.ID); err != nil {
		return p, err
	}
	rules, err := t.Policy()
	if err != nil {
		return p, err
	}
	quote, err := t.Quote(order.ID, reading.Request)
	if err != nil {
		return p, err
	}
	p.Outcome = quote.Outcome
	p.Amount = quote.Amount
	p.Policy = rules.Version
	p.Clauses = quote.Clauses
	if quote.Outcome != policy.Escalate {
		p.Notice = t.run.notice(p.Language, order, quote)
	}
	return p, nil
}

func (r *run) notice(language notice.Language, order order.Order, quote quote.Quote) string {
	return r.Writer.Draft(notice.Facts{
		Language: language, Order: order, Policy: r.Policy, Quote: quote, Gift: r.Gift == order.ID,
	})
}

// Skill is the guidance that comes with the policy, and passes the gate as the policy does.
func (t Tools) Skill() (string, error) {
	if _, err := t.Policy(); err != nil {
		return "", err
	}
	return t.run.Skill, nil
}

func (t Tools) done(capability gate.Capability, began time.Time, policy policy.Version) {
	t.Record(trace.Event{
		Span:          trace.Tool,
		Tool:          capability,
		Status:        trace.Succeeded,
		PolicyVersion: string(policy),
		Took:          time.Since(began),
	})
}
