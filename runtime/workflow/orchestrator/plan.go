package orchestrator

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
)

// apply decides what a result leads to: a draft, a person, a wait, or an action.
func (one *investigation) apply(r *ticket.Record) error {
	result := one.result
	r.Changes.Trace, r.Changes.Ran = slices.Clone(result.Trace), true
	r.Audit(shop.TheRuntime, "run.finished", nil, string(result.StopReason))
	r.Become(ticket.Investigating, "", words.Plain(""))
	r.Summary = summarize(r, result)
	r.Memory.Trust = one.trust(r)
	r.Memory.Guessed = result.Proposal.Doubt != "" && len(one.evidence.Orders) > 1
	r.Priority = ticket.Normal
	r.Memory.Unshipped = nil
	if result.Drafted() {
		r.Memory.Unshipped = r.Unshipped(result.Quote)
	}
	err := one.plan(r)
	// If the agent went beyond what it may do, a person must see that, so new facts do not run the ticket again.
	r.Wakes = result.Priority == ticket.Normal && (r.Order != nil || result.Why != ticket.NotARefund)
	return err
}

func summarize(r *ticket.Record, result agent.Result) ticket.Summary {
	s := ticket.Summary{
		Reason:   result.Proposal.Request.Reason,
		Language: cmp.Or(result.Proposal.Language, r.Summary.Language),
	}
	if r.Order != nil {
		s.Customer = r.Order.Snapshot.Customer.Name
		s.Order = r.Order.Snapshot.Label()
		s.Currency = r.Order.Snapshot.Currency
	}
	if result.Drafted() {
		s.Amount, s.Due = result.Quote.Amount, result.Quote.Due
	}
	return s
}

func (one *investigation) plan(r *ticket.Record) error {
	result := one.result
	writer := one.evidence.Writer
	q := result.Quote
	facts := notice.Facts{Policy: one.evidence.Policy, Quote: q}
	asksStatus := result.Proposal.Intent == agent.RefundStatus && result.Why == ticket.NotARefund
	switch {
	case !r.Drafts() && otherRefundComesFirst(r, result):
		keepOnly(r, nil)
		r.Wait(ticket.ForOtherRefund)
		r.Memory.Seen = "" // so that it reruns even if the other refund changes nothing
	case (asksStatus || q.Cause == quote.AlreadyRefunded) && !r.Drafts() && len(r.Progress()) > 0:
		keepOnly(r, nil)
		return r.SendStatus(shop.TheRuntime, writer)
	case asksStatus:
		keepOnly(r, nil)
		r.Escalate(gate.Support, ticket.StatusAsked, "", ticket.Normal)
	case result.StopReason == agent.Escalated || result.StopReason == agent.Failed:
		keepOnly(r, nil)
		r.Escalate(gate.Support, result.Why, result.Detail.String(), result.Priority)
	case r.Drafts():
		keepOnly(r, nil)
		r.Become(ticket.Drafted, ticket.DraftOnly, words.Plain(result.Detail.String()))
	case result.StopReason == agent.Denied:
		return send(r, r.Routine(writer, notice.Denied, facts))
	case q.Waits(policy.ForIntercept):
		return intercept(r, q, one.evidence.Policy.Version)
	case q.Waits(policy.ForReturn):
		return awaitReturn(r, q, r.Routine(writer, notice.Return, facts))
	default:
		keepOnly(r, nil)
		r.Memory.WaitingSince, r.Memory.Reminded = time.Time{}, false
		q.Caution = one.caution
		if !q.Caution.IsZero() {
			q.Flags = append(slices.Clip(q.Flags), quote.ProviderDiffers)
		}
		return r.RequestRefund(q, one.evidence.Policy, writer)
	}
	return nil
}

// otherRefundComesFirst reports whether another ticket's money on this order must be settled before this one is quoted.
func otherRefundComesFirst(r *ticket.Record, result agent.Result) bool {
	return result.Quote.Cause == quote.RefundOwed || result.Drafted() && r.Order.Holder() != nil
}

// keepOnly drops the open actions that the new result does not need, and reports whether keep matched one.
// Stopping the goods goes on for as long as they have not shipped, whatever becomes of the money.
func keepOnly(r *ticket.Record, keep func(*ticket.Action) bool) bool {
	needed := func(a *ticket.Action) bool { return keep != nil && a.Approval.Open && a.Order == r.OrderID && keep(a) }
	r.Drop(shop.TheRuntime, func(a *ticket.Action) bool {
		stoppable := a.Kind == ticket.StopGoods && a.Order == r.OrderID &&
			r.Order.Merged().Unshipped().Covers(a.Steps[0].Lines)
		return !stoppable && !needed(a)
	})
	return r.Last(needed) != nil && r.Follow()
}

func send(r *ticket.Record, out ticket.Outgoing) error {
	if keepOnly(r, func(a *ticket.Action) bool { return a.Personal.Text == out.Text }) {
		return nil
	}
	return r.Send(shop.TheRuntime, out)
}

func intercept(r *ticket.Record, q quote.Quote, policy policy.Version) error {
	same := func(a *ticket.Action) bool {
		return a.Kind == ticket.Intercept && maps.Equal(a.Quote.Units(), q.Units())
	}
	kept := keepOnly(r, same)
	if kept {
		return nil
	}
	if r.Memory.InterceptFailed {
		r.Wait(ticket.ForDelivery)
		return nil
	}
	return r.RequestIntercept(q, policy)
}

func awaitReturn(r *ticket.Record, q quote.Quote, instructions ticket.Outgoing) error {
	returns := r.Order.Merged().Returns
	has := func(statuses ...order.ReturnStatus) bool {
		return slices.ContainsFunc(returns, func(back order.Return) bool {
			awaited := func(l quote.Line) bool { return l.Waits == policy.ForReturn && back.Lines[l.ID] > 0 }
			return slices.Contains(statuses, back.Status) && slices.ContainsFunc(q.Lines, awaited)
		})
	}
	told := r.Instructions()
	noneAccepted := len(r.Order.Merged().Unclaimed()) == 0
	switch {
	case has(order.ReturnRejected) && noneAccepted && !has(order.ReturnRequested, order.ReturnInTransit):
		keepOnly(r, nil)
		r.Escalate(gate.Support, ticket.ReturnRefused, "", ticket.Normal)
	case told != nil && told.Quote.Units().Covers(q.Units()), has(order.ReturnInTransit):
		keepOnly(r, nil)
		r.Wait(ticket.ForReturn)
	default:
		return send(r, instructions)
	}
	return nil
}
