package life

import (
	"context"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
)

// export is ord_1 as Shopify exports it: a lamp at 120.00 and a scarf at 40.00, in rows of "name,price,status".
func export(status, fulfilled, refunded string, rows ...string) string {
	return "Name,Email,Financial Status,Fulfilled at,Currency,Subtotal,Shipping,Taxes,Total,Discount Amount,Refunded Amount," +
		"Lineitem quantity,Lineitem name,Lineitem price,Lineitem fulfillment status\n" +
		"ord_1,ana@example.com," + status + "," + fulfilled + ",USD,160.00,5.00,0,165.00,0," + refunded + ",1," + strings.Join(rows, "\nord_1,,,,,,,,,,,1,")
}

const lampSent, scarfSent = "Desk Lamp,120.00,fulfilled", "Wool Scarf,40.00,fulfilled"

func TestASmallerRefundMadeElsewhereDoesNotHideBehindOurs(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	s.Request("T-1", policy.Damaged, lamp).Approve()
	tk := s.Request("T-2", policy.Damaged, scarf)
	s.Import(shoptest.Lamps(shoptest.Delivered, `"refunds": [{"id": "dash", "status": "succeeded", "amount": "40.00"}]`))
	s.Work()
	tk.Is(ticket.NeedsPerson, ticket.Why(quote.UnexplainedRefund))
	balance(t, tk, 6500, 0)
}

func TestAnExportWithItsRowsInAnotherOrderKeepsItsLines(t *testing.T) {
	s, _ := payingShop(t, `"id": "another"`)
	s.Import(export("paid", "2026-03-05", "0", lampSent, scarfSent))
	s.Request("T-1", policy.Damaged, lamp).Approve()
	s.Import(export("partially_refunded", "2026-03-05", "120.00", scarfSent, lampSent))
	tk := s.Request("T-2", policy.Damaged, scarf)
	s.Do(s.Support.Answer(t.Context(), tk.Ref, answerOf(tk, true)))
	says(t, tk.Offers("45.00"), "1 × Wool Scarf")
}

func TestAFactAboutAParcelDoesNotSpreadToGoodsThatLeftLater(t *testing.T) {
	for _, status := range []order.ShipmentStatus{order.Delivered, order.Intercepted} {
		t.Run(string(status), func(t *testing.T) {
			s, _ := payingShop(t, `"id": "another"`)
			s.Import(export("paid", "2026-02-02", "0", lampSent, "Wool Scarf,40.00,pending"))
			first := s.Request("T-1", policy.ChangedMind, lamp)
			s.Do(s.Support.RecordShipment(t.Context(), first.Ref, order.Shipment{ID: "shp_1", Status: status, DeliveredAt: shoptest.Start.Add(-30 * day)}))
			s.Do(s.Support.Close(t.Context(), first.Ref, ticket.Withdrawn))
			s.Import(export("paid", "2026-03-06", "0", lampSent, scarfSent))
			second := s.Submit(ticket.Ticket{ID: "T-2", Order: "ord_1", Request: &quote.Request{Reason: policy.ChangedMind, Lines: scarf, HasGoods: true}})
			if action := second.Pending(); action.Notice != notice.Return {
				t.Errorf("a scarf that left two days ago gets a %s %s", action.Kind, action.Notice)
			}
		})
	}
}

func TestAnOlderExportEndsNoRecordedDisputeAndLowersNoPayment(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered, payment("authorized"))
	tk := s.Request("T-1", policy.Damaged, lamp)
	s.Do(s.Support.RecordPayment(t.Context(), tk.Ref, "pay_1", order.Disputed))
	s.Import(shoptest.Lamps(shoptest.Delivered))
	s.Import(shoptest.Lamps(shoptest.Delivered, `"payments": [{"id": "pay_1", "status": "captured", "amount": "80.00"}]`))
	s.Work()
	tk.Is(ticket.NeedsPerson, ticket.Why(quote.PaymentDisputed))
	s.Do(s.Support.RecordPayment(t.Context(), tk.Ref, "pay_1", order.Captured))
	tk.Offers("60.00")
}

func TestAnOrderThatChangesItsCurrencyIsRefusedAlone(t *testing.T) {
	s, _ := payingShop(t)
	file := imports.File{Reader: strings.NewReader(shoptest.Lamps(`"id": "ord_2"`) + "\n" + shoptest.Lamps(`"currency": "EUR"`))}
	added := 0
	report, err := imports.Orders(file, func(batch []order.Order) error {
		stored, err := s.Support.PutOrders(t.Context(), batch)
		added += stored.Added
		return err
	})
	if s.Must(err); added != 1 || report.Rejected != 1 || report.Problems[0].String() != "line 2 (ord_1): it is stored in USD, and cannot become EUR" {
		t.Errorf("%d added, and %+v", added, report)
	}
}

// meanwhile is a Maker during whose work something else happens.
type meanwhile struct {
	agent.Maker
	happen func()
}

func (m meanwhile) Propose(ctx context.Context, tools agent.Tools, task agent.Task) (agent.Proposal, error) {
	m.happen()
	return m.Maker.Propose(ctx, tools, task)
}

func TestAnOrderThatArrivesDuringItsTicketsRunIsFound(t *testing.T) {
	s, _ := payingShop(t, `"id": "another"`)
	s.Agent.Maker = meanwhile{s.Agent.Maker, func() { s.Import(shoptest.Lamps(shoptest.Delivered)) }}
	s.Request("T-1", policy.Damaged, lamp).Offers("60.00")
}

const chargedTwice = `"payments": [{"id": "a", "status": "captured", "amount": "165.00"}, {"id": "b", "status": "captured", "amount": "165.00"}]`

func TestADoubleChargeGoesBackOnceHoweverItIsSplit(t *testing.T) {
	s, _ := payingShop(t, chargedTwice, `"refunds": [{"id": "dash", "payment": "b", "status": "succeeded", "amount": "100.00"}]`)
	tk := s.Request("T-1", policy.DuplicateCharge, nil)
	s.Do(s.Support.ExplainRefund(t.Context(), tk.Ref, "dash", order.Purpose{Against: "T-1"}))
	sweetened := edit(policy.DuplicateCharge, lamp)
	sweetened.Exception, sweetened.Note = &quote.Exception{Goodwill: 1000}, "Sorry."
	s.Refused(s.Support.Propose(t.Context(), tk.Ref, sweetened), fault.Invalid, "by itself")
	tk.Offers("65.00")
	tk.Approve()
	s.Request("T-2", policy.DuplicateCharge, nil).Is(ticket.NeedsPerson, ticket.Why(quote.NoOvercharge))
	s.Request("T-3", policy.ChangedMind, scarf).Offers("40.00")
}

func TestTwoHoldsAreNoReasonToCancelTheOrder(t *testing.T) {
	s, _ := payingShop(t, strings.ReplaceAll(chargedTwice, "captured", "authorized"))
	s.Refused(s.Support.Void(t.Context(), s.Request("T-1", policy.DuplicateCharge, nil).Ref), fault.Conflict, "none of it")
}

func TestARefundCountedAgainstARequestNeverBlocksItsOrder(t *testing.T) {
	for amount, explainAgain := range map[string]bool{"60.00": false, "20.00": true} {
		t.Run(amount, func(t *testing.T) {
			s, _ := payingShop(t, shoptest.Delivered, `"refunds": [{"id": "dash", "status": "succeeded", "amount": "`+amount+`"}]`)
			first := s.Request("T-1", policy.Damaged, lamp)
			s.Do(s.Support.ExplainRefund(t.Context(), first.Ref, "dash", order.Purpose{Against: "T-1"}))
			s.Do(s.Support.Close(t.Context(), first.Ref, ticket.HandledElsewhere))
			second := s.Request("T-2", policy.Damaged, scarf)
			if explainAgain {
				s.Do(s.Support.ExplainRefund(t.Context(), second.Ref, "dash", order.Purpose{Goodwill: true}))
			}
			second.Offers("40.00")
			second.Approve().Complete(gate.SendMessage)
		})
	}
}
