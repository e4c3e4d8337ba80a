package ticket

import (
	"slices"
	"testing"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/shop"
)

var onlyApprover = shop.Person{ID: "fay", Roles: []gate.Role{gate.Finance}}

// awaitingFinance is a ticket whose one action is a pending refund of 80.00 USD.
func awaitingFinance(changes ...func(*scene)) scene {
	pending := func(s *scene) {
		action := &Action{Approval: Approval{Status: Pending, Open: true}}
		action.Kind = Refund
		action.Approver = gate.Finance
		action.Quote.Currency = "USD"
		action.Quote.Amount = 8000
		s.Actions = Actions{action}
		s.Totals = &Totals{}
	}
	return newScene(ForApproval, append([]func(*scene){pending}, changes...)...)
}

func limitedTo(currency money.Currency, each, twoAbove money.Amount) func(*scene) {
	return func(s *scene) {
		s.Tenant.Settings.Limits = shop.Limits{}.With(currency, shop.Tier{Others: each, TwoAbove: twoAbove})
	}
}

func editedByHer(s *scene)   { s.Handling.Editors = []shop.UserID{onlyApprover.ID} }
func approvedByHer(s *scene) { s.Actions[0].Approval.FirstBy = onlyApprover.ID }
func asANotice(s *scene)     { s.Actions[0].Kind = Message }
func withUnread(s *scene)    { s.Handling.Unread = true }

func TestWhichVerdictsAreOffered(t *testing.T) {
	allButApprove := []Verdict{RequestChanges, PassToLead, Deny}
	for name, c := range map[string]struct {
		scene scene
		want  []Verdict
	}{
		"a refund":           {awaitingFinance(), []Verdict{Approve, RequestChanges, PassToLead, Deny}},
		"a notice":           {awaitingFinance(asANotice), []Verdict{Approve, PassToLead, Deny}},
		"an unread reply":    {awaitingFinance(withUnread), allButApprove},
		"her own edit":       {awaitingFinance(editedByHer), allButApprove},
		"above her limit":    {awaitingFinance(limitedTo("USD", 7999, shop.NoLimit)), allButApprove},
		"she approved first": {awaitingFinance(approvedByHer), nil},
	} {
		if got := c.scene.Allows().Verdicts(onlyApprover, c.scene.Actions[0]); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAShortageSaysWhatTheApproversLack(t *testing.T) {
	needsTwo := limitedTo("USD", shop.NoLimit, 7999)
	for name, c := range map[string]struct {
		scene scene
		want  Shortage
	}{
		"her own edit":          {awaitingFinance(editedByHer), Shortage{Approvals: 1}},
		"a low limit":           {awaitingFinance(limitedTo("USD", 7999, 9000)), Shortage{1, false, AboveLimit}},
		"another currency":      {awaitingFinance(limitedTo("EUR", 9000, 9000)), Shortage{2, false, NotTopTier}},
		"two, and she may":      {awaitingFinance(needsTwo), Shortage{Approvals: 2, OnlySecond: true}},
		"two, and she may not":  {awaitingFinance(needsTwo, editedByHer), Shortage{Approvals: 2}},
		"two, and she did":      {awaitingFinance(needsTwo, approvedByHer), Shortage{Approvals: 1, OnlySecond: true}},
		"a notice has no limit": {awaitingFinance(limitedTo("USD", 1, 1), asANotice), Shortage{Approvals: 1}},
	} {
		if got := c.scene.Shortage(c.scene.Actions[0], []shop.Person{onlyApprover}); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
