package orchestrator

import (
	"context"
	"log/slog"
	"sync"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// maxWaiting bounds each tenant's line. A ticket that finds no place is left to the sweep.
const maxWaiting = 10_000

// Crew takes tickets to the models in the background, so that no job waits for an answer.
// Its lines are only prompts, as jobs are: the sweep finds whatever a process forgets.
type Crew struct {
	consult   func(shop.TenantID, ticket.ID)
	atOnce    func(context.Context, db.Batch) ([]ticket.ID, error)
	size      int
	interrupt context.CancelFunc
	members   sync.WaitGroup

	mu      sync.Mutex
	lines   map[shop.TenantID]*line
	running int
	closed  bool
}

// line is one tenant's tickets. Bulk work yields to the ticket that someone is watching.
type line struct {
	watched, bulk []ticket.ID
	waiting       map[ticket.ID]bool
	running       int
}

func (l *line) take() (id ticket.ID) {
	if len(l.watched) > 0 {
		id, l.watched = l.watched[0], l.watched[1:]
	} else {
		id, l.bulk = l.bulk[0], l.bulk[1:]
	}
	delete(l.waiting, id)
	return id
}

// StartCrew starts a crew that has size tickets with the models at once.
// A tenant that has none may always start one more.
func (o Orchestrator) StartCrew(ctx context.Context, size int, log *slog.Logger) *Crew {
	ctx, interrupt := context.WithCancel(context.WithoutCancel(ctx))
	return &Crew{atOnce: o.investigateAtOnce, size: size, interrupt: interrupt, lines: map[shop.TenantID]*line{},
		consult: func(tenant shop.TenantID, id ticket.ID) {
			if err := o.consult(ctx, tenant, id); err != nil && ctx.Err() == nil {
				log.Error("investigation failed", "tenant", tenant, "ticket", id, "error", err)
			}
		}}
}

// Investigate is the Orchestrator's, but only queues the tickets that need a model.
func (c *Crew) Investigate(ctx context.Context, batch db.Batch) error {
	ids, err := c.atOnce(ctx, batch)
	if len(ids) == 0 {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.lines[batch.Tenant] == nil {
		c.lines[batch.Tenant] = &line{waiting: map[ticket.ID]bool{}}
	}
	l := c.lines[batch.Tenant]
	queue := &l.watched
	if len(batch.Tickets) >= db.BatchSize {
		queue = &l.bulk
	}
	for _, id := range ids {
		if !l.waiting[id] && len(l.waiting) < maxWaiting {
			*queue, l.waiting[id] = append(*queue, id), true
		}
	}
	c.dispatch()
	return err
}

// dispatch gives each free place to the tenant that has the fewest. The lock must be held.
func (c *Crew) dispatch() {
	for !c.closed {
		var tenant shop.TenantID
		var next *line
		for id, l := range c.lines {
			if len(l.waiting) > 0 && (next == nil || l.running < next.running) {
				tenant, next = id, l
			}
		}
		if next == nil || c.running >= c.size && next.running > 0 {
			return
		}
		id := next.take()
		next.running, c.running = next.running+1, c.running+1
		c.members.Go(func() {
			c.consult(tenant, id)
			c.mu.Lock()
			defer c.mu.Unlock()
			next.running, c.running = next.running-1, c.running-1
			c.dispatch()
		})
	}
}

// Stop lets the runs under way finish for as long as ctx allows, and then interrupts them. Their answers are kept.
func (c *Crew) Stop(ctx context.Context) {
	c.mu.Lock()
	c.closed = true
	c.mu.Unlock()
	defer context.AfterFunc(ctx, c.interrupt)()
	c.members.Wait()
	c.interrupt()
}
