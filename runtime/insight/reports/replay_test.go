package reports_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/replay"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/insight/reports"
)

// replayWith replays shoptest.Policy after replacing pairs of old and new text.
func replayWith(s *shoptest.Shop, pairs ...string) replay.Report {
	policy, err := policy.Parse([]byte(strings.NewReplacer(pairs...).Replace(shoptest.Policy)))
	s.Must(err)
	report, err := db.Get(s.Context(), s.DB, s.ID, func(tx *db.Tx) (replay.Report, error) { return reports.Replay(s.Context(), tx, policy) })
	s.Must(err)
	return report
}

func TestAReplayShowsWhatFlipsAndWhatThatCosts(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	s.Connect()
	ask := func(id, body string, fields ...string) *shoptest.Ticket {
		s.Import(shoptest.Lamps(append([]string{shoptest.Delivered, fmt.Sprintf(`"id": %q`, id)}, fields...)...))
		return s.Submit(ticket.Ticket{ID: ticket.ID(id), Order: id, Body: body})
	}
	const broken, unwanted = "Please refund one lamp, it is broken.", "I want to return the scarf."
	ask("paid", broken).Approve()
	ask("euros", broken, `"currency": "EUR"`)
	ask("unshipped", unwanted, `"shipments": []`)
	ask("unclear", "Hello there.")
	s.Tick(ticket.Days(7))
	ask("late", unwanted)
	excepted := ask("excepted", unwanted)
	s.Do(s.Support.Propose(s.Context(), excepted.Ref, ticket.Edit{
		Order: "excepted", Request: quote.Request{Reason: policy.ChangedMind, Lines: order.Units{"2": 1}},
		Exception: &quote.Exception{Override: true, WaiveFees: true, NoWait: true}, Note: "A loyal customer.",
	}))

	if same := replayWith(s); len(same.Flips) > 0 || same.Tickets != 6 || same.Compared != 5 {
		t.Errorf("the same policy gives %+v", same)
	}
	report := replayWith(s, "within_days: 7", "within_days: 14", "within_days: 30}, then: {", "within_days: 30}, then: {restocking_percent: 10, ",
		"[unshipped]}, then: {outcome: refund", "[unshipped]}, then: {outcome: escalate")
	var flips []string
	for _, f := range report.Flips {
		flips = append(flips, fmt.Sprintf("%s: %s %d, then %s %d", f.Ticket, f.Before.Outcome, f.Before.Amount, f.After.Outcome, f.After.Amount))
	}
	if !slices.Equal(flips, []string{
		"late: deny 0, then refund 3400", "unshipped: refund 4000, then escalate 0", "euros: refund 6000, then refund 5400", "paid: refund 6000, then refund 5400",
	}) {
		t.Errorf("flips: %q", flips)
	}
	if !slices.Equal(report.Costs, []replay.Cost{{Currency: "EUR", Tickets: 1, Less: 6_00}, {Currency: "USD", Tickets: 3, More: 34_00, Less: 6_00, ToPerson: 40_00}}) {
		t.Errorf("costs: %+v", report.Costs)
	}
	if other := replayWith(s.Neighbour(shop.Tenant{ID: "other"})); other.Tickets != 0 {
		t.Errorf("another shop replays %d tickets", other.Tickets)
	}
}

// BenchmarkReplay replays the most tickets that a replay covers, each about its own order, and every one flips.
func BenchmarkReplay(b *testing.B) {
	s := shoptest.New(b)
	const batch = 1000
	for from := 0; from < replay.MaxTickets; from += batch {
		orders, tickets := make([]string, batch), make([]ticket.Ticket, batch)
		for i := range batch {
			id := fmt.Sprint("ord_", from+i)
			orders[i] = shoptest.Lamps(shoptest.Delivered, fmt.Sprintf(`"id": %q, "number": "#%d"`, id, from+i))
			tickets[i] = ticket.Ticket{ID: ticket.ID(id), From: "ana@example.com", ReceivedAt: shoptest.Start, Order: id, Request: &quote.Request{Reason: policy.ChangedMind}}
		}
		s.Import(orders...)
		_, err := s.Support.Submit(s.Context(), tickets)
		s.Do(err)
	}
	for b.Loop() {
		if flips := len(replayWith(s, "6.00", "9.00").Flips); flips != replay.MaxTickets {
			b.Fatalf("%d flips", flips)
		}
	}
}
