// Package shoptest is a shop for tests: the real desk, agent and executor on a real database,
// with a clock that the test moves and jobs that run when the test says. Only tests import it.
package shoptest

import (
	"encoding/json"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/dbtest"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/connectors/webhook"
	"github.com/refundry/refundry/runtime/readers/builtin"
	"github.com/refundry/refundry/runtime/settings"
	"github.com/refundry/refundry/runtime/workflow/desk"
	"github.com/refundry/refundry/runtime/workflow/executor"
	"github.com/refundry/refundry/runtime/workflow/orchestrator"
)

// Start is when a shop's clock starts: three days after Lamps is delivered.
var Start = time.Date(2026, 3, 8, 9, 0, 0, 0, time.UTC)

// Policy has a clause for each way that goods can go, and a return fee of 6.00 USD.
const Policy = `
version: test-v1
clauses:
  - {id: twice, text: Double charges are refunded., when: {reason: [duplicate_charge]}, then: {outcome: refund}}
  - {id: not-shipped, text: Unshipped goods are refunded., when: {state: [unshipped]}, then: {outcome: refund, shipping: whole_order}}
  - {id: in-transit, text: A parcel is stopped first., when: {state: [in_transit]}, then: {outcome: refund, wait_for: intercept}}
  - {id: faulty, text: Damaged goods are refunded., when: {state: [delivered], reason: [damaged], within_days: 30}, then: {outcome: refund, shipping: whole_order}}
  - {id: changed-mind, text: Goods may be returned within 7 days., when: {state: [delivered], within_days: 7}, then: {outcome: refund, wait_for: return, return_fee: {USD: "6.00"}}}
  - {id: too-late, text: The return window has closed., when: {state: [delivered]}, then: {outcome: deny}}
`

// Shipments of everything in Lamps.
const (
	Delivered = `"shipments": [{"id": "shp_1", "status": "delivered", "lines": {"1": 2, "2": 1}, "delivered_at": "2026-03-05T15:00:00Z"}]`
	InTransit = `"shipments": [{"id": "shp_1", "status": "in_transit", "lines": {"1": 2, "2": 1}}]`
)

// Lamps is the order "ord_1" of ana@example.com as JSON: two lamps at 60.00, a scarf at 40.00, 5.00 of shipping,
// and 165.00 USD captured. Each of fields, such as Delivered, is added or replaces the order's own.
func Lamps(fields ...string) string {
	order := map[string]json.RawMessage{}
	for _, part := range append([]string{`"id": "ord_1", "number": "#1001", "currency": "USD", "placed_at": "2026-03-01T10:00:00Z",
		"customer": {"id": "cust_1", "email": "ana@example.com", "name": "Ana Example"}, "shipping": {"price": "5.00"},
		"lines": [{"id": "1", "title": "Desk Lamp", "quantity": 2, "unit_price": "60.00"}, {"id": "2", "title": "Wool Scarf", "quantity": 1, "unit_price": "40.00"}],
		"payments": [{"id": "pay_1", "method": "card", "status": "captured", "amount": "165.00"}]`}, fields...) {
		if err := json.Unmarshal([]byte("{"+part+"}"), &order); err != nil {
			panic(err)
		}
	}
	text, _ := json.Marshal(order)
	return string(text)
}

// Shop is a tenant in approval mode, with one person in each role. It pays by hand until Connect.
type Shop struct {
	testing.TB
	DB                     *db.DB
	ID                     shop.TenantID
	Agent                  agent.Agent
	Support, Finance, Lead desk.Desk
	Admin                  settings.Settings

	policy  string
	elapsed *atomic.Int64
}

// New makes a shop on a database of its own.
func New(t testing.TB) *Shop { return NewUnder(t, Policy) }

// NewUnder is New with another policy.
func NewUnder(t testing.TB, policy string) *Shop {
	s := &Shop{TB: t, DB: dbtest.Open(t), policy: policy, elapsed: new(atomic.Int64)}
	s.DB.Clock = func() time.Time { return Start.Add(time.Duration(s.elapsed.Add(int64(time.Millisecond)))) }
	return s.Neighbour(shop.Tenant{ID: "acme"})
}

// Neighbour makes another shop on the same database and clock.
func (s *Shop) Neighbour(tenant shop.Tenant) *Shop {
	n := &Shop{TB: s.TB, DB: s.DB, ID: tenant.ID, Agent: agent.Agent{Maker: builtin.Maker{}}, policy: s.policy, elapsed: s.elapsed}
	tenant.Mode = gate.Approval
	n.Must(n.DB.Global(n.Context(), func(tx *db.Tx) error { return settings.AddTenant(tx, shop.TheOperator, tenant, []byte(s.policy), "") }))
	n.Support, n.Finance, n.Lead = n.Hire("support", gate.Support), n.Hire("finance", gate.Finance), n.Hire("lead", gate.Lead)
	n.Admin = settings.Settings{DB: n.DB, By: n.Hire("admin", gate.Admin).By}
	return n
}

// Hire adds the person name@example.com.
func (s *Shop) Hire(name string, roles ...gate.Role) desk.Desk {
	person, err := accounts.Accounts{DB: s.DB}.Add(s.Context(), shop.Operator(s.ID), name+"@example.com", "", roles)
	s.Must(err)
	return desk.Desk{DB: s.DB, By: person}
}

// Connect sends the shop's refunds to a new ledger.
func (s *Shop) Connect() *Ledger {
	ledger := NewLedger(s)
	s.Set(webhook.Payments, connectors.Values{"url": ledger.URL, "secret": Secret})
	return ledger
}

// Must ends the test on an error.
func (s *Shop) Must(err error) {
	s.Helper()
	dbtest.Must(s.TB, err)
}

// Do is Must, and then Work.
func (s *Shop) Do(err error) {
	s.Helper()
	s.Must(err)
	s.Work()
}

// Refused ends the test unless err is a refusal of that kind that contains the words.
func (s *Shop) Refused(err error, code fault.Code, words string) {
	s.Helper()
	if err == nil || fault.CodeOf(err) != code || !strings.Contains(err.Error(), words) {
		s.Fatalf("got %v, want a refusal (%s) with %q", err, code, words)
	}
}

// Work runs the jobs that were committed, and those that they lead to.
func (s *Shop) Work() {
	s.Helper()
	runs := orchestrator.Orchestrator{DB: s.DB, Agent: s.Agent}
	type job struct {
		Kind ticket.Job `db:"kind"`
		Args struct {
			db.Batch
			Slot shop.Slot
		} `db:"args"`
	}
	for range 100 {
		jobs, err := db.Get(s.Context(), s.DB, s.ID, func(tx *db.Tx) ([]job, error) {
			return db.Rows[job](tx, `WITH j AS (DELETE FROM river_job RETURNING id, kind, args) SELECT kind, args FROM j ORDER BY id`)
		})
		if s.Must(err); len(jobs) == 0 {
			return
		}
		for _, j := range jobs {
			switch j.Kind {
			case ticket.Investigate:
				s.Must(runs.Investigate(s.Context(), j.Args.Batch))
			case ticket.Refresh:
				s.Must(runs.Refresh(s.Context(), j.Args.Batch))
			case ticket.Recheck:
				s.Must(executor.Executor{DB: s.DB}.Recheck(s.Context(), j.Args.Batch))
			case ticket.Execute:
				s.Must(executor.Executor{DB: s.DB}.Execute(s.Context(), j.Args.Batch))
			case ticket.Job(db.SyncJob{}.Kind()):
				s.Must(runs.Sync(s.Context(), db.SyncJob{Tenant: j.Args.Tenant, Slot: j.Args.Slot}))
			case ticket.Job(db.DeliverJob{}.Kind()):
				s.Must(executor.Executor{DB: s.DB}.Deliver(s.Context(), db.DeliverJob{Tenant: j.Args.Tenant, Slot: j.Args.Slot}))
			}
		}
	}
	s.Fatal("the jobs never end")
}

// Tick moves the clock, and nothing else.
func (s *Shop) Tick(d time.Duration) { s.elapsed.Add(int64(d)) }

// Pass moves the clock, sweeps, and works.
func (s *Shop) Pass(d time.Duration) {
	s.Helper()
	s.Tick(d)
	s.Do(orchestrator.Orchestrator{DB: s.DB}.Sweep(s.Context()))
}

// Import stores orders from JSON Lines, and does not Work.
func (s *Shop) Import(orders ...string) {
	s.Helper()
	report, err := imports.Orders(imports.File{Reader: strings.NewReader(strings.Join(orders, "\n")), Zone: time.UTC}, func(batch []order.Order) error {
		_, err := s.Support.PutOrders(s.Context(), batch)
		return err
	})
	if s.Must(err); report.Rejected > 0 {
		s.Fatal(report.Problems)
	}
}

// Submit sends a ticket, by default from Ana and now, and works.
func (s *Shop) Submit(t ticket.Ticket) *Ticket {
	s.Helper()
	if t.From == "" {
		t.From = "ana@example.com"
	}
	if t.ReceivedAt.IsZero() {
		t.ReceivedAt = s.DB.Clock()
	}
	t, err := t.Checked()
	s.Must(err)
	_, err = s.Support.Submit(s.Context(), []ticket.Ticket{t})
	s.Do(err)
	return &Ticket{s, desk.Ref{ID: t.ID}}
}

// Request sends a structured request about ord_1.
func (s *Shop) Request(id ticket.ID, reason policy.Reason, lines order.Units) *Ticket {
	s.Helper()
	return s.Submit(ticket.Ticket{ID: id, Order: "ord_1", Request: &quote.Request{Reason: reason, Lines: lines}})
}

// Decide has a person decide an action, and returns their refusal. It does not Work.
func (s *Shop) Decide(by desk.Desk, action *ticket.Action, verdict ticket.Verdict, note string) error {
	decided, err := db.First(by.Decide(s.Context(), ticket.Decision{Action: action.ID, Verdict: verdict, Hash: action.Hash, Note: note}))
	s.Must(err)
	return decided.Refusal
}

func (s *Shop) as(role gate.Role) desk.Desk {
	if role == gate.Finance {
		return s.Finance
	}
	return s.Support
}

// Approve has the right role approve what is pending, and works.
func (t *Ticket) Approve() *Ticket {
	t.shop.Helper()
	action := t.Pending()
	t.shop.Do(t.shop.Decide(t.shop.as(action.Approver), action, ticket.Approve, ""))
	return t
}

// Task finds the open task for a capability.
func (t *Ticket) Task(capability gate.Capability) desk.Task {
	t.shop.Helper()
	r := t.Load()
	for _, action := range slices.Backward(r.Actions) {
		for i, step := range action.Progress {
			if step.WithPerson() && action.Steps[i].Capability == capability {
				return desk.Task{Ticket: t.ID, Action: action.ID, Step: i}
			}
		}
	}
	t.shop.Fatalf("%s has no %s task: it is %s (%s: %s)", t.ID, capability, r.Status, r.Why, r.Detail)
	return desk.Task{}
}

// Complete has support do a task that moves no money, and works.
func (t *Ticket) Complete(capability gate.Capability) *Ticket {
	t.shop.Helper()
	t.shop.Do(t.shop.Support.Complete(t.shop.Context(), t.Task(capability)))
	return t
}
