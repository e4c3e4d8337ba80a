package orchestrator_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/readers/builtin"
	"github.com/refundry/refundry/runtime/readers/model"
	"github.com/refundry/refundry/runtime/workflow/desk"
	"github.com/refundry/refundry/runtime/workflow/orchestrator"
)

const crackedLamp = "One lamp arrived cracked. Please refund it."

// modelShop is a shop whose agent is a scripted model.
type modelShop struct {
	*shoptest.Shop
	model *shoptest.Model
}

func newModelShop(t *testing.T, script func(shoptest.Question) shoptest.Answer) modelShop {
	t.Parallel()
	s := modelShop{shoptest.New(t), shoptest.NewModel(t, script)}
	s.Agent = s.model.Agent()
	s.Import(shoptest.Lamps(shoptest.Delivered))
	return s
}

// queue submits tickets, and does not Work.
func (s modelShop) queue(n int) db.Batch {
	batch := db.Batch{Tenant: s.ID}
	var tickets []ticket.Ticket
	for i := range n {
		id := ticket.ID(fmt.Sprint("T-", i+1))
		batch.Tickets, tickets = append(batch.Tickets, id), append(tickets, ticket.Ticket{ID: id, From: "ana@example.com", ReceivedAt: shoptest.Start, Body: crackedLamp})
	}
	_, err := s.Support.Submit(s.Context(), tickets)
	s.Must(err)
	return batch
}

// start works on a batch in the background, and returns the wait for its end.
func (s modelShop) start(ctx context.Context, a agent.Agent, batch db.Batch) (wait func()) {
	done := make(chan error, 1)
	go func() { done <- orchestrator.Orchestrator{DB: s.DB, Agent: a}.Investigate(ctx, batch) }()
	return func() { s.Must(<-done) }
}

func (s modelShop) expect(query, want string) {
	s.Helper()
	got, err := db.Get(s.Context(), s.DB, s.ID, func(tx *db.Tx) ([]string, error) { return db.Column[string](tx, query) })
	if s.Must(err); strings.Join(got, " ") != want {
		s.Errorf("%s gave %q, want %q", query, got, want)
	}
}

func (s modelShop) outage(want ticket.Why) {
	s.Helper()
	s.expect(fmt.Sprintf(`SELECT outage FROM model_usage WHERE day = '%s' AND outage IS NOT NULL`, s.DB.Clock().Format(time.DateOnly)), string(want))
}

// pausing is a script that stops at the nth question to the Maker, until resume is closed.
func pausing(n int, script func(shoptest.Question) shoptest.Answer) (_ func(shoptest.Question) shoptest.Answer, reached, resume chan struct{}) {
	reached, resume = make(chan struct{}), make(chan struct{})
	return func(q shoptest.Question) shoptest.Answer {
		answer := script(q)
		if !q.ToChecker() && q.N == n {
			answer.After = resume
			close(reached)
		}
		return answer
	}, reached, resume
}

func TestAModelGetsThePolicysSkillAndItsUsageIsCounted(t *testing.T) {
	s := newModelShop(t, shoptest.OneLamp)
	s.Must(s.DB.As(s.Context(), s.ID, func(tx *db.Tx) error {
		return tx.Exec(`WITH p AS (INSERT INTO policies (version, source, skill, author, created_at) VALUES ('test-v2', $1, 'Chips are damage.', 'lead', now()))
			UPDATE tenants SET policy = 'test-v2'`, strings.Replace(shoptest.Policy, "test-v1", "test-v2", 1))
	}))
	s.Submit(ticket.Ticket{ID: "T-1", Body: crackedLamp}).Offers("60.00")
	s.Request("T-2", policy.Damaged, order.Units{"2": 1})
	if s.model.Expect(1, 1); !strings.HasSuffix(s.model.Questions()[0].Messages[0].Content, "Chips are damage.") {
		t.Error("the Maker did not get the skill")
	}
	s.expect(`SELECT (day, calls, input_tokens, output_tokens, cost_micros)::text FROM model_usage`, "(2026-03-08,2,2000,200,3600)")
	s.expect(`SELECT count(*) FROM leases`, "0")
}

func TestNeitherADuplicateJobNorTheSweepDoublesTheCalls(t *testing.T) {
	script, reached, resume := pausing(1, shoptest.OneLamp)
	s := newModelShop(t, script)
	wait := s.start(t.Context(), s.Agent, s.queue(1))
	<-reached
	s.expect(`SELECT status FROM tickets`, "investigating")
	s.Work()

	// Twice the lease's first term passes, in steps that the run has time to renew it in.
	for range 3 {
		s.Tick(10 * time.Second)
		for renewed := false; !renewed; time.Sleep(20 * time.Millisecond) {
			var err error
			renewed, err = db.Get(t.Context(), s.DB, s.ID, func(tx *db.Tx) (bool, error) {
				return db.First(db.Column[bool](tx, `SELECT expires_at > $1 FROM leases`, tx.Now.Add(10*time.Second)))
			})
			s.Must(err)
		}
		s.Pass(0)
		s.start(t.Context(), s.Agent, db.Batch{Tenant: s.ID, Tickets: []ticket.ID{"T-1"}})()
	}
	close(resume)
	wait()
	s.model.Expect(1, 1)
	s.expect(`SELECT status FROM tickets, runs`, "awaiting_approval")
}

func TestAnInterruptedRunIsNotRecordedAndItsRoundsAreNotAskedAgain(t *testing.T) {
	script, reached, _ := pausing(2, func(q shoptest.Question) shoptest.Answer {
		if q.ToChecker() && q.N == 1 {
			return shoptest.Objects("Look again.")
		}
		return shoptest.OneLamp(q)
	})
	s := newModelShop(t, script)
	ctx, interrupt := context.WithCancel(t.Context())
	wait := s.start(ctx, s.Agent, s.queue(1))
	<-reached
	interrupt()
	wait()
	s.expect(`SELECT count(*) FROM runs`, "0")
	s.Work()
	s.model.Expect(3, 2)
	s.expect(`SELECT (status, json_array_length(result->'rounds'))::text FROM tickets, runs`, "(awaiting_approval,2)")
}

func TestARunThatCannotBeStoredIsTracedAndGoesToAPerson(t *testing.T) {
	for name, breakage := range map[string]string{
		"its draft":  `ALTER TABLE actions ADD CONSTRAINT no_room CHECK (false)`,
		"its budget": `ALTER TABLE model_usage ADD CONSTRAINT no_room CHECK (false)`,
	} {
		t.Run(name, func(t *testing.T) {
			s := newModelShop(t, shoptest.OneLamp)
			s.Must(s.DB.Global(t.Context(), func(tx *db.Tx) error { return tx.Exec(breakage) }))
			err := orchestrator.Orchestrator{DB: s.DB, Agent: s.Agent}.Investigate(t.Context(), s.queue(1))
			if err == nil || !strings.Contains(err.Error(), "no_room") {
				t.Errorf("the failure was not returned: %v", err)
			}
			s.expect(`SELECT (status, why, detail::text LIKE '%no_room%')::text FROM tickets`, "(needs_person,run_failed,t)")
			s.expect(`SELECT result->>'stop_reason' FROM runs`, "failed")
			s.expect(`SELECT count(*) FROM leases`, "0")
		})
	}
}

func TestWhatChangesWhileAModelReadsIsNotLost(t *testing.T) {
	for name, c := range map[string]struct {
		change func(modelShop) error
		calls  int
		want   string
	}{
		"a rerun": {func(s modelShop) error { return s.Support.Rerun(s.Context(), desk.Ref{ID: "T-1"}) }, 1, "6000"},
		"a new order": {func(s modelShop) error {
			s.Import(shoptest.Lamps(`"id": "ord_2", "number": "#1002"`))
			return nil
		}, 2, "6000"},
		"an edit": {func(s modelShop) error {
			return s.Support.Propose(s.Context(), desk.Ref{ID: "T-1"}, ticket.Edit{Order: "ord_1", Request: quote.Request{Reason: policy.Damaged, Lines: order.Units{"2": 1}}})
		}, 1, "4000"},
	} {
		t.Run(name, func(t *testing.T) {
			script, reached, resume := pausing(1, shoptest.OneLamp)
			s := newModelShop(t, script)
			wait := s.start(t.Context(), s.Agent, s.queue(1))
			<-reached
			s.Do(c.change(s))
			close(resume)
			wait()
			s.Work()
			s.model.Expect(c.calls, c.calls)
			s.expect(`SELECT summary->>'amount' FROM tickets, runs`, c.want)
			s.expect(`SELECT count(*) FROM leases`, "0")
		})
	}
}

func TestASwitchTakesHoldInARunThatIsWithAModel(t *testing.T) {
	script, reached, resume := pausing(1, shoptest.OneLamp)
	s := newModelShop(t, script)
	wait := s.start(t.Context(), s.Agent, s.queue(1))
	<-reached
	s.Do(s.Admin.Switch(t.Context(), gate.Agent, false))
	close(resume)
	wait()
	s.Work()
	s.model.Expect(1, 0)
	s.expect(`SELECT why FROM tickets`, "agent_disabled")
}

func TestTheBudgetHoldsAcrossProcessesForEachTenantAndDay(t *testing.T) {
	s := newModelShop(t, shoptest.OneLamp)
	settings := s.model.Settings()
	settings.Budget = 60_000
	batch := s.queue(30)
	var processes sync.WaitGroup
	for range 3 {
		processes.Go(s.start(t.Context(), model.New(settings, builtin.Maker{}), batch))
	}
	processes.Wait()
	billed := 0
	for _, q := range s.model.Questions() {
		billed += map[bool]int{false: 3000, true: 600}[q.ToChecker()]
	}
	if billed == 0 || billed > 60_000 {
		t.Errorf("the server would bill %d of 60000", billed)
	}
	s.expect(`SELECT cost_micros FROM model_usage`, fmt.Sprint(billed))
	s.expect(`SELECT count(*) FROM runs`, "30")

	settings.Budget = agent.Micros(billed)
	s.Agent = model.New(settings, builtin.Maker{})
	s.Submit(ticket.Ticket{ID: "late", Body: crackedLamp})
	s.expect(`SELECT result->'outage'->>'why' FROM runs WHERE ticket_id = 'late'`, "model_budget_spent")
	s.outage(agent.BudgetSpent)

	neighbour := modelShop{s.Neighbour(shop.Tenant{ID: "other"}), s.model}
	neighbour.Agent = s.Agent
	neighbour.Import(shoptest.Lamps(shoptest.Delivered))
	neighbour.Submit(ticket.Ticket{ID: "T-1", Body: crackedLamp})
	neighbour.expect(`SELECT cost_micros FROM model_usage`, "3600")
	neighbour.outage("")

	s.Tick(24 * time.Hour)
	s.outage("")
	s.Submit(ticket.Ticket{ID: "tomorrow", Body: crackedLamp})
	s.expect(`SELECT cost_micros FROM model_usage WHERE day = '2026-03-09'`, "3600")
}

func TestAnOutageIsShownUntilAModelAnswers(t *testing.T) {
	var up atomic.Bool
	s := newModelShop(t, func(q shoptest.Question) shoptest.Answer {
		if up.Load() {
			return shoptest.OneLamp(q)
		}
		return shoptest.Fails(http.StatusUnauthorized, "")
	})
	s.Submit(ticket.Ticket{ID: "T-1", Body: crackedLamp}).Offers("60.00")
	s.Submit(ticket.Ticket{ID: "T-2", Body: "Hm."}).Is(ticket.NeedsPerson, ticket.NotARefund)
	s.outage(agent.ModelUnavailable)
	s.expect(`SELECT (calls, cost_micros)::text FROM model_usage`, "(0,0)")

	up.Store(true)
	s.Agent = s.model.Agent()
	s.Submit(ticket.Ticket{ID: "T-3", Body: crackedLamp})
	s.outage("")
}
