package life

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/returns"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

// receives has the warehouse mark a parcel's units. The others that are expected are missing.
func (s pageShop) receives(v visit, sound, damaged order.Units) {
	s.Helper()
	found := desk.Contents{Sound: sound, Damaged: damaged, Expected: v.Load().Expected()}
	s.Do(s.Hire("warehouse", gate.Warehouse).Receive(s.Context(), v.ID, found))
}

func TestAParcelThatIsNotInOrderPaysNothingUntilSupportHasLooked(t *testing.T) {
	for says, c := range map[string]struct{ sound, damaged order.Units }{
		"1 × Desk Lamp": {sound: lamp},
		"damaged":       {sound: lamp, damaged: lamp},
		"2 × Desk Lamp": {},
	} {
		t.Run(says, func(t *testing.T) {
			s := newPageShop(t)
			v := s.anaAsks(choosing("1", 2, policy.ChangedMind)).confirmed()
			s.receives(v, c.sound, c.damaged)
			s.Pass(time.Hour)
			if r := v.Is(ticket.NeedsPerson, ticket.ParcelFaulty); !strings.Contains(strings.ToLower(r.Detail.String()), strings.ToLower(says)) {
				t.Errorf("support is told %q", r.Detail)
			}
			v.stands(returns.Arrived)
			s.ledger.Expect(t)
		})
	}
}

func TestGoodsThatWereSentBackAsDamagedAreInOrderWhenTheyAre(t *testing.T) {
	s := pageShopUnder(t, strings.Replace(shoptest.Policy, "within_days: 30}, then: {", "within_days: 30}, then: {wait_for: return, ", 1))
	v := s.anaAsks(choosing("1", 1, policy.Damaged)).confirmed()
	s.receives(v, nil, lamp)
	s.ledger.Expect(t, "60.00")
}

func TestAParcelIsReceivedOnceHoweverOftenItsFormIsSent(t *testing.T) {
	s := newPageShop(t)
	v := s.anaAsks(choosing("1", 1, policy.ChangedMind)).confirmed()
	warehouse, found := s.Hire("wim", gate.Warehouse), desk.Contents{Sound: lamp, Expected: lamp}
	s.Must(warehouse.Receive(t.Context(), v.ID, found))
	s.Refused(warehouse.Receive(t.Context(), v.ID, found), fault.Conflict, "received it already")
	s.Work()
	if back := v.Load().Order.Merged().Returned().Received; back["1"] != 1 {
		t.Errorf("%v came back", back)
	}
	s.ledger.Expect(t, "54.00")
}

func TestTheRuleTakesOnlyTheWordOfSomeoneWhoCannotProposeOrApprove(t *testing.T) {
	for _, role := range []gate.Role{gate.Support, gate.Finance} {
		t.Run(string(role), func(t *testing.T) {
			s := newPageShop(t)
			v := s.anaAsks(choosing("1", 1, policy.ChangedMind)).confirmed()
			s.Do(s.Hire("both", gate.Warehouse, role).Receive(t.Context(), v.ID, desk.Contents{Sound: lamp, Expected: lamp}))
			v.Offers("54.00")
			s.ledger.Expect(t)
		})
	}
}

func TestAParcelThatComesAfterItsTicketClosedOpensItAgain(t *testing.T) {
	s := newPageShop(t)
	v := s.anaAsks(choosing("1", 1, policy.ChangedMind)).confirmed()
	for range 5 {
		s.Pass(8 * 24 * time.Hour)
	}
	v.Is(ticket.Done, ticket.NeverReturned)
	s.receives(v, lamp, nil)
	if r := v.Load(); r.Status == ticket.Done || r.Turn() == "" {
		t.Errorf("the ticket is %s (%s), and nobody's", r.Status, r.Why)
	}
}

func TestTheWarehouseFindsAParcelByWhateverIsOnIt(t *testing.T) {
	s := newLabelShop(t, shoptest.Policy)
	v := s.wantsLabel("bo").confirmed()
	other := s.anaAsks(choosing("1", 1, policy.ChangedMind))
	s.Pass(time.Second)
	number, tracking := v.Load().ReturnNumber(), s.sold(1)[0].Tracking
	for typed, want := range map[string]ticket.ID{
		number: v.ID, strings.ToLower(number): v.ID, number[2:]: v.ID, tracking: v.ID, "42089501" + tracking: v.ID,
		"bo@example.com": v.ID, "#1001": other.ID, "ana example": other.ID,
	} {
		found := fromShop(s.autoShop, func(tx *db.Tx) (read.Parcels, error) { return read.FindParcels(tx, typed) })
		if len(found.Expected) != 1 || found.Expected[0].Ticket.ID != want {
			t.Errorf("%q finds %d parcels, or the wrong one", typed, len(found.Expected))
		}
	}
}

func TestTheCustomerSeesWhatWasLeftOutAndALaterRequestIsNotTakenForRejected(t *testing.T) {
	s := newPageShop(t)
	both := choosing("1", 1, policy.ChangedMind)
	both.Items = append(both.Items, choosing("2", 1, policy.ChangedMind).Items...)
	v := s.anaAsks(both).confirmed()
	s.receives(v, lamp, order.Units{"2": 1})
	s.Do(s.Support.RecordReturn(t.Context(), v.Ref, desk.Parcel{Received: lamp, Rejected: order.Units{"2": 1}, Reason: "It is torn."}))
	v.Offers("54.00")
	v.Approve()
	if left := v.stands(returns.Refunded).LeftOut(); !slices.Equal(left, []string{"1 × Wool Scarf"}) {
		t.Errorf("the page says that %v was left out", left)
	}

	withdrawal, _ := s.withdraws("Ana Example", "1001", "ana@example.com")
	withdrawal.Is(ticket.NeedsPerson, ticket.RejectedBefore)
	s.Do(s.Support.Propose(t.Context(), withdrawal.Ref, edit(policy.ChangedMind, lamp)))
	if told := withdrawal.Load().Last(func(a *ticket.Action) bool { return a.Notice == notice.Return }); told == nil {
		t.Error("the other lamp is not asked back")
	}
}
