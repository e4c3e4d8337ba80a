package life

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/workflow/desk"
	"github.com/refundry/refundry/runtime/workflow/executor"
)

// sale is an order of two lines, of which a ticket asks for one unit of the first.
type sale struct{ currency, item, rest, total, status string }

func (s sale) order(fields ...string) string {
	return shoptest.Lamps(append([]string{fmt.Sprintf(`"currency": %q, "shipping": {},
		"lines": [{"id": "1", "title": "Item", "quantity": 1, "unit_price": %q}, {"id": "2", "title": "Rest", "quantity": 1, "unit_price": %q}],
		"shipments": [{"status": "delivered", "lines": {"1": 1, "2": 1}, "delivered_at": "2026-03-05T15:00:00Z"}],
		"payments": [{"id": "pay_1", "status": %q, "amount": %q}]`, s.currency, s.item, s.rest, s.status, s.total)}, fields...)...)
}

// desked is a shop with one sale, and a ticket about it.
type desked struct {
	*shoptest.Shop
	sale
	ledger *shoptest.Ledger
	tk     *shoptest.Ticket
}

func twiceAtOnce(do func()) {
	var both sync.WaitGroup
	both.Go(do)
	both.Go(do)
	both.Wait()
}

// These are kinds of fault that other shop systems have had reported. The faults of arithmetic are in package refund.
func TestKnownFaultsOfPaymentStateAndRepeats(t *testing.T) {
	for name, c := range map[string]struct {
		sale             sale
		fields           []string
		play             func(desked)
		sent             []string
		refundable, owed money.Amount
	}{
		"authorised but not captured": {sale: sale{"USD", "35.00", "105.00", "140.00", "authorized"},
			play: func(d desked) { d.tk.Is(ticket.NeedsPerson, ticket.Why(quote.NothingCaptured)) }},
		"refunded in the dashboard after approval": {sale: sale{"USD", "45.00", "105.00", "150.00", "captured"}, refundable: 10500,
			play: func(d desked) {
				d.Must(d.Decide(d.Finance, d.tk.Offers("45.00"), ticket.Approve, ""))
				d.Import(d.order(`"refunds": [{"status": "succeeded", "amount": "45.00"}]`))
			}},
		"disputed": {sale: sale{"USD", "60.00", "150.00", "210.00", "disputed"},
			play: func(d desked) { d.tk.Is(ticket.NeedsPerson, ticket.Why(quote.PaymentDisputed)) }},
		"pending, then failed": {sale: sale{"GBP", "41.00", "55.00", "96.00", "captured"}, sent: []string{"41.00"}, refundable: 9600, owed: 4100,
			play: func(d desked) {
				d.ledger.Answer("pending")
				balance(d, d.tk.Approve(), 5500, 0)
				d.ledger.Answer("failed")
			}},
		"succeeded, then failed": {sale: sale{"GBP", "41.00", "55.00", "96.00", "captured"}, sent: []string{"41.00"}, refundable: 9600, owed: 4100,
			play: func(d desked) {
				action := d.tk.Approve().Complete(gate.SendMessage).Load().PaymentAction()
				d.Do(d.Finance.RecordFailed(d.Context(), desk.Task{Ticket: d.tk.ID, Action: action.ID}, "Bounced."))
				says(d, d.tk.Pending(), "41.00 GBP", "failed")
			}},
		"pending, and asked for again": {sale: sale{"USD", "110.00", "190.00", "300.00", "captured"}, sent: []string{"110.00"}, refundable: 19000,
			play: func(d desked) {
				d.ledger.Answer("pending")
				d.tk.Approve()
				d.Request("T-2", policy.Damaged, lamp)
				d.ledger.Answer("succeeded")
			}},
		"reported before its answer": {sale: sale{"USD", "32.00", "32.00", "64.00", "captured"}, sent: []string{"32.00"}, refundable: 3200,
			play: func(d desked) {
				d.ledger.After(func(shoptest.Entry) bool {
					d.Import(d.order(`"refunds": [{"id": "led_1", "status": "succeeded", "amount": "32.00"}]`))
					return false
				})
				d.tk.Approve().Complete(gate.SendMessage).Is(ticket.Done, ticket.Refunded)
			}},
		"approved twice at once": {sale: sale{"GBP", "12.30", "62.70", "75.00", "captured"}, sent: []string{"12.30"}, refundable: 6270,
			play: func(d desked) {
				action := d.tk.Pending()
				twiceAtOnce(func() { _ = d.Decide(d.Finance, action, ticket.Approve, "") })
			}},
		"an answer lost, then a like refund": {sale: sale{"USD", "", "", "54.00", "captured"}, sent: []string{"18.00", "18.00"}, refundable: 1800,
			fields: []string{`"lines": [{"id": "1", "title": "Item", "quantity": 3, "unit_price": "18.00"}],
				"shipments": [{"status": "delivered", "lines": {"1": 3}, "delivered_at": "2026-03-05T15:00:00Z"}]`},
			play: func(d desked) {
				d.ledger.After(func(e shoptest.Entry) bool { return e.ID == "led_1" && e.Calls == 1 })
				d.tk.Approve()
				d.Pass(time.Hour)
				d.Request("T-2", policy.Damaged, lamp).Approve()
			}},
		"resumed by two workers a day later": {sale: sale{"USD", "47.00", "153.00", "200.00", "captured"}, fields: []string{`"shipments": []`}, sent: []string{"47.00"}, refundable: 15300,
			play: func(d desked) {
				d.ledger.After(func(e shoptest.Entry) bool { return e.Calls == 1 })
				d.tk.Approve().Complete(gate.CancelLines)
				d.Tick(26 * time.Hour)
				twiceAtOnce(func() {
					d.Must(executor.Executor{DB: d.DB}.Execute(d.Context(), d.tk.Batch()))
				})
				// One task to cancel and one to send, or this would not be the end.
				if d.tk.Complete(gate.SendMessage).Is(ticket.Done, ticket.Refunded); d.ledger.Entries()[0].Calls != 2 {
					d.Errorf("the provider was asked %d times, want twice", d.ledger.Entries()[0].Calls)
				}
			}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := shoptest.New(t)
			s.Import(c.sale.order(c.fields...))
			d := desked{s, c.sale, s.Connect(), s.Request("T-1", policy.Damaged, lamp)}
			c.play(d)
			s.Pass(3 * day)
			d.ledger.Expect(t, c.sent...)
			balance(t, d.tk, c.refundable, c.owed)
		})
	}
}
