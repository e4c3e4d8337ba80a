package settings_test

import (
	"testing"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/settings"
)

func TestASelfApprovalLimitOfZeroAtSetUpAllowsNothing(t *testing.T) {
	var tenant shop.Tenant
	if err := tenant.Settings.AllowSelfApproval("USD", "0"); err != nil || tenant.MaySign("usr_1", "usr_1") {
		t.Errorf("an author may sign their own policy: %v", err)
	}
}

func TestSplittingARefundGainsNothingAgainstTheSelfApprovalLimit(t *testing.T) {
	s := staffedShop(t)
	allow(s, operator(s), "100", settings.Applied)
	owner := s.Hire("owner", gate.Support, gate.Finance)
	s.Connect()
	s.Import(shoptest.Lamps(shoptest.Delivered), shoptest.Lamps(`"id": "ord_2", "number": "#1002"`, shoptest.Delivered))
	approveOwn := func(id ticket.ID, orderID order.ID) error {
		request := quote.Request{Reason: policy.Damaged, Lines: order.Units{"1": 1}}
		tk := s.Submit(ticket.Ticket{ID: id, Order: string(orderID), Request: &request})
		s.Do(owner.Propose(t.Context(), tk.Ref, ticket.Edit{Order: orderID, Request: request, Note: "Seen."}))
		return s.Decide(owner, tk.Offers("60.00"), ticket.Approve, "")
	}
	s.Do(approveOwn("T-1", "ord_1"))
	s.Refused(approveOwn("T-2", "ord_1"), fault.Forbidden, "someone else in finance")
	s.Refused(approveOwn("T-3", "ord_2"), fault.Forbidden, "someone else in finance")
	if outcome, err := s.Admin.SetLimitDays(t.Context(), 1); err != nil || outcome != settings.Waits {
		t.Errorf("one person made the limit forget earlier refunds: %v", err)
	}
}
