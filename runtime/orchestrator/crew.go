package orchestrator

import (
	"context"
	"log/slog"
	"sync"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/ticket"
)

// maxWaiting bounds each of a crew's queues. A ticket that finds no place is left to the sweep.
const maxWaiting = 10_000

// Crew takes tickets to the models in the background, so that no job waits for an answer.
// Its queues are only prompts, as jobs are: the sweep finds whatever a process forgets.
type Crew struct {
	orchestrator Orchestrator
	// Bulk work yields to the ticket that someone is watching.
	watched, bulk chan errand
	waiting       sync.Map // of errands
	closing       chan struct{}
	interrupt     context.CancelFunc
	members       sync.WaitGroup
}

type errand struct {
	tenant ticket.TenantID
	id     ticket.ID
}

// StartCrew starts a crew that has at most size tickets with the models at once.
func (o Orchestrator) StartCrew(ctx context.Context, size int, log *slog.Logger) *Crew {
	c := &Crew{orchestrator: o, watched: make(chan errand, maxWaiting), bulk: make(chan errand, maxWaiting), closing: make(chan struct{})}
	ctx, c.interrupt = context.WithCancel(context.WithoutCancel(ctx))
	if o.Agent.Fallback == nil {
		return c
	}
	for range size {
		c.members.Go(func() {
			for e, ok := c.next(); ok; e, ok = c.next() {
				c.waiting.Delete(e)
				if err := o.consult(ctx, e.tenant, e.id); err != nil && ctx.Err() == nil {
					log.Error("investigation failed", "tenant", e.tenant, "ticket", e.id, "error", err)
				}
			}
		})
	}
	return c
}

func (c *Crew) next() (e errand, ok bool) {
	select {
	case <-c.closing:
		return e, false
	default:
	}
	select {
	case e = <-c.watched:
	default:
		select {
		case e = <-c.watched:
		case e = <-c.bulk:
		case <-c.closing:
			return e, false
		}
	}
	return e, true
}

// Investigate is the Orchestrator's, but only queues the tickets that need a model.
func (c *Crew) Investigate(ctx context.Context, batch db.Batch) error {
	ids, err := c.orchestrator.investigateAtOnce(ctx, batch)
	queue := c.watched
	if len(batch.Tickets) >= db.BatchSize {
		queue = c.bulk
	}
	for _, id := range ids {
		e := errand{batch.Tenant, id}
		if _, queued := c.waiting.LoadOrStore(e, true); queued {
			continue
		}
		select {
		case queue <- e:
		default:
			c.waiting.Delete(e)
		}
	}
	return err
}

// Stop lets the runs under way finish for as long as ctx allows, and then interrupts them. Their answers are kept.
func (c *Crew) Stop(ctx context.Context) {
	close(c.closing)
	defer context.AfterFunc(ctx, c.interrupt)()
	c.members.Wait()
	c.interrupt()
}
