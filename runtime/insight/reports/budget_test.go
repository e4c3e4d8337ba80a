package reports_test

import (
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/insight/reports"
	"github.com/refundry/refundry/runtime/readers/builtin"
	"github.com/refundry/refundry/runtime/readers/model"
)

func TestALeadsRunsArePaidFromTheShopsOwnBudgetAndLeaveSomeForItsTickets(t *testing.T) {
	t.Parallel()
	const budget, oneTicket = 120_000, 3000 + 600
	s, server := shoptest.New(t), shoptest.NewModel(t, shoptest.OneLamp)
	other := s.Neighbour(shop.Tenant{ID: "other"})
	settings := server.Settings()
	settings.Budget = budget
	spent := func(s *shoptest.Shop) int {
		return queried(s, func(tx *db.Tx) ([]int, error) {
			return db.Column[int](tx, `SELECT coalesce(sum(cost_micros), 0) FROM model_usage`)
		})[0]
	}
	submit := func(id ticket.ID) *shoptest.Ticket {
		return s.Submit(ticket.Ticket{ID: id, Body: "One lamp is cracked."})
	}
	s.Import(shoptest.Lamps(shoptest.Delivered))
	run := submit("first").Load().Run

	var result agent.Result
	for n := 0; result.Outage == nil; n++ {
		if got := spent(s); got != n*oneTicket || got > budget*3/4 {
			t.Fatalf("%d replays are counted at %d", n, got)
		}
		var err error
		// A new agent each time, as after a restart.
		result, err = reports.ReplayRun(t.Context(), s.DB, s.Lead.By, model.New(settings, builtin.Maker{}), run)
		s.Must(err)
	}
	s.Agent = model.New(settings, builtin.Maker{})
	other.Agent = s.Agent
	before := spent(s)
	if scoreSuite(s, db.TheGate); result.Outage.Why != agent.BudgetSpent || spent(s) > budget*3/4 {
		t.Errorf("the replays ended with %+v, and the gate took %d to %d", result.Outage, before, spent(s))
	}
	before = spent(s)
	if submit("second"); spent(s) != before+oneTicket {
		t.Errorf("a ticket then took %d to %d", before, spent(s))
	}
	if scoreSuite(other, db.TheGate); spent(other) == 0 {
		t.Error("another shop's gate was not paid for")
	}
}
