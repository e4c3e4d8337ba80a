package order_test

import (
	"fmt"
	"slices"
	"time"

	"pgregory.net/rapid"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// known is a movement that the desk knows of at first hand, under the id that the desk gave it.
type known struct {
	*movement
	as   order.RefundID
	step *ticket.Step // nil if a person entered it
	// placed is set if the desk was told its payment, under the ids of that time.
	placed bool
}

// task is a refund of ours that waits for a person.
type task struct {
	action  *ticket.Action
	parts   []movement
	stepOf  map[tender]int
	claimed bool
}

// trial is a desk with one order in a world. Each exported method is something that may happen next.
type trial struct {
	world
	ticket.Order
	known     []known
	explained []*movement
	// exports have left the shop, and imported have reached the desk.
	exports, imported []report
	// shop and card are the newest report that the desk has had from the shop, and from the card's provider.
	shop, card report
	// seen is each way in which the desk has seen the shop: in an import, or through a person's eyes.
	seen []report
	task *task
	// next is the source that the shop may change to.
	next *source
}

func pick[T any](t *rapid.T, label string, from ...T) T {
	return from[rapid.IntRange(0, len(from)-1).Draw(t, label)]
}

// Few amounts and purposes, so that refunds often look alike.
func anyAmount(t *rapid.T) money.Amount { return pick[money.Amount](t, "amount", 1000, 2000, 3000) }

func anyPurpose(t *rapid.T) order.Purpose {
	return pick(t, "purpose", lamp, scarf, order.Purpose{Goodwill: true})
}

func (d *trial) anyTender(t *rapid.T) tender {
	return pick(t, "tender", []tender{card, gift}[:len(d.captured)]...)
}

func (d *trial) firstHand(m *movement) bool {
	return slices.ContainsFunc(d.known, func(k known) bool { return k.movement == m })
}

func (d *trial) busy() bool {
	return slices.ContainsFunc(d.Actions, func(a *ticket.Action) bool { return a.PaymentStatus() != ticket.Succeeded })
}

// room is what a tender can still bear, once whatever is owed on it has been paid.
func (d *trial) room(of tender) money.Amount {
	room := d.left(of)
	for _, k := range d.known {
		if k.tender == of && k.status == order.Failed {
			room -= k.amount
		}
	}
	if d.task != nil {
		for _, part := range d.task.parts {
			if part.tender == of {
				room -= part.amount
			}
		}
	}
	return room
}

// RefundElsewhere is a refund that the desk is not told of. One that falls between a claim and its payment is
// imported before that payment is recorded. Otherwise the payer, who has the order open in the shop, would see it.
func (d *trial) RefundElsewhere(t *rapid.T) {
	m := movement{tender: d.anyTender(t), amount: anyAmount(t), purpose: anyPurpose(t)}
	m.status = pick(t, "status", order.Succeeded, order.Pending)
	m.anyRoute(t)
	if m.amount > d.room(m.tender) {
		return
	}
	d.move(m)
	if d.task != nil && d.task.claimed {
		d.Sync(t)
	}
}

// Refund asks for one of ours, and sends it or leaves it to a person.
func (d *trial) Refund(t *rapid.T) {
	amounts := map[tender]money.Amount{d.anyTender(t): anyAmount(t), d.anyTender(t): anyAmount(t)}
	if d.busy() || amounts[card] > d.room(card) || amounts[gift] > 0 && amounts[gift] > d.room(gift) {
		return
	}
	purpose := anyPurpose(t)
	a := d.request(purpose)
	d.task = &task{action: a, stepOf: map[tender]int{}}
	for _, of := range []tender{gift, card} {
		if amounts[of] == 0 {
			continue
		}
		if !d.source.OneTotal || len(a.Steps) == 0 {
			key := fmt.Sprint(a.ID, "_", of)
			a.Steps = append(a.Steps, ticket.StepArgs{Capability: gate.IssueRefund, Key: key, Payment: d.source.Payments[of]})
			a.Progress = append(a.Progress, ticket.Step{State: ticket.Task, Via: ticket.ByHand, StartedAt: d.tick()})
		}
		d.task.stepOf[of] = len(a.Steps) - 1
		a.Steps[len(a.Steps)-1].Amount += amounts[of]
		part := movement{refund: string(a.ID), tender: of, amount: amounts[of], status: order.Succeeded, purpose: purpose}
		d.task.parts = append(d.task.parts, part)
	}
	if (!d.source.OneTotal || len(d.captured) == 1) && pick(t, "by connector", true, false) {
		d.send(t)
	}
}

func (d *trial) request(purpose order.Purpose) *ticket.Action {
	a := &ticket.Action{Args: ticket.Args{
		ID: ticket.ActionID(fmt.Sprint("act_", len(d.Actions))), Kind: ticket.Refund, Ticket: "T",
		Reported: d.Reported(), Payments: d.Snapshot.PaymentAmounts(),
	}}
	for line := range purpose.Lines {
		a.Quote.Lines = []quote.Line{{ID: line, Units: 1}}
	}
	if purpose.Goodwill {
		a.Quote.Goodwill = 1
	}
	d.Actions = append(d.Actions, a)
	return a
}

// send has a connector pay what it can: the store's pays every tender, and any other only the card.
func (d *trial) send(t *rapid.T) {
	var left []movement
	for _, m := range d.task.parts {
		if m.tender == gift && !d.source.Store {
			left = append(left, m)
			continue
		}
		m.tag = m.refund
		m.status = pick(t, "status", order.Succeeded, order.Pending)
		m.route = order.RouteProvider
		m.atShop = d.source.Store || pick(t, "mirrored", true, false)
		via := ticket.Via("gateway")
		if d.source.Store {
			m.route = order.RouteShop
			via = "store"
		}
		step := d.record(m, true)
		step.State = ticket.StepState(m.status)
		step.Via = via
		step.Route = m.route
		step.Attempts = 1
	}
	d.task.parts = left
	if len(left) == 0 {
		d.task = nil
	}
}

// record moves a part of the task, and notes that on its step. The step has the true reference if that is kept.
func (d *trial) record(part movement, keepsReference bool) *ticket.Step {
	n := d.task.stepOf[part.tender]
	m, step := d.move(part), &d.task.action.Progress[n]
	step.State = ticket.Succeeded
	step.FinishedAt = d.tick()
	step.Reference = "receipt_" + string(m.id)
	if keepsReference && m.route == order.RouteShop {
		step.Reference = string(d.source.rowID(m))
	} else if keepsReference {
		step.Reference = string(m.id)
	}
	as := order.RefundID(d.task.action.Steps[n].Key)
	d.known = append(d.known, known{movement: m, as: as, step: step, placed: !d.source.OneTotal})
	return step
}

// Claim is granted as the desk grants it: if the shop shows the total that is expected.
func (d *trial) Claim(*rapid.T) {
	if d.task != nil && d.shopTotal() == d.Settled() {
		d.task.claimed = true
	}
}

// Pay has a person pay the task by any route, whether or not they were allowed to claim it.
func (d *trial) Pay(t *rapid.T) {
	if d.task == nil {
		return
	}
	by := d.task.parts[0]
	by.anyRoute(t)
	said := anyWordFor(t, by.route, d.task.claimed)
	typed := pick(t, "its id is typed", true, false)
	for _, m := range d.task.parts {
		m.route, m.atShop = by.route, by.atShop
		d.record(m, typed).Route = said
		d.NoteEarly(d.task.action, d.task.stepOf[m.tender])
	}
	d.task = nil
}

// anyWordFor is what the desk may have on record of a true route. Only someone who has found
// no other new refund in the shop may say that it was paid there.
func anyWordFor(t *rapid.T, route order.Route, looked bool) order.Route {
	if route == order.RouteShop && !looked {
		route = order.RouteUnknown
	}
	return pick(t, "route on record", route, route, order.RouteUnknown, order.RouteUnrecorded)
}

// Settle pays what waits for a person, confirms what is pending, and repays by hand what has failed.
func (d *trial) Settle(t *rapid.T) {
	d.Claim(t)
	d.Pay(t)
	for _, m := range d.live(func(*movement) bool { return true }) {
		m.status = order.Succeeded
	}
	for i, k := range d.known {
		if k.step == nil || k.step.State == ticket.Succeeded {
			continue
		}
		if k.status == order.Failed {
			d.known[i].movement = d.repay(t, k)
		}
		k.step.State = ticket.Succeeded
		k.step.FinishedAt = d.tick()
	}
}

func (d *trial) repay(t *rapid.T, k known) *movement {
	again := movement{refund: k.refund, tender: k.tender, amount: k.amount, status: order.Succeeded, purpose: k.purpose}
	again.anyRoute(t)
	k.step.Route = anyWordFor(t, again.route, d.shopTotal() == d.Settled())
	m := d.move(again)
	k.step.Via = ticket.ByHand
	k.step.Reference = "receipt_" + string(m.id)
	for _, a := range d.Actions {
		if n := slices.IndexFunc(a.Steps, func(s ticket.StepArgs) bool { return s.Key == string(k.as) }); n >= 0 {
			d.NoteEarly(a, n)
		}
	}
	return m
}

// Fail fails a refund that a connector sent, or one made elsewhere that no person here has vouched for.
func (d *trial) Fail(t *rapid.T) {
	can := d.live(func(m *movement) bool { return m.tag != "" || !d.firstHand(m) && !slices.Contains(d.explained, m) })
	if len(can) == 0 || pick(t, "spared", true, false) {
		return
	}
	m := pick(t, "fails", can...)
	m.status = order.Failed
	for _, k := range d.known {
		if k.movement == m {
			k.step.State, k.step.FinishedAt = ticket.Failed, time.Time{}
		}
	}
}

// Enter records a refund made elsewhere that nobody has reported yet.
func (d *trial) Enter(t *rapid.T) {
	news := d.live(func(m *movement) bool { return !d.told(m) })
	if len(news) == 0 {
		return
	}
	m := pick(t, "entered", news...)
	said := anyWordFor(t, m.route, d.shopTotal() == d.Settled()+m.amount)
	if pick(t, "listed after a restore", false, true) {
		d.recall(t, m, said)
		return
	}
	to := d.source.Payments[m.tender]
	paid := order.Paid{Route: said, At: d.tick(), Before: d.Reported(), Of: d.Snapshot.PaymentAmounts()[to]}
	paid.Refund = with(row("entered_"+m.id, to, m.amount), "", m.purpose)
	d.Order.Enter("person", d.tick(), order.Typed{Refund: &paid})
	d.known = append(d.known, known{movement: m, as: paid.ID, placed: !d.source.OneTotal})
}

func (d *trial) recall(t *rapid.T, m *movement, route order.Route) {
	reference := pick[order.RefundID](t, "reference", "", "receipt_") + m.id
	missed := ticket.Missed{Currency: "USD", Amount: m.amount, Reference: reference, Route: route}
	had := len(d.Facts.Refunds)
	if _, err := d.RecordMissed(missed, shop.Restore{At: d.now}, d.tick()); err != nil {
		t.Fatal(err)
	}
	for _, paid := range d.Facts.Refunds[had:] {
		d.known = append(d.known, known{movement: m, as: paid.ID})
	}
}

// told reports whether the desk has had word of a movement.
func (d *trial) told(m *movement) bool {
	return d.firstHand(m) || d.shop.has(m) || d.card.has(m)
}

func (d *trial) Export(*rapid.T) { d.exports = append(d.exports, d.export()) }

// Import takes any export that has left the shop, however old, and however often it came before.
func (d *trial) Import(t *rapid.T) {
	d.take(d.exports[len(d.exports)-1-rapid.IntRange(0, len(d.exports)-1).Draw(t, "age")])
}

func (d *trial) Sync(t *rapid.T) {
	d.Export(t)
	d.take(d.exports[len(d.exports)-1])
}

func (d *trial) take(r report) {
	d.Snapshot = order.Reimport(d.Snapshot, r.order)
	d.imported = append(d.imported, r)
	d.seen = append(d.seen, r)
	if r.at.After(d.shop.at) {
		d.shop = r
	}
}

func (d *trial) ReadProvider(*rapid.T) {
	if !d.provider {
		return
	}
	d.card = d.read()
	d.Facts.Provided[d.imported[0].source.Payments[card]] = d.card.provided
}

// ChangeSource connects a store, goes back to files when its connector is removed, or changes to other files.
func (d *trial) ChangeSource(t *rapid.T) {
	if d.next == nil || d.task != nil {
		return
	}
	if !d.next.Store {
		d.Snapshot.Source = order.Source{}
		d.exports = nil
	}
	d.source = *d.next
	d.next = nil
	d.Sync(t)
}
