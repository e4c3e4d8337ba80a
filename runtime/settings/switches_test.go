package settings_test

import (
	"slices"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/trace"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/settings"
)

var oneLamp = order.Units{"1": 1}

// ledShop has the delivered lamps, and a lead at its switches.
func ledShop(t *testing.T) (*shoptest.Shop, settings.Settings) {
	t.Parallel()
	s := shoptest.New(t)
	s.Import(shoptest.Lamps(shoptest.Delivered))
	return s, settings.Settings{DB: s.DB, By: s.Lead.By}
}

func inShop[T any](s *shoptest.Shop, query func(*db.Tx) (T, error)) T {
	s.Helper()
	value, err := db.Get(s.Context(), s.DB, s.ID, query)
	s.Must(err)
	return value
}

func readsOrders(s *shoptest.Shop, id ticket.ID) bool {
	page := inShop(s, func(tx *db.Tx) (read.Ticket, error) { return read.TicketPage(tx, id) })
	return slices.ContainsFunc(page.Trace, func(e trace.Event) bool { return e.Span == trace.Tool && e.Tool == gate.LookupOrder })
}

func TestTicketsGoToPeopleWhileASwitchIsOffAndGoOnOnceItIsBack(t *testing.T) {
	for _, c := range []struct {
		capability gate.Capability
		why        gate.Reason
		reads      bool
	}{{gate.CreateDraft, gate.SwitchedOff, true}, {gate.Agent, gate.AgentDisabled, false}, {gate.LookupOrder, gate.SwitchedOff, false}} {
		t.Run(string(c.capability), func(t *testing.T) {
			s, lead := ledShop(t)
			s.Do(lead.Switch(t.Context(), c.capability, false))
			left, closed := s.Request("T-1", policy.Damaged, oneLamp), s.Request("T-2", policy.Damaged, oneLamp)
			if r := left.Is(ticket.NeedsPerson, ticket.Why(c.why)); len(r.Actions) > 0 || r.Summary.Amount != 0 || readsOrders(s, "T-1") != c.reads {
				t.Fatalf("it has %d actions, a draft of %d, and read orders: %t", len(r.Actions), r.Summary.Amount, !c.reads)
			}
			s.Do(s.Support.Close(t.Context(), closed.Ref, ticket.HandledElsewhere))
			s.Do(lead.Switch(t.Context(), c.capability, true))
			left.Offers("60.00")
			closed.Is(ticket.Done, ticket.HandledElsewhere)
		})
	}
}

func TestPeopleCanStillRefundWithTheAgentOff(t *testing.T) {
	s, lead := ledShop(t)
	ledger := s.Connect()
	s.Do(lead.Switch(t.Context(), gate.Agent, false))
	s.Do(lead.Switch(t.Context(), gate.CreateDraft, false))
	one := s.Request("T-1", policy.Damaged, oneLamp)
	s.Do(s.Support.Propose(t.Context(), one.Ref, ticket.Edit{Order: "ord_1", Request: quote.Request{Reason: policy.Damaged, Lines: oneLamp}}))
	one.Approve()
	s.Do(lead.Switch(t.Context(), gate.Agent, true))
	ledger.Expect(t, "60.00")
}

func TestApprovedRefundsWaitWhilePayingIsOffAndAreThenPaidOnce(t *testing.T) {
	s, lead := ledShop(t)
	ledger := s.Connect()
	s.Do(lead.Switch(t.Context(), gate.IssueRefund, false))
	one := s.Request("T-1", policy.Damaged, oneLamp).Approve()
	s.Pass(30 * 24 * time.Hour) // long past the expiry of an approval request
	one.Is(ticket.Executing, ticket.Paused)
	ledger.Expect(t)
	s.Do(lead.Switch(t.Context(), gate.IssueRefund, true))
	s.Pass(time.Hour)
	ledger.Expect(t, "60.00")
}

func TestARunThatWasUnderWayAtTheSwitchLeavesNoDraft(t *testing.T) {
	s, lead := ledShop(t)
	s.Interrupt(func() { s.Must(lead.Switch(t.Context(), gate.Agent, false)) })
	s.Request("T-1", policy.Damaged, oneLamp).Is(ticket.NeedsPerson, ticket.Why(gate.AgentDisabled))
}

func TestOnlyLeadsAndAdminsSwitchAndOnlyTheirOwnShop(t *testing.T) {
	s, lead := ledShop(t)
	s.Refused(settings.Settings{DB: s.DB, By: s.Support.By}.Switch(t.Context(), gate.Agent, false), fault.Forbidden, "lead")
	s.Refused(lead.Switch(t.Context(), "refunds.everything", false), fault.Invalid, "capability")
	s.Do(s.Neighbour(shop.Tenant{ID: "other"}).Admin.Switch(t.Context(), gate.Agent, false))
	s.Request("T-1", policy.Damaged, oneLamp).Offers("60.00")
}

func TestOnePersonStopsMoneyAndItTakesTwoToLetItGo(t *testing.T) {
	s := staffedShop(t)
	ledger, lead := s.Connect(), settings.Settings{DB: s.DB, By: s.Lead.By}
	s.Import(shoptest.Lamps(shoptest.Delivered))
	s.Must(lead.Switch(t.Context(), gate.IssueRefund, false))
	s.Request("T-1", policy.Damaged, oneLamp).Approve()
	ask := func() {
		s.Refused(lead.Switch(t.Context(), gate.IssueRefund, true), fault.Conflict, "second person")
		s.Pass(time.Hour)
		ledger.Expect(t)
	}
	ask()
	if s.Must(s.Admin.Switch(t.Context(), gate.IssueRefund, false)); len(s.Waiting()) > 0 {
		t.Fatal("a request to switch on outlived a later switch off")
	}
	ask()
	s.Do(s.Confirm(s.Finance.By))
	ledger.Expect(t, "60.00")
}
