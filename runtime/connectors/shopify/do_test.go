package shopify_test

import (
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/connectors/effect"
	"github.com/refundry/refundry/runtime/connectors/shopify/shopifytest"
)

func (r *rig) vet(order order.Order, quote quote.Quote) string {
	r.Helper()
	sentence, err := r.Vet(r.Context(), order, quote)
	r.must(err)
	return sentence.String()
}

// damagedLamp is a delivered order, and the step that refunds one of its lamps.
func (r *rig) damagedLamp() (*storeOrder, effect.Step) {
	o := r.add(shoptest.Delivered)
	ord := r.read(o)
	return o, r.plan(ord, nil, r.quote(ord, policy.Damaged, order.Units{"1": 1}))[0]
}

func TestACancellationMovesNoMoneyAndItsLinesAreRefundedOnce(t *testing.T) {
	r := newRig(t)
	o := r.add(giftAndCard)
	ord := r.read(o)
	quote := r.quote(ord, policy.ChangedMind, nil)
	steps := r.plan(ord, ord.Everything(), quote)
	r.is(r.vet(ord, quote), "")

	r.do(steps[0], order.Succeeded)
	r.is([]any{r.goods(o), r.sent(o), r.read(o).Since(ord.Statement()).Lines()}, "[taken 2 1 waiting map[] [] []]")
	r.is(r.vet(ord, quote), "")

	receipts := []effect.Receipt{r.do(steps[1], order.Succeeded), r.do(steps[2], order.Succeeded)}
	r.is([]any{r.goods(o), r.sent(o)}, "[taken 2 1 waiting map[] [gift_card 3000 shopify_payments 13500]]")
	after := r.read(o)
	r.says(money(after), "refunded 16500 for map[1:2 2:1] shipping 500 unexplained 0")
	for i, row := range after.Refunds {
		r.is([]any{row.Action, row.ID, row.Payment == steps[i+1].Payment}, "[act_1 "+receipts[i].Reference+" true]")
	}
}

func TestDeliveredLinesGoWithTheFirstTenderOnly(t *testing.T) {
	r := newRig(t)
	o := r.add(giftAndCard, shoptest.Delivered)
	ord := r.read(o)
	steps := r.plan(ord, nil, r.quote(ord, policy.Damaged, order.Units{"1": 1}))
	r.do(steps[1], order.Succeeded)
	r.do(steps[0], order.Succeeded)
	r.is(r.goods(o), "taken 1 0 waiting map[]")
	r.says(money(r.read(o)), "refunded 6000 for map[1:1] shipping 0 unexplained 0")
}

func TestGoodsThatWereStoppedEarlyAreNotStoppedAgain(t *testing.T) {
	r := newRig(t)
	o := r.add()
	ord := r.read(o)
	r.do(r.plan(ord, order.Units{"1": 1}, quote.Quote{})[0], order.Succeeded)
	units := order.Units{"1": 1, "2": 1}
	for _, step := range r.plan(ord, units, r.quote(ord, policy.ChangedMind, units)) {
		r.do(step, order.Succeeded)
	}
	r.is([]any{r.goods(o), r.sent(o)}, "[taken 1 1 waiting map[1:1] [shopify_payments 10000]]")

	// Those are paid for now, so the next cancellation is of the other lamp.
	r.do(r.plan(r.read(o), order.Units{"1": 1}, quote.Quote{})[0], order.Succeeded)
	r.is(r.goods(o), "taken 2 1 waiting map[]")
}

func TestTheUnsentUnitOfASplitLineIsTheOneCancelled(t *testing.T) {
	r := newRig(t)
	o := r.add(oneLampIsSent)
	r.do(r.plan(r.read(o), order.Units{"1": 1}, quote.Quote{})[0], order.Succeeded)
	r.is(r.goods(o), "taken 1 0 waiting map[2:1]")
}

func TestACancellationThatMightNotHoldGoesToAPerson(t *testing.T) {
	for problem, edit := range map[string]func(*storeOrder){
		"A fulfillment service has": func(o *storeOrder) { o.Request = "ACCEPTED" },
		"whether it has left": func(o *storeOrder) {
			o.Goods.Shipments = []order.Shipment{{Status: order.Shipped, Lines: order.Units{"1": 2}}}
		},
		"whether more must be": func(o *storeOrder) { o.Refund(storeRefund{Lines: order.Units{"1": 1}}) },
	} {
		t.Run(problem, func(t *testing.T) {
			r := newRig(t)
			o := r.add()
			step := r.plan(r.read(o), order.Units{"1": 1}, quote.Quote{})[0]
			r.store.Edit(o, func() { edit(o) })
			r.says(r.do(step, order.Failed).Problem, problem)
			r.is(r.store.Calls("Refund"), "0")
		})
	}
}

func TestGoodsThatTheMerchantRestockedCanStillBePaidFor(t *testing.T) {
	r := newRig(t)
	o := r.add(shoptest.Delivered)
	r.store.Edit(o, func() { o.Refund(storeRefund{Lines: order.Units{"2": 1}}) })
	ord := r.read(o)
	quote := r.quote(ord, policy.Damaged, order.Units{"2": 1})
	r.is(r.vet(ord, quote), "")
	r.do(r.plan(ord, nil, quote)[0], order.Succeeded)
	r.says(money(r.read(o)), "refunded 4000 for map[2:1]")
}

func TestAnUnknownOutcomeEndsInOneRefund(t *testing.T) {
	for name, c := range map[string]struct {
		fault shopifytest.Fault
		paid  bool
	}{
		"the answer is lost": {shopifytest.LoseAnswer, true}, "a 500 after paying": {shopifytest.ErrorAfter, true},
		"the request is lost": {shopifytest.Drop, false}, "the key is in use": {shopifytest.Busy, false},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			o, step := r.damagedLamp()
			r.store.Next(c.fault)
			if _, err := r.Do(t.Context(), step); err == nil || errors.Is(err, effect.ErrNotSent) {
				t.Fatalf("got %v, want an unknown outcome", err)
			}
			if c.paid {
				r.pass(26 * time.Hour) // the key is forgotten
			}
			found, ok, err := r.Find(t.Context(), step)
			r.must(err)
			if receipt := r.do(step, order.Succeeded); ok != c.paid || ok && found != receipt {
				t.Fatalf("found %v, %+v; then %+v", ok, found, receipt)
			}
			r.is(r.sent(o), "[shopify_payments 6000]")
		})
	}
}

func TestAttemptsThatRaceEndInOneRefund(t *testing.T) {
	r := newRig(t)
	o, step := r.damagedLamp()
	var attempts sync.WaitGroup
	for range 8 {
		attempts.Go(func() {
			if receipt, err := r.Do(t.Context(), step); err != nil || receipt.Status != order.Succeeded {
				t.Error(receipt, err)
			}
		})
	}
	attempts.Wait()
	r.is(r.sent(o), "[shopify_payments 6000]")
}

func TestARefundIsAsGoodAsItsTransaction(t *testing.T) {
	r := newRig(t)
	o, step := r.damagedLamp()
	r.store.Next(shopifytest.StayPending)
	step.Reference = r.do(step, order.Pending).Reference
	for _, c := range [][2]string{{"UNKNOWN", "pending"}, {"SUCCESS", "succeeded"}, {"FAILURE", "failed"}} {
		r.store.Settle(o, c[0])
		receipt, _, err := r.Find(t.Context(), step)
		r.must(err)
		row := r.read(o).Refunds[0]
		r.is([]any{receipt.Status, row.Status, row.ID}, "["+c[1]+" "+c[1]+" "+step.Reference+"]")
	}
}

func TestARefusalInsideA200IsAFailure(t *testing.T) {
	r := newRig(t)
	o, step := r.damagedLamp()
	r.store.Edit(o, func() { o.Refund(storeRefund{}, 12000) })
	r.says(r.do(step, order.Failed).Problem, "Shopify refused: Amount exceeds")
	r.is(r.sent(o), "[shopify_payments 12000]")
}

func TestWhatShopifyNeverReadIsNotSent(t *testing.T) {
	r := newRig(t)
	o, step := r.damagedLamp()
	r.store.Down(true)
	_, down := r.Do(t.Context(), step)
	r.store.Down(false)
	r.store.Throttle(4)
	_, throttled := r.Do(t.Context(), step)
	r.store.Delete(o)
	_, gone := r.Do(t.Context(), step)
	for _, err := range []error{down, throttled, gone} {
		r.is(errors.Is(err, effect.ErrNotSent), "true")
	}
	// An order that cannot be seen is no proof that nothing was paid.
	_, _, err := r.Find(t.Context(), step)
	r.says(err, "no longer shows the order")
}

func TestACopiedNoteDoesNotHideARefund(t *testing.T) {
	r := newRig(t)
	o, step := r.damagedLamp()
	r.do(step, order.Succeeded)
	r.store.Edit(o, func() { o.Refund(storeRefund{Note: o.Refunds[0].Note}, 6000) })
	order := r.read(o)
	r.is(order.Refunds[1].Action == string(step.Action.ID), "false")
	r.says(money(order), "refunded 12000 for map[1:1] shipping 0 unexplained 1")
}

func TestAVoidFollowsItsCancellationAndHappensOnce(t *testing.T) {
	r := newRig(t)
	o := r.add(authorized)
	ord := r.read(o)
	step := r.plan(ord, ord.Everything(), quote.Quote{})[0]
	r.do(step, order.Succeeded)
	r.is(r.read(o).Since(ord.Statement()).Lines(), "[]")

	step.StepArgs = ticket.StepArgs{Capability: gate.VoidPayment, Key: "act_1-2", Payment: "pay_1", Amount: 16500, Currency: "USD"}
	r.store.Next(shopifytest.LoseAnswer)
	_, err := r.Do(t.Context(), step)
	r.says(err, "no answer")
	r.do(step, order.Succeeded)
	r.is([]any{r.store.Calls("Void"), money(r.read(o))}, "[1 total 16500 of map[1:2 2:1], 16500 voided]")
}

func TestOnlyTheStoresOwnStepsAreTaken(t *testing.T) {
	r := newRig(t)
	_, step := r.damagedLamp()
	message, foreign := step, step
	message.Capability, foreign.Order.Source.Via = gate.SendMessage, "shopify:other"
	r.is([]bool{r.Does(step), r.Does(message), r.Does(foreign)}, "[true false false]")
}

func TestAQuoteIsComparedWithShopifysBeforeFees(t *testing.T) {
	r := newRig(t)
	o := r.add(shoptest.Delivered)
	ord := r.read(o)
	quote := r.quote(ord, policy.ChangedMind, order.Units{"1": 1})
	r.is([]any{quote.Amount, r.vet(ord, quote)}, "[5400 ]")

	r.store.Edit(o, func() { o.Goods.Lines[0].Discount, o.Goods.Lines[1].UnitPrice = 1000, 5000 })
	r.is(r.vet(ord, quote), "Before fees this refund comes to 60.00 USD, but Shopify suggests 55.00 USD.")
	r.store.Edit(o, func() { o.Refund(storeRefund{}, 12000) })
	r.is(r.vet(ord, quote), "This refund is 54.00 USD, but Shopify can refund at most 45.00 USD.")
	r.store.Edit(o, func() { o.Refund(storeRefund{Lines: order.Units{"1": 2}}, 100) })
	r.says(r.vet(ord, quote), "fewer left")
}
