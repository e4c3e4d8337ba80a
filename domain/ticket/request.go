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
func request(r *Record, by shop.UserID, args Args, text string) (*Action, error) {
	if r.Drafts() {
		return nil, fault.Conflict.Errorf("This ticket is only a draft: nothing is approved or sent for it.")
	}
	action := &Action{Args: args, Personal: Personal{Recipient: r.Ticket.From, Text: text, Language: r.Language()}}
	action.ID = NewID[ActionID]("act", r.Now)
	action.Tenant = r.Tenant.ID
	action.Ticket = r.Ticket.ID
	action.Trace = r.Run
	action.Approver = args.Kind.Spec().Approver
	action.Approval = Approval{
		Status: Pending, Open: true, Holds: args.Kind.Money(),
		RequestedAt: r.Now, ExpiresAt: r.Now.Add(Days(r.Tenant.Settings.WithDefaults().ApprovalDays)),
	}
	if args.Kind.Money() {
		if r.Order.Holder() != nil {
			return nil, fault.Conflict.Errorf("Another refund on this order must finish first.")
		}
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
	flag(r, action)
	capability := gate.SendMessage
	if len(args.Steps) > 0 {
		capability = action.Main().Capability
	}
	action.Gate = r.Tenant.Decide(gate.Request{Actor: gate.Runtime, Capability: capability})
	if err := action.seal(earlier); err != nil {
		return nil, err
	}
	r.Actions = append(r.Actions, action)
	audit(r, by, "approval.requested", action, string(action.Kind))
	r.Effects.Trace.Add(trace.Event{
		Span:   trace.Approval,
		Tool:   capability,
		Status: trace.Status(Pending),
		Reason: action.Gate.Reason,
	})
	follow(r)
	return action, nil
}

// requestIntercept asks support to approve stopping each parcel that a quote waits for.
func requestIntercept(r *Record, q quote.Quote, version policy.Version) error {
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
	_, err := request(r, shop.TheRuntime, args, "")
	return err
}

// requestRemedy asks for the approval of cancelling what has not shipped, of each tender, and of the notice.
func requestRemedy(r *Record, q quote.Quote, p *policy.Policy, writer notice.Writer) error {
	kind := KindOf(q.Remedy)
	args := Args{Kind: kind, Policy: p.Version, Quote: q, Steps: stepsOf(kind, r.Order.unshipped(q), q)}
	_, err := request(r, shop.TheRuntime, args, write(r, writer, kind.Spec().Tells, notice.Facts{Policy: p, Quote: q}))
	return err
}

// stepsOf lists the steps that cancel some units, and then pay a quote's tenders.
func stepsOf(kind Kind, cancelled order.Units, q quote.Quote) []StepArgs {
	var steps []StepArgs
	if len(cancelled) > 0 {
		steps = append(steps, StepArgs{Capability: gate.CancelLines, Lines: cancelled})
	}
	for _, tender := range q.Tenders {
		steps = append(steps, StepArgs{
			Capability: kind.Spec().Pays,
			Payment:    tender.Payment,
			Method:     tender.Method,
			Amount:     tender.Amount,
			Currency:   q.Currency,
		})
	}
	return steps
}
