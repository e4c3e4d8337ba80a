package reports_test

import (
	"strings"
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
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/insight/reports"
)

func leadOf(s *shoptest.Shop) reports.Lead { return reports.Lead{DB: s.DB, By: s.Lead.By} }

func scorecard(s *shoptest.Shop, id db.ScorecardID) read.Scorecard {
	card, err := db.Get(s.Context(), s.DB, s.ID, func(tx *db.Tx) (read.Scorecard, error) { return read.ScorecardByID(tx, id) })
	s.Must(err)
	return card
}

func scoreSuite(s *shoptest.Shop, suite db.SuiteName) read.Scorecard {
	s.Helper()
	id, err := leadOf(s).Start(s.Context(), suite)
	s.Must(err)
	s.Must(reports.Scorer{DB: s.DB, Agent: s.Agent}.Score(s.Context(), db.EvalJob{Tenant: s.ID, Scorecard: id}))
	return scorecard(s, id)
}

func TestARunWhoseProcessDiesLapsesAndLetsAnotherStart(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	lost, err := leadOf(s).Start(t.Context(), db.TheGate)
	s.Must(err)
	_, err = leadOf(s).Start(t.Context(), db.TheGate)
	s.Refused(err, fault.Conflict, "under way")
	s.Tick(2 * time.Hour)
	s.Must(reports.Scorer{DB: s.DB, Agent: s.Agent}.Score(t.Context(), db.EvalJob{Tenant: s.ID, Scorecard: lost}))
	if card := scorecard(s, lost); card.Running || card.Scored {
		t.Errorf("a run that never began is %+v", card)
	}

	sound := s.Agent
	s.Interrupt(func() { s.Tick(time.Minute) }) // to the database, a minute without a heartbeat
	if card := scoreSuite(s, db.TheGate); card.Running || card.Scored {
		t.Errorf("a run that fell silent is %+v", card)
	}
	if s.Agent = sound; !scoreSuite(s, db.TheGate).Report.Passed() {
		t.Error("the next run did not pass")
	}
}

func TestASuiteIsOneShopsAndOneBadLineSpoilsIt(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	line := `{"id": "c1", "now": "2026-03-08T09:00:00Z", "policy": "plain", "orders": [` + shoptest.Lamps() + `], "expect": {"amount": "1.00"},
		"ticket": {"from": "ana@example.com", "body": "Card 4242 4242 4242 4242", "order": "ord_1", "request": {"reason": "changed_mind"}}}`
	line = strings.ReplaceAll(line, "\n", "")
	s.Refused(leadOf(s).PutSuite(t.Context(), "mine", strings.NewReader(line+"\n{")), fault.Invalid, "line 2")
	s.Refused(leadOf(s).PutSuite(t.Context(), "mine", strings.NewReader("\n")), fault.Invalid, "0 cases")
	s.Refused(reports.Lead{DB: s.DB, By: s.Support.By}.PutSuite(t.Context(), "mine", strings.NewReader(line)), fault.Forbidden, "lead")
	s.Must(leadOf(s).PutSuite(t.Context(), "mine", strings.NewReader(line)))
	if card := scoreSuite(s, "mine"); card.Report.Passed() || card.Report.Cases[0].Compared[0].Got != `"165.00"` || card.Policy != "test-v1" || card.Release.Build == "" {
		t.Errorf("got %+v", card)
	}
	source, err := db.Get(t.Context(), s.DB, s.ID, func(tx *db.Tx) (string, error) { return db.First(db.Column[string](tx, `SELECT source FROM suites`)) })
	if s.Must(err); strings.Contains(source, "4242 4242") {
		t.Error("a card number was stored")
	}
	_, err = leadOf(s.Neighbour(shop.Tenant{ID: "other"})).Start(t.Context(), "mine")
	s.Refused(err, fault.NotFound, "")
}

func TestACorrectionJoinsItsOwnShopsGateUntilItIsRemoved(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	s.Import(shoptest.Lamps(shoptest.Delivered), shoptest.Lamps(`"id": "ord_2", "number": "#1002"`))
	vague := s.Submit(ticket.Ticket{ID: "T-1", Body: "I want a refund for some of it. Ana"})
	_, err := leadOf(s).KeepCorrection(t.Context(), vague.ID)
	s.Refused(err, fault.Conflict, "Nobody has corrected")
	s.Do(s.Support.Propose(t.Context(), vague.Ref, ticket.Edit{Order: "ord_1", Request: quote.Request{Reason: policy.Damaged, Lines: order.Units{"2": 1}}}))
	var id string
	for range 2 {
		id, err = leadOf(s).KeepCorrection(t.Context(), vague.ID)
		s.Must(err)
	}
	kept, err := db.Get(t.Context(), s.DB, s.ID, func(tx *db.Tx) ([]read.Regression, error) { return read.Regressions(tx, "") })
	if s.Must(err); len(kept) != 1 || len(kept[0].Case.Orders) != 2 || kept[0].Case.Ticket.Order != "" || string(kept[0].Case.Expect["amount"]) != `"40.00"` {
		t.Fatalf("kept %+v", kept)
	}
	ours, theirs := scoreSuite(s, db.TheGate), scoreSuite(s.Neighbour(shop.Tenant{ID: "other"}), db.TheGate)
	if ours.Report.Passed() || !theirs.Report.Passed() || ours.Total != theirs.Total+1 {
		t.Errorf("ours: %s of %d cases; theirs: %s of %d", ours.Report.Verdict(), ours.Total, theirs.Report.Verdict(), theirs.Total)
	}
	if s.Must(leadOf(s).RemoveRegression(t.Context(), id)); !scoreSuite(s, db.TheGate).Report.Passed() {
		t.Error("the gate still fails")
	}
}

func TestAnErasedCustomersCasesLeaveTheSuitesAndTheirScorecards(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	s.Import(shoptest.Lamps())
	from := func(name string) string {
		return `{"id": "` + name + `", "now": "2026-03-08T09:00:00Z", "ticket": {"from": "` + name + `@example.com", "body": "Hello"}, "expect": {"amount": null}}` + "\n"
	}
	for name, source := range map[db.SuiteName]string{"both": from("ana") + from("joana"), "hers": from("ana"), "others": from("joana")} {
		s.Must(leadOf(s).PutSuite(t.Context(), name, strings.NewReader(source)))
		scoreSuite(s, name)
	}
	_, err := s.Hire("eraser", gate.Admin).EraseCustomer(t.Context(), "ana@example.com")
	s.Must(err)
	left, err := db.Get(t.Context(), s.DB, s.ID, func(tx *db.Tx) (string, error) {
		return db.First(db.Column[string](tx, `
			SELECT string_agg(concat_ws(' ', suite, json_array_length(outcomes), source::json ->> 'id'), ', ' ORDER BY suite)
			FROM scorecards LEFT JOIN suites ON name = suite`))
	})
	if want := "both 0 joana, hers 0, others 1 joana"; err != nil || left != want {
		t.Errorf("got %q (%v), want %q", left, err, want)
	}
}
