package life

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/auto"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

const (
	lampAsCredit = `{"reason": "damaged", "lines": {"1": 1}, "remedy": "store_credit"}`
	anotherLamp  = `{"reason": "damaged", "lines": {"1": 1}, "remedy": "replacement"}`
	blackLamp    = `{"reason": "damaged", "lines": {"1": 1}, "remedy": "exchange", "for": "black"}`
	whiteLamps   = `"lines": [{"id": "1", "sku": "L-W", "title": "Desk Lamp", "variant": "White", "quantity": 2, "unit_price": "60.00"},
		{"id": "2", "title": "Wool Scarf", "quantity": 1, "unit_price": "40.00"}]`
)

// remedyShop offers every remedy, and pays its refunds into a ledger.
func remedyShop(t *testing.T, fields ...string) (*shoptest.Shop, *shoptest.Ledger) {
	t.Parallel()
	s := shoptest.NewUnder(t, shoptest.RemedyPolicy)
	s.Import(shoptest.Lamps(append(fields, shoptest.Delivered)...))
	return s, s.Connect()
}

func stockLamps(s *shoptest.Shop, black order.Variant) {
	s.Helper()
	white := order.Variant{SKU: "L-W", Product: "lamp", Title: "Desk Lamp", Variant: "White", Price: "60.00", Currency: "USD", Tags: black.Tags}
	black.SKU, black.Product, black.Title, black.Variant, black.Currency = "L-B", "lamp", "Desk Lamp", "Black", "USD"
	_, err := s.Support.PutVariants(s.Context(), []order.Variant{white, black})
	s.Must(err)
}

func flagged(t *testing.T, action *ticket.Action, flag quote.Flag) {
	t.Helper()
	if !slices.Contains(action.Flags, flag) || ticket.Ordinary(action.Kind, action.Flags) {
		t.Errorf("the flags are %v, want %s to keep it out of a batch", action.Flags, flag)
	}
}

func TestCreditAndGoodsAreTasksAndNeverReachThePaymentService(t *testing.T) {
	s, ledger := remedyShop(t)
	tk := s.Ask("T-1", `{"items": [
		{"line": "1", "quantity": 1, "reason": "damaged", "remedy": "store_credit"},
		{"line": "1", "quantity": 1, "reason": "damaged", "remedy": "replacement"},
		{"line": "2", "quantity": 1, "reason": "damaged"}]}`)
	says(t, tk.Pending(), "refunded 40.00 USD", "66.00 USD of store credit", "bonus of 6.00 USD", "1 × Desk Lamp as a replacement")
	tk.Approve().Give(gate.IssueCredit, "CR-1").Give(gate.SendGoods, "1Z-NEW").Complete(gate.SendMessage)
	ledger.Expect(t, "40.00")
	balance(t, tk, 65_00, 0)
	parcels := tk.Is(ticket.Done, ticket.Remedied).Order.Merged().Shipments
	if last := parcels[len(parcels)-1]; last.Tracking != "1Z-NEW" || last.Replaces["1"] != 1 {
		t.Errorf("the new parcel is %+v", last)
	}
	flagged(t, s.Ask("T-2", `{"reason": "damaged", "lines": {"1": 1}}`).Offers("60.00"), quote.ReplacedBefore)
}

func TestAReductionComesOffTheLaterRefund(t *testing.T) {
	s, ledger := remedyShop(t)
	for i, percent := range []int{10, 20} {
		tk := s.Ask(ticket.ID(fmt.Sprint("T-", i)), fmt.Sprintf(`{"reason": "price_adjustment", "lines": {"2": 1}, "percent": %d}`, percent))
		flagged(t, tk.Pending(), quote.CustomersFigure)
		tk.Approve().Complete(gate.SendMessage)
	}
	s.Ask("T-2", `{"reason": "price_adjustment", "lines": {"2": 1}, "percent": 1}`).Is(ticket.NeedsPerson, "above_max_percent")
	s.Ask("T-3", `{"reason": "damaged", "lines": {"2": 1}}`).Approve().Complete(gate.SendMessage)
	ledger.Expect(t, "4.00", "8.00", "28.00")
	s.Ask("T-4", `{"reason": "damaged", "lines": {"1": 1}}`).Offers("60.00")
}

func TestTheCatalogueDecidesAnExchange(t *testing.T) {
	for name, c := range map[string]struct {
		black order.Variant
		why   quote.Cause
		paid  []string
	}{
		"even":         {black: order.Variant{Price: "60.00"}},
		"cheaper":      {black: order.Variant{Price: "45.00"}, paid: []string{"15.00"}},
		"dearer":       {black: order.Variant{Price: "60.01"}, why: quote.VariantDearer},
		"out of stock": {black: order.Variant{Price: "60.00", Stock: new(0)}, why: quote.OutOfStock},
	} {
		t.Run(name, func(t *testing.T) {
			s, ledger := remedyShop(t, whiteLamps)
			stockLamps(s, c.black)
			tk := s.Ask("T-1", blackLamp)
			if c.why != "" {
				tk.Is(ticket.NeedsPerson, ticket.Why(c.why))
				return
			}
			if value := tk.Pending().Quote.Value(); value != 60_00 {
				t.Errorf("the goods and the difference count as %d", value)
			}
			says(t, tk.Pending(), "1 × Desk Lamp (Black) in place of 1 × Desk Lamp (White)")
			tk.Approve().Give(gate.SendGoods, "1Z-NEW").Complete(gate.SendMessage).Is(ticket.Done, ticket.Remedied)
			ledger.Expect(t, c.paid...)
		})
	}
}

func TestAClauseMatchesATagThatOnlyTheCatalogueHas(t *testing.T) {
	s, _ := remedyShop(t, whiteLamps)
	stockLamps(s, order.Variant{Price: "60.00", Tags: []string{"final_sale"}})
	says(t, s.Request("T-1", policy.ChangedMind, lamp).Pending(), "Final-sale goods cannot be returned.")
}

func TestSupportApprovesGoodsOnlyUpToTheShopsLimit(t *testing.T) {
	s, _ := remedyShop(t)
	tk := s.Ask("T-1", anotherLamp)
	s.Refused(s.Decide(s.Support, tk.Pending(), ticket.Approve, ""), fault.Forbidden, "finance")
	tk.Approve().Give(gate.SendGoods, "1Z-1").Complete(gate.SendMessage)

	_, err := s.Admin.SetGoodsLimit(t.Context(), "USD", "50.00")
	s.Must(err)
	s.Import(shoptest.Lamps(shoptest.Delivered, `"id": "ord_2", "number": "#2", "customer": {"email": "bo@example.com"}`))
	ask := func(id ticket.ID, request string) *ticket.Action {
		return s.Submit(ticket.Ticket{ID: id, From: "bo@example.com", Order: "#2", Request: s.Asking(request)}).Pending()
	}
	scarf := ask("T-2", `{"reason": "damaged", "lines": {"2": 1}, "remedy": "replacement"}`)
	s.Do(s.Decide(s.Support, scarf, ticket.Approve, ""))
	s.Ticket("T-2").Give(gate.SendGoods, "1Z-2").Complete(gate.SendMessage)
	s.Refused(s.Decide(s.Support, ask("T-3", anotherLamp), ticket.Approve, ""), fault.Forbidden, "finance")
}

func TestEachSwitchStopsItsRemedyAndTheRefundSwitchStopsAll(t *testing.T) {
	for _, c := range []struct {
		request   string
		off, task gate.Capability
	}{
		{lampAsCredit, gate.IssueCredit, gate.IssueCredit}, {lampAsCredit, gate.IssueRefund, gate.IssueCredit},
		{anotherLamp, gate.SendGoods, gate.SendGoods}, {anotherLamp, gate.IssueRefund, gate.SendGoods},
	} {
		t.Run(fmt.Sprint(c.off, c.task), func(t *testing.T) {
			s, _ := remedyShop(t)
			tk := s.Ask("T-1", c.request).Approve()
			task := tk.Task(c.task)
			s.Do(s.Admin.Switch(t.Context(), c.off, false))
			for _, by := range []desk.Desk{s.Finance, s.Support} {
				if by.Claim(t.Context(), task, "0") == nil {
					t.Fatal("the task was claimed")
				}
			}
			_, err := s.Admin.SwitchOn(t.Context(), c.off)
			s.Do(err)
			tk.Give(c.task, "REF-1").Complete(gate.SendMessage).Is(ticket.Done, ticket.Remedied)
		})
	}
}

func TestTheRuleTakesOnlyTheRemediesThatItNames(t *testing.T) {
	shop, ledger := remedyShop(t)
	s := autoShop{shop, ledger}
	s.Must(s.Admin.SetMode(t.Context(), gate.Auto))
	s.runGate()
	ask := func(id, request string) *shoptest.Ticket {
		sent := s.damage(id, id, lamp)
		sent.Request = s.Asking(request)
		return s.Submit(sent)
	}
	terms := ruleTerms(1000_00)
	terms.Remedies = []policy.Remedy{policy.StoreCredit}
	s.Must(s.sign(terms))
	for id, c := range map[string]struct {
		request string
		why     auto.Obstacle
	}{"goods": {anotherLamp, auto.OtherRemedy}, "bonus": {lampAsCredit, auto.AboveRefund}} {
		if tk := ask(id, c.request); tk.Pending() == nil || s.lastWord(tk) != c.why {
			t.Errorf("%s waits because %q", id, s.lastWord(tk))
		}
	}
	ask("scarf", `{"reason": "damaged", "lines": {"2": 1}, "remedy": "store_credit"}`).Task(gate.IssueCredit)
}

func TestAGiftGetsCreditAndItsBuyerIsNeitherPaidNorTold(t *testing.T) {
	s, ledger := remedyShop(t)
	tk := s.Submit(ticket.Ticket{ID: "T-1", From: "kim@example.com", Order: "#1001", Request: s.Asking(`{"reason": "damaged", "lines": {"1": 1}}`)})
	s.Do(s.Support.Link(t.Context(), tk.Ref, "1001", "Her name is on the slip.", true))
	if r := tk.Load(); r.Status != ticket.NeedsPerson || r.PaymentAction() != nil {
		t.Fatalf("a refund of a gift is %s (%s)", r.Status, r.Why)
	}
	s.Do(s.Support.Propose(t.Context(), tk.Ref, ticket.Edit{Order: "ord_1", Request: *s.Asking(lampAsCredit)}))
	action := tk.Pending()
	flagged(t, action, quote.Gift)
	omits(t, action, "Ana", "card", "payment")
	if name := tk.Load().Summary.Customer; strings.Contains(name, "Ana") {
		t.Errorf("the ticket is listed under %s", name)
	}
	if says(t, action, "60.00 USD of store credit"); action.Personal.Recipient != "kim@example.com" {
		t.Errorf("it goes to %s", action.Personal.Recipient)
	}
	tk.Approve().Give(gate.IssueCredit, "CR-1").Complete(gate.SendMessage)
	ledger.Expect(t)

	buyers := whereIsMyRefund(s)
	if r := buyers.Load(); r.Last((*ticket.Action).Pending) != nil {
		omits(t, buyers.Pending(), "credit", "60.00")
	} else if r.Status != ticket.NeedsPerson {
		t.Errorf("the buyer's question is %s (%s)", r.Status, r.Why)
	}
}

func TestAClauseThatNeedsAPhotoAsksForOneAndGoesOnWhenItComes(t *testing.T) {
	s, _ := remedyShop(t)
	tk := s.Request("T-1", policy.WrongItem, lamp)
	if asking := tk.Pending(); asking.Notice != notice.Photo {
		t.Fatalf("the notice is %s", asking.Notice)
	}
	tk.Approve().Complete(gate.SendMessage).Is(ticket.Waiting, ticket.ForPhoto)
	s.Do(s.Support.AddNote(t.Context(), tk.Ref, "She sent this by chat.", []ticket.Attachment{shoptest.Photo()}))
	flagged(t, tk.Offers("60.00"), quote.PhotoToCheck)
}

func TestACustomerWhoReturnsOftenReachesAPersonBeforeInstructionsGoOut(t *testing.T) {
	s, _ := remedyShop(t)
	for _, id := range []string{"A", "B"} {
		damagedLamp(s, "ana", id).Approve().Complete(gate.SendMessage)
	}
	if r := s.Request("T-1", policy.ChangedMind, lamp).Load(); r.Status != ticket.NeedsPerson || len(r.Actions) > 0 {
		t.Errorf("the ticket is %s (%s), with %d actions", r.Status, r.Why, len(r.Actions))
	}
}

func TestADearerExchangeNamesTheWholeDifferenceAndAnExceptionWhatItOverrides(t *testing.T) {
	s, _ := remedyShop(t, whiteLamps)
	stockLamps(s, order.Variant{Price: "73.00"})
	const both = `{"reason": "damaged", "lines": {"1": 2}, "remedy": "exchange", "for": "black"}`
	tk := s.Ask("T-1", both)
	if detail := tk.Load().Detail.String(); !strings.Contains(detail, "26.00 USD more") {
		t.Errorf("support is told: %s", detail)
	}
	stockLamps(s, order.Variant{Price: "73.00", Stock: new(1)})
	exception := ticket.Edit{Order: "ord_1", Request: *s.Asking(both), Exception: &quote.Exception{Override: true}, Note: "She has paid."}
	s.Do(s.Support.Propose(t.Context(), tk.Ref, exception))
	flagged(t, tk.Pending(), quote.DespitePrice)
	flagged(t, tk.Pending(), quote.DespiteStock)
}
