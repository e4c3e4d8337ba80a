package orchestrator

import (
	"context"
	"log/slog"
	"sync"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// maxWaiting bounds each tenant's queue. A ticket that does not fit is left to the sweep.
const maxWaiting = 10_000

// ModelQueue runs the tickets that need a model in the background, so that no job waits for a model's answer.
// It is not a River queue, because River cannot share one limit fairly among tenants.
// It is kept only in memory: the sweep finds a ticket again if its run is not recorded or the process ends.
type ModelQueue struct {
	orchestrator Orchestrator
	limit        int
	// run investigates one ticket with the models. interrupt cancels all such runs.
	run       func(shop.TenantID, ticket.ID)
	interrupt context.CancelFunc
	runs      sync.WaitGroup

	mu      sync.Mutex
	tenants map[shop.TenantID]*tenantQueue
	running int
	stopped bool
}

// tenantQueue is one tenant's tickets. Those of small jobs go first, because a person may be waiting for them.
type tenantQueue struct {
	urgent, bulk []ticket.ID
	waiting      map[ticket.ID]bool
	running      int
}

func (t *tenantQueue) push(id ticket.ID, bulk bool) {
	if t.waiting[id] || len(t.waiting) >= maxWaiting {
		return
	}
	t.waiting[id] = true
	if bulk {
		t.bulk = append(t.bulk, id)
	} else {
		t.urgent = append(t.urgent, id)
	}
}

func (t *tenantQueue) pop() ticket.ID {
	from := &t.urgent
	if len(t.urgent) == 0 {
		from = &t.bulk
	}
	id := (*from)[0]
	*from = (*from)[1:]
	delete(t.waiting, id)
	return id
}

// StartModelQueue starts a queue that runs up to limit tickets at the same time.
// A tenant that has no run may always start one, even above the limit.
func (o Orchestrator) StartModelQueue(ctx context.Context, limit int, log *slog.Logger) *ModelQueue {
	ctx, interrupt := context.WithCancel(context.WithoutCancel(ctx))
	run := func(tenant shop.TenantID, id ticket.ID) {
		err := o.consult(ctx, tenant, id)
		if err != nil && ctx.Err() == nil {
			log.Error("investigation failed", "tenant", tenant, "ticket", id, "error", err)
		}
	}
	return &ModelQueue{
		orchestrator: o,
		limit:        limit,
		run:          run,
		interrupt:    interrupt,
		tenants:      map[shop.TenantID]*tenantQueue{},
	}
}

// Investigate runs the tickets of a batch that need no model, and queues the others.
func (q *ModelQueue) Investigate(ctx context.Context, batch db.Batch) error {
	ids, err := q.orchestrator.investigateAtOnce(ctx, batch)
	if len(ids) == 0 {
		return err
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.tenants[batch.Tenant] == nil {
		q.tenants[batch.Tenant] = &tenantQueue{waiting: map[ticket.ID]bool{}}
	}
	bulk := len(batch.Tickets) >= db.BatchSize
	for _, id := range ids {
		q.tenants[batch.Tenant].push(id, bulk)
	}
	q.startRuns()
	return err
}

// startRuns starts as many waiting tickets as the limit allows. The lock must be held.
func (q *ModelQueue) startRuns() {
	for !q.stopped {
		tenant, next := q.leastServed()
		if next == nil || (q.running >= q.limit && next.running > 0) {
			return
		}
		id := next.pop()
		next.running++
		q.running++
		q.runs.Go(func() {
			q.run(tenant, id)
			q.mu.Lock()
			defer q.mu.Unlock()
			next.running--
			q.running--
			q.startRuns()
		})
	}
}

// leastServed returns the tenant with the fewest runs, among those that have a ticket waiting.
func (q *ModelQueue) leastServed() (tenant shop.TenantID, least *tenantQueue) {
	for id, t := range q.tenants {
		if len(t.waiting) > 0 && (least == nil || t.running < least.running) {
			tenant, least = id, t
		}
	}
	return tenant, least
}

// Stop lets the runs finish for as long as ctx allows, and then interrupts them. The models' answers so far are kept.
func (q *ModelQueue) Stop(ctx context.Context) {
	q.mu.Lock()
	q.stopped = true
	q.mu.Unlock()
	cancelInterrupt := context.AfterFunc(ctx, q.interrupt)
	defer cancelInterrupt()
	q.runs.Wait()
	q.interrupt()
}
