package life

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/postal"
	"github.com/refundry/refundry/domain/returns"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/connectors/easypost"
	"github.com/refundry/refundry/runtime/connectors/easypost/easyposttest"
	"github.com/refundry/refundry/runtime/settings"
)

// labelShop buys labels of up to 10.00, and 25.00 a day. One costs 7.47.
type labelShop struct {
	pageShop
	easypost *easyposttest.Server
}

func newLabelShop(t *testing.T, clauses string) labelShop {
	s := labelShop{pageShopUnder(t, clauses), easyposttest.New(t)}
	s.Set(easypost.Kind, s.easypost.Values)
	s.Must(settings.Settings(s.Finance).SignLabelBudget(t.Context(), "USD", "10", "25"))
	return s
}

var elmRoad = postal.Address{Name: "Ana Example", Street: "7 Elm Road", City: "Redondo Beach", Region: "CA", Postcode: "90277"}

// wantsLabel is a new customer who sends a scarf back, and has yet to confirm that.
func (s labelShop) wantsLabel(name string) visit {
	s.Helper()
	email := name + "@example.com"
	s.Import(shoptest.Lamps(shoptest.Delivered, fmt.Sprintf(`"id": %q, "number": %[1]q, "customer": {"email": %q}`, name, email)))
	pass := s.found(order.ID(name), email)
	sent := s.reviewed(pass, choosing("2", 1, policy.ChangedMind))
	sent.Sender = elmRoad
	return s.send(pass, sent)
}

func (s labelShop) sold(labels int) []easyposttest.Shipment {
	s.Helper()
	bought := s.easypost.Bought()
	if len(bought) != labels {
		s.Fatalf("EasyPost sold %d labels, want %d", len(bought), labels)
	}
	return bought
}

func (s labelShop) scans(status string) {
	s.Helper()
	header, body := s.easypost.Scan(s.sold(1)[0].ID, status)
	s.Do(s.Hear(shop.Carrier, header, body))
}

func TestALabelIsBoughtOnceWhicheverAnswersAreLost(t *testing.T) {
	lost, down := easyposttest.Fault{Status: http.StatusBadGateway, AfterActing: true}, easyposttest.Fault{Status: http.StatusServiceUnavailable}
	for _, call := range []string{"create", "get", "buy"} {
		t.Run(call, func(t *testing.T) {
			s := newLabelShop(t, shoptest.Policy)
			s.easypost.Fail(call, down, lost, lost)
			v := s.wantsLabel("bo").confirmed()
			for range 6 {
				s.Pass(10 * time.Minute)
			}
			if label := v.Is(ticket.Waiting, ticket.ForReturn).Label(); label == nil || label.Tracking != s.sold(1)[0].Tracking || label.Price != 7_47 {
				t.Fatalf("the ticket has the label %+v", label)
			}
		})
	}
}

func TestALabelThatWasBoughtUnseenGoesToSupportAndIsVoided(t *testing.T) {
	s := newLabelShop(t, shoptest.Policy)
	s.easypost.Fail("buy", easyposttest.Fault{Status: http.StatusBadGateway, AfterActing: true})
	v := s.wantsLabel("bo").confirmed()
	s.easypost.Fail("get", slices.Repeat([]easyposttest.Fault{{Status: http.StatusServiceUnavailable}}, 6)...)
	for range 6 {
		s.Pass(10 * time.Minute)
	}
	v.Task(gate.BuyLabel)
	s.Pass(28 * 24 * time.Hour)
	if refund := s.sold(1)[0].Refund; refund != "submitted" {
		t.Errorf("its refund is %q", refund)
	}
}

func TestALabelOpensOnlyFromALinkThatWasSentToTheCustomer(t *testing.T) {
	s := newLabelShop(t, shoptest.Policy)
	typed := s.wantsLabel("bo")
	file, err := s.visitor.Label(t.Context(), typed.confirmed().pass)
	if s.Must(err); http.DetectContentType(file.Content) != "image/png" {
		t.Error("the label is not EasyPost's file")
	}
	_, err = s.visitor.Label(t.Context(), typed.pass)
	s.Refused(err, fault.Forbidden, "open the link")
}

func TestAPersonApprovesALabelThatIsUnverifiedOrPastTheDaysBudget(t *testing.T) {
	s := newLabelShop(t, shoptest.Policy)
	unverified := s.wantsLabel("al")
	if s.sold(0); !unverified.Pending().BuysLabel() {
		t.Fatal("nobody is asked about the label")
	}
	unverified.Approve()
	s.sold(1)

	// Each may cost 10.00, so a third fits only because the first two cost 14.94.
	s.wantsLabel("bo").confirmed()
	s.wantsLabel("cy").confirmed()
	fourth := s.wantsLabel("di").confirmed()
	if s.sold(3); fourth.Pending().Approver != gate.Support {
		t.Fatal("support is not asked about the fourth label")
	}
	s.Pass(24 * time.Hour)
	s.wantsLabel("ed").confirmed()
	s.sold(4)
}

func TestSwitchingLabelsOffBuysNone(t *testing.T) {
	s := newLabelShop(t, shoptest.Policy)
	s.Must(s.Admin.Switch(t.Context(), gate.BuyLabel, false))
	s.wantsLabel("bo").confirmed()
	s.Pass(time.Hour)
	s.sold(0)
	s.Do(s.Admin.Switch(t.Context(), gate.BuyLabel, true))
	s.Pass(time.Hour)
	s.sold(1)
}

func TestALabelThatCostsMoreThanWasApprovedIsLeftToSupportWhoCanAttachOne(t *testing.T) {
	s := newLabelShop(t, shoptest.Policy)
	s.easypost.Charge("10.01")
	v := s.wantsLabel("bo").confirmed()
	s.sold(0)
	v.Task(gate.BuyLabel)
	notALabel := []ticket.Attachment{{Name: "label.html", Content: []byte("<html>")}}
	s.Refused(s.Support.AttachLabel(t.Context(), v.Ref, notALabel, ""), fault.Invalid, "PDF, PNG")
	s.Do(s.Support.AttachLabel(t.Context(), v.Ref, []ticket.Attachment{{Name: "label.pdf", Content: []byte("%PDF-1.4")}}, "1Z999"))
	v.Is(ticket.Waiting, ticket.ForReturn)
	file, err := s.visitor.Label(t.Context(), v.pass)
	if s.Must(err); string(file.Content) != "%PDF-1.4" {
		t.Errorf("the customer gets %q", file.Content)
	}
}

func TestACustomerWhoPostsForThemselvesCanAskForALabelLaterAndOnce(t *testing.T) {
	s := newLabelShop(t, shoptest.Policy)
	typed := s.anaAsks(choosing("2", 1, policy.ChangedMind))
	v := typed.confirmed()
	s.Refused(s.visitor.AskForLabel(t.Context(), typed.pass, elmRoad), fault.Forbidden, "open the link")
	s.Do(s.visitor.AskForLabel(t.Context(), v.pass, elmRoad))
	if v.stands(returns.SendBack).Label() == nil {
		t.Fatal("the page has no label")
	}
	if s.visitor.AskForLabel(t.Context(), v.pass, elmRoad) == nil {
		t.Error("a second label was not refused")
	}
	s.Work()
	s.sold(1)
}

func TestALabelIsVoidedOnlyIfItIsNotUsed(t *testing.T) {
	for name, c := range map[string]struct {
		then   func(labelShop, visit)
		refund string
	}{
		"the customer gives up": {func(s labelShop, v visit) { s.Do(s.visitor.GiveUp(s.Context(), v.pass)) }, "submitted"},
		"28 days pass":          {func(s labelShop, _ visit) { s.Pass(28*24*time.Hour + time.Hour) }, "submitted"},
		"27 days pass":          {func(s labelShop, _ visit) { s.Pass(27 * 24 * time.Hour) }, ""},
		"it is scanned, and no webhook says so": {func(s labelShop, _ visit) {
			s.easypost.Scan(s.sold(1)[0].ID, "in_transit")
			s.Pass(29 * 24 * time.Hour)
		}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := newLabelShop(t, shoptest.Policy)
			v := s.wantsLabel("bo").confirmed()
			c.then(s, v)
			s.Pass(time.Minute)
			_, err := s.visitor.Label(t.Context(), v.pass)
			if got := s.sold(1)[0].Refund; got != c.refund || (err != nil) != (c.refund != "") {
				t.Errorf("its refund is %q, want %q; opening it gives %v", got, c.refund, err)
			}
		})
	}
}

func TestTrackingMovesTheTicketAndAParcelThatNobodyOpensGoesToSupport(t *testing.T) {
	s := newLabelShop(t, shoptest.Policy)
	v := s.wantsLabel("bo").confirmed()
	s.scans("pre_transit")
	v.stands(returns.SendBack)
	s.scans("in_transit")
	v.stands(returns.OnItsWay)
	s.Refused(s.visitor.GiveUp(t.Context(), v.pass), fault.Conflict, "moved on")
	s.scans("delivered")
	s.scans("in_transit") // late news
	v.stands(returns.Arrived)
	s.Pass(6 * 24 * time.Hour)
	v.Is(ticket.NeedsPerson, ticket.ReturnOverdue)
	s.ledger.Expect(t)

	s.receives(v, order.Units{"2": 1}, nil)
	s.ledger.Expect(t, "34.00")
}

func TestAScanWithoutTheWebhooksSignatureMovesNothing(t *testing.T) {
	s := newLabelShop(t, shoptest.Policy)
	v := s.wantsLabel("bo").confirmed()
	header, body := s.easypost.Scan(s.sold(1)[0].ID, "pre_transit")
	s.Refused(s.Hear(shop.Carrier, header, []byte(strings.Replace(string(body), "pre_transit", "in_transit", 1))), fault.Unauthorized, "signature")
	v.stands(returns.SendBack)
}

func TestAClauseMayPayAtTheFirstScanAndTheGoodsAreStillExpected(t *testing.T) {
	atScan := strings.Replace(shoptest.Policy, "wait_for: return,", "wait_for: return, at_first_scan: true,", 1)
	for name, c := range map[string]struct {
		then   func(labelShop, visit)
		status ticket.Status
		why    ticket.Why
	}{
		"they come":       {func(s labelShop, v visit) { s.receives(v, order.Units{"2": 1}, nil) }, ticket.Done, ticket.Refunded},
		"it is empty":     {func(s labelShop, v visit) { s.receives(v, nil, nil) }, ticket.NeedsPerson, ticket.ParcelFaulty},
		"they never come": {func(s labelShop, _ visit) { s.Pass(40 * 24 * time.Hour) }, ticket.NeedsPerson, ticket.OldGoodsMissing},
		"it goes astray":  {func(s labelShop, _ visit) { s.scans("return_to_sender") }, ticket.NeedsPerson, ticket.ReturnOverdue},
	} {
		t.Run(name, func(t *testing.T) {
			s := newLabelShop(t, atScan)
			v := s.wantsLabel("bo").confirmed()
			s.ledger.Expect(t)
			s.scans("in_transit")
			v.stands(returns.Refunded)
			v.Is(ticket.Waiting, ticket.ForOldGoods)
			c.then(s, v)
			v.Is(c.status, c.why)
			s.ledger.Expect(t, "34.00")
		})
	}
}
