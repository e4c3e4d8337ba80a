package desk

import (
	"context"
	"sync"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/batch"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// Grouped joins the small API calls that one user makes at the same time into one transaction.
// The throughput target for single calls needs this: see docs/performance.md. The zero value is ready to use.
type Grouped struct {
	decisions   batch.Group[shop.UserID, ticket.Decision, Decided]
	batchLocks  sync.Map // shop.UserID to *sync.Mutex
	submissions batch.Group[shop.UserID, []ticket.Ticket, Stored]
}

// Decide records one decision, together with the user's other decisions that arrive at the same time.
func (g *Grouped) Decide(ctx context.Context, d Desk, decision ticket.Decision) (Decided, error) {
	if err := decision.Check(); err != nil {
		return Decided{}, err
	}
	return g.decisions.Do(ctx, d.By.ID, decision, d.Decide)
}

// DecideBatch runs one Desk.DecideBatch at a time for each user, because a batch holds all its tickets in memory.
func (g *Grouped) DecideBatch(ctx context.Context, d Desk, decisions []ticket.Decision) ([]Decided, error) {
	stored, _ := g.batchLocks.LoadOrStore(d.By.ID, new(sync.Mutex))
	lock, _ := stored.(*sync.Mutex)
	lock.Lock()
	defer lock.Unlock()
	return d.DecideBatch(ctx, decisions)
}

// Submit stores tickets. A small call is joined with the user's other calls that arrive at the same time.
func (g *Grouped) Submit(ctx context.Context, d Desk, tickets []ticket.Ticket) (Stored, error) {
	if len(tickets) >= db.BatchSize {
		return d.Submit(ctx, tickets)
	}
	submitAll := func(ctx context.Context, calls ...[]ticket.Ticket) ([]Stored, error) {
		return d.submit(ctx, ticket.Arrival{}, calls...)
	}
	stored, err := g.submissions.Do(ctx, d.By.ID, tickets, submitAll)
	if err != nil {
		return stored, err
	}
	return d.refuseReusedIDs(ctx, tickets, stored)
}
