package ticket_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

// state is what a test sees of a ticket. due is how long after the last event the sweep looks at it.
type state struct {
	status ticket.Status
	why    ticket.Why
	turn   gate.Role
	wakes  bool
	due    time.Duration
	job    ticket.Job
}

func stateOf(r *ticket.Record) state {
	s := state{status: r.Status, why: r.Why, turn: r.Turn(), wakes: r.RerunsOnNews(), job: r.Effects.Job}
	if !r.DueAt.IsZero() {
		s.due = r.DueAt.Sub(r.Now)
	}
	return s
}

func then(before []happening, next ...happening) []happening { return slices.Concat(before, next) }

func connect(w *world, r *ticket.Record) ticket.Event {
	w.connected = true
	return stepsDue(w, r)
}

func TestEachEventLeadsToItsState(t *testing.T) {
	const day = 24 * time.Hour
	var (
		scarf    = order.Units{"2": 1}
		broken   = quote.Request{Reason: policy.Damaged, Lines: scarf}
		unwanted = quote.Request{Reason: policy.ChangedMind, Lines: order.Units{"1": 2}}
		question = just(ticket.PersonWrote{By: sam.ID, Kind: notice.Question, Text: "Which one?"})

		toApprove = []happening{ran}
		toPay     = then(toApprove, approved, stepsDue)
		refunded  = then(toPay, claimed, paidBy(order.RouteShop), stepsDue, taskDone, stepsDue)
		sent      = then(toApprove, approved, connect)
		// told has sent the run's notice, or done its one task, by hand.
		told = then(toApprove, approved, stepsDue, taskDone, stepsDue)
		ask  = []happening{question, stepsDue, taskDone, stepsDue}

		queued = state{status: ticket.Investigating, due: ticket.Lease, job: ticket.Investigate}
	)
	with := func(role gate.Role, why ticket.Why) state {
		return state{status: ticket.NeedsPerson, why: why, turn: role}
	}
	waking := func(s state) state { s.wakes = true; return s }
	waiting := func(why ticket.Why, due time.Duration) state {
		return state{status: ticket.Waiting, why: why, wakes: true, due: due}
	}
	toDecide := func(role gate.Role) state {
		return state{status: ticket.AwaitingApproval, why: ticket.ForApproval, turn: role, wakes: true, due: 7 * day}
	}
	done := func(why ticket.Why) state { return state{status: ticket.Done, why: why} }

	for name, c := range map[string]struct {
		order   string
		request quote.Request
		events  []happening
		want    state
	}{
		"a lost run is asked for again": {delivered, broken, []happening{whenDue}, state{status: ticket.New, due: ticket.Lease, job: ticket.Investigate}},
		"a refund waits for finance":    {delivered, broken, toApprove, toDecide(gate.Finance)},
		"a denial waits for support":    {delivered, quote.Request{Reason: policy.MissingItem}, toApprove, toDecide(gate.Support)},
		"a denial that is sent closes":  {delivered, quote.Request{Reason: policy.MissingItem}, told, done(ticket.Denied)},
		"an unclear request may be cleared up by a fact": {delivered, broken, []happening{escalated(ticket.Unclear)},
			waking(with(gate.Support, ticket.Unclear))},
		"a run beyond its authority waits for a person": {delivered, broken,
			[]happening{escalated(ticket.Why(gate.CannotIssueRefund)), imported(order.ReturnReceived, scarf)},
			with(gate.Support, ticket.Why(gate.CannotIssueRefund))},

		"an approval queues its steps": {delivered, broken, then(toApprove, approved),
			state{status: ticket.Executing, due: ticket.Lease, job: ticket.Execute}},
		"an approval expires":       {delivered, broken, then(toApprove, whenDue), with(gate.Support, ticket.ApprovalExpired)},
		"finance passes it on":      {delivered, broken, then(toApprove, decides(ticket.PassToLead, "")), with(gate.Lead, ticket.SentToLead)},
		"finance wants changes":     {delivered, broken, then(toApprove, decides(ticket.RequestChanges, "")), with(gate.Support, ticket.ChangesAsked)},
		"news voids an approval":    {delivered, broken, then(toApprove, imported(order.ReturnReceived, scarf)), queued},
		"news that changes nothing": {delivered, broken, then(toApprove, just(ticket.NewsCame{})), toDecide(gate.Finance)},
		"news does not overrule finance": {delivered, broken, then(toApprove, decides(ticket.Deny, "No."), imported(order.ReturnReceived, scarf)),
			state{status: ticket.AwaitingApproval, why: ticket.ForApproval, turn: gate.Support, due: 7 * day}},

		"with no connector finance pays": {delivered, broken, toPay, state{status: ticket.Executing, why: ticket.ForTask, turn: gate.Finance}},
		"a paid refund closes":           {delivered, broken, refunded, done(ticket.Refunded)},
		"a payment is stopped":           {delivered, broken, then(toPay, just(ticket.StopAsked{By: sam.ID})), with(gate.Support, ticket.PaymentStopped)},
		"a payment is given up":          {delivered, broken, then(toPay, givenUp), with(gate.Support, ticket.StepGivenUp)},
		"a reply pauses a payment": {delivered, broken, then(toApprove, approved, replied, stepsDue),
			state{status: ticket.Executing, why: ticket.Paused, turn: gate.Support, due: 5 * time.Minute}},
		"a reply reopens": {delivered, broken, then(refunded, replied), with(gate.Support, ticket.CustomerReplied)},
		"a late failure reopens, with a correction to approve": {delivered, broken, then(refunded, failed),
			state{status: ticket.NeedsPerson, why: ticket.RefundFailed, turn: gate.Support, due: 7 * day}},

		"a call is asked about after its lease": {delivered, broken, sent, state{status: ticket.Executing, due: ticket.Lease}},
		"a call with no answer is repeated": {delivered, broken, then(sent, answered(ticket.CallUnanswered), stepsDue),
			state{status: ticket.Executing, why: ticket.ForProvider, due: 2 * time.Second}},
		"a call that cannot be repeated is finance's": {delivered, broken, then(sent, answered(ticket.CallUnsafe), stepsDue),
			with(gate.Finance, ticket.OutcomeUnknown)},
		"a late answer makes a task's ticket due again": {delivered, broken,
			then(toApprove, question, connect, func(w *world, r *ticket.Record) ticket.Event {
				w.connected = false
				return whenDue(w, r)
			}, stepsDue, answered(ticket.CallSucceeded)),
			state{status: ticket.Executing, why: ticket.ForTask, due: ticket.Lease}},
		"a refused call is owed": {delivered, broken, then(sent, answered(ticket.CallFailed), stepsDue), with(gate.Finance, ticket.RefundFailed)},
		"an order that cannot be read holds its payment": {delivered, broken,
			then(toApprove, approved, func(w *world, r *ticket.Record) ticket.Event {
				w.unreadable = errors.New("timeout")
				return connect(w, r)
			}), state{status: ticket.Executing, why: ticket.ForProvider, due: time.Minute}},

		"a return is awaited until its reminder": {delivered, unwanted, told, waiting(ticket.ForReturn, 10*day)},
		"after the reminder, until it closes": {delivered, unwanted, then(told, whenDue, approved, stepsDue, taskDone, stepsDue),
			waiting(ticket.ForReturn, 20*day)},
		"a return that never comes closes": {delivered, unwanted, then(told, whenDue, approved, stepsDue, taskDone, stepsDue, whenDue),
			done(ticket.NeverReturned)},
		"a return runs the ticket again": {delivered, unwanted, then(told, imported(order.ReturnReceived, unwanted.Lines)), queued},
		"part of a return goes to support": {delivered, unwanted, then(told, imported(order.ReturnReceived, lamp), ran),
			waking(with(gate.Support, ticket.PartReturned))},
		"a count of a part is refunded":              {delivered, unwanted, then(told, counted(order.Returned{Received: lamp}, false), ran), toDecide(gate.Finance)},
		"a question does not end the wait for goods": {delivered, unwanted, then(told, ask...), waiting(ticket.ForAnswer, 30*day)},
		"a return after an unanswered question is not forgotten": {delivered, unwanted,
			then(then(told, ask...), whenDue, imported(order.ReturnReceived, unwanted.Lines)), queued},
		"a return after a person closed the ticket reopens it": {delivered, unwanted,
			then(told, just(ticket.Closed{By: sam.ID, Why: ticket.Withdrawn}), imported(order.ReturnReceived, lamp)),
			with(gate.Support, ticket.GoodsCameBack)},
		"any other question waits only for its answer": {delivered, broken, then(toApprove, ask...),
			state{status: ticket.Waiting, why: ticket.ForAnswer, due: 30 * day}},

		"a stopped parcel runs the ticket again": {inTransit, unwanted, told, queued},
		"a parcel that was not stopped is awaited": {inTransit, unwanted, then(toApprove, approved, stepsDue, givenUp, stepsDue, ran),
			waiting(ticket.ForDelivery, 30*day)},
		"a parcel with no news goes to support": {inTransit, unwanted, then(toApprove, approved, stepsDue, givenUp, stepsDue, ran, whenDue),
			waking(with(gate.Support, ticket.ParcelSilent))},
		"goods that are stopped after finance said no go to support": {unshipped, unwanted,
			then(toApprove, just(ticket.GoodsStopAsked{By: sam.ID}), stepsDue, decides(ticket.Deny, ""), taskDone, stepsDue),
			with(gate.Support, ticket.GoodsStopped)},
		"a released payment closes": {unpaid, quote.Request{Reason: policy.ChangedMind},
			then(toApprove, just(ticket.VoidProposed{By: sam.ID}), approved, stepsDue, taskDone, stepsDue, claimed, paidBy(""), stepsDue, taskDone, stepsDue),
			done(ticket.PaymentVoided)},
	} {
		w := newWorld(t, c.order, c.request)
		for i, happens := range c.events {
			if event, err := w.try(0, happens); err != nil {
				t.Fatalf("%s: event %d, %T: %v", name, i, event, err)
			}
		}
		if got := stateOf(w.tickets[0]); got != c.want {
			t.Errorf("%s:\n got %+v\nwant %+v", name, got, c.want)
		}
	}
}

func TestATicketBehindAnotherRefundGoesOnEvenIfItsNewsIsMissed(t *testing.T) {
	w := newWorld(t, delivered, quote.Request{Reason: policy.Damaged, Lines: lamp}, quote.Request{Reason: policy.Damaged, Lines: lamp})
	step := func(i int, happens happening, want ticket.Status) {
		t.Helper()
		if _, err := w.try(i, happens); err != nil || w.tickets[i].Status != want {
			t.Fatalf("got %s and %v, want %s", w.tickets[i].Status, err, want)
		}
	}
	step(0, ran, ticket.AwaitingApproval)
	step(1, ran, ticket.Waiting)
	step(1, whenDue, ticket.Waiting)
	step(0, decides(ticket.Deny, ""), ticket.NeedsPerson)
	step(1, whenDue, ticket.Investigating)
}

func TestOnlyAnAsideLeavesFormsFreshAndASnoozeInPlace(t *testing.T) {
	for _, c := range []struct {
		event ticket.Event
		aside bool
	}{
		{ticket.NoteAdded{By: sam.ID, Text: "Called her."}, true},
		{ticket.Assigned{By: sam.ID, To: sam.ID}, true},
		{ticket.ReplyCame{Reply: ticket.Ticket{Automatic: true}}, true},
		{ticket.ReplyCame{}, false},
		{ticket.RerunAsked{By: sam.ID}, false},
	} {
		w := newWorld(t, delivered, quote.Request{})
		_, _ = w.try(0, escalated(ticket.Unclear))
		revision := w.tickets[0].Revision
		_, _ = w.try(0, just(ticket.Snoozed{By: sam, Until: w.now.Add(time.Hour)}))
		_, err := w.try(0, just(c.event))
		if r := w.tickets[0]; err != nil || r.Snoozed() != c.aside || (r.Revision == revision) != c.aside {
			t.Errorf("%+v: %v; snoozed is %t, and the revision went from %d to %d", c.event, err, r.Snoozed(), revision, r.Revision)
		}
	}
}
