package ticket

import (
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/trace"
)

// request seals an action and asks for its approval. It is the only way that an action comes to be.
func (r *Record) request(by shop.UserID, args Args, text string) (*Action, error) {
	if r.Drafts() {
		return nil, fault.Conflict.Errorf("This ticket is only a draft: nothing is approved or sent for it.")
	}
	action := &Action{Args: args, Personal: Personal{Recipient: r.Ticket.From, Text: text, Language: r.Language()}}
	action.ID = NewID[ActionID]("act", r.Now)
	action.Tenant = r.Tenant.ID
	action.Ticket = r.Ticket.ID
	action.Trace = r.Run
	action.Approver = gate.Support
	action.Approval = Approval{
		Status: Pending, Open: true, Holds: args.Kind.Money(),
		RequestedAt: r.Now, ExpiresAt: r.Now.Add(Days(r.Tenant.Settings.WithDefaults().ApprovalDays)),
	}
	if args.Kind.Money() {
		if r.Order.Holder() != nil {
			return nil, fault.Conflict.Errorf("Another refund on this order must finish first.")
		}
		action.Approver = gate.Finance
		action.Reported = r.Order.Reported()
		action.Payments = r.Order.Snapshot.PaymentAmounts()
	}
	var earlier []*Action
	if r.Order != nil {
		earlier = r.Order.Actions
		action.Order = r.OrderID
		// Some shops use the mail address as the customer's id. It is left out, because it must stay erasable.
		if !strings.Contains(r.Order.Snapshot.Customer.ID, "@") {
			action.Customer = r.Order.Snapshot.Customer.ID
		}
		if args.Kind != Message {
			action.Facts = r.Order.Merged().Statement()
			action.Digest = action.Facts.Digest()
		}
		r.Order.Actions = append(r.Order.Actions, action)
	}
	r.flag(action)
	capability := gate.SendMessage
	if len(args.Steps) > 0 {
		capability = action.Main().Capability
	}
	action.Gate = r.Tenant.Decide(gate.Request{Actor: gate.Runtime, Capability: capability})
	if err := action.seal(earlier); err != nil {
		return nil, err
	}
	r.Actions = append(r.Actions, action)
	r.Audit(by, "approval.requested", action, string(action.Kind))
	r.Changes.Trace.Add(trace.Event{
		Span:   trace.Approval,
		Tool:   capability,
		Status: trace.Status(Pending),
		Reason: action.Gate.Reason,
	})
	r.Follow()
	return action, nil
}

// Unshipped counts the units of a quote that could still leave the warehouse.
func (r *Record) Unshipped(q quote.Quote) order.Units {
	units, unshipped := order.Units{}, r.Order.Merged().Unshipped()
	bought := r.Order.Snapshot.Everything()
	for _, line := range q.Lines {
		n := line.Units
		if line.State == policy.StateDelivered {
			n -= bought[line.ID] - unshipped[line.ID] // of a split line, the delivered units are meant first
		}
		n = min(n, unshipped[line.ID])
		if n > 0 {
			units[line.ID] = n
		}
	}
	return units
}

// RequestRefund asks finance to approve cancelling what has not shipped, each tender, and the notice.
func (r *Record) RequestRefund(q quote.Quote, policy *policy.Policy, writer notice.Writer) error {
	args := Args{Kind: Refund, Policy: policy.Version, Quote: q}
	if units := r.Unshipped(q); len(units) > 0 {
		args.Steps = append(args.Steps, StepArgs{Capability: gate.CancelLines, Lines: units})
	}
	for _, tender := range q.Tenders {
		args.Steps = append(args.Steps, StepArgs{
			Capability: gate.IssueRefund,
			Payment:    tender.Payment,
			Method:     tender.Method,
			Amount:     tender.Amount,
			Currency:   q.Currency,
		})
	}
	_, err := r.request(shop.TheRuntime, args, r.Write(writer, notice.Refunded, notice.Facts{Policy: policy, Quote: q}))
	return err
}

// Voidable refuses unless the whole order can be cancelled with none of its money captured.
func (r *Record) Voidable() error {
	if r.Order == nil {
		return fault.Conflict.Errorf("The ticket has no order yet.")
	}
	o := r.Order.Merged()
	anyPayment := func(status order.PaymentStatus) bool {
		return slices.ContainsFunc(o.Payments, func(p order.Payment) bool { return p.Status == status })
	}
	switch {
	case len(o.Shipments) > 0:
		return fault.Conflict.Errorf("Part of the order has shipped, so its payment must be captured, not released.")
	case !anyPayment(order.Authorized), anyPayment(order.Captured), anyPayment(order.Disputed):
		return fault.Conflict.Errorf("Only an order whose payments are all uncaptured can be voided.")
	}
	return nil
}

// RequestVoid asks finance to approve cancelling the whole order and releasing its payments.
func (r *Record) RequestVoid(by shop.UserID, writer notice.Writer) error {
	if err := r.Voidable(); err != nil {
		return err
	}
	o := r.Order.Merged()
	args := Args{Kind: Void, Quote: quote.Quote{Outcome: policy.Grant, Currency: o.Currency}}
	args.Steps = []StepArgs{{Capability: gate.CancelLines, Lines: o.Everything()}}
	for _, p := range o.Payments {
		if p.Status == order.Authorized {
			args.Quote.Amount += p.Amount
			tender := order.Tender{Payment: p.ID, Method: p.Method, Amount: p.Amount}
			args.Quote.Tenders = append(args.Quote.Tenders, tender)
			args.Steps = append(args.Steps, StepArgs{
				Capability: gate.VoidPayment,
				Payment:    p.ID,
				Method:     p.Method,
				Amount:     p.Amount,
				Currency:   o.Currency,
			})
		}
	}
	r.Touch(by)
	r.Summary.Amount = args.Quote.Amount
	r.Summary.Currency = o.Currency
	r.Wakes = true
	_, err := r.request(by, args, r.Write(writer, notice.Voided, notice.Facts{Quote: args.Quote}))
	return err
}

// RequestIntercept asks support to approve stopping each parcel that a quote waits for.
func (r *Record) RequestIntercept(q quote.Quote, version policy.Version) error {
	args := Args{Kind: Intercept, Policy: version, Quote: q}
	order := r.Order.Merged()
	for _, line := range q.Lines {
		for _, shipment := range order.ToIntercept(line.ID) {
			listed := slices.ContainsFunc(args.Steps, func(s StepArgs) bool { return s.Shipment == shipment.ID })
			if line.Waits == policy.ForIntercept && !listed {
				step := StepArgs{Capability: gate.Intercept, Shipment: shipment.ID, Lines: shipment.Lines}
				args.Steps = append(args.Steps, step)
			}
		}
	}
	_, err := r.request(shop.TheRuntime, args, "")
	return err
}

// Stoppable is the units that support could cancel now, ahead of finance.
func (r *Record) Stoppable() order.Units {
	units := r.Memory.Unshipped
	if !r.Wakes || r.Drafts() || r.Status == Done || len(units) == 0 || r.Order.Cancelled(r.Ticket.ID, units) ||
		r.Last(func(a *Action) bool { return a.Kind == StopGoods && a.Approval.Open }) != nil {
		return nil
	}
	return units
}

// StopGoods cancels the unshipped lines of a draft ahead of its money, on support's own approval.
func (r *Record) StopGoods(by shop.UserID) error {
	if r.Outdated() {
		return fault.Conflict.Errorf("A new policy was just published, " +
			"and this ticket is about to be investigated again. Try again in a moment.")
	}
	units := r.Stoppable()
	if len(units) == 0 {
		return fault.Conflict.Errorf("There are no goods to stop: " +
			"they have left or are stopped, or the ticket is only a draft.")
	}
	steps := []StepArgs{{Capability: gate.CancelLines, Lines: units}}
	action, err := r.request(by, Args{Kind: StopGoods, Policy: r.Memory.SeenPolicy, Steps: steps}, "")
	if err == nil {
		r.approve(action, by)
	}
	return err
}
