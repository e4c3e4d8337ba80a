package desk

import (
	"context"
	"sync"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/together"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// Grouped lets the small calls that one person's program makes at once share a transaction, its commit and its job.
// A call that finds nothing under way starts at once. The zero value is ready.
type Grouped struct {
	decisions   together.Group[shop.UserID, ticket.Decision, Decided]
	batching    sync.Map // of people, to the *sync.Mutex by which their batches take turns
	submissions together.Group[shop.UserID, []ticket.Ticket, Stored]
}

// Decide is Desk.Decide for one decision.
func (g *Grouped) Decide(ctx context.Context, d Desk, decision ticket.Decision) (Decided, error) {
	if err := decision.Check(); err != nil {
		return Decided{}, err
	}
	return g.decisions.Do(ctx, d.By.ID, decision, d.Decide)
}

// DecideBatch is Desk.DecideBatch, one at a time for each person: a batch holds all its tickets in memory.
func (g *Grouped) DecideBatch(ctx context.Context, d Desk, decisions []ticket.Decision) ([]Decided, error) {
	known, _ := g.batching.LoadOrStore(d.By.ID, new(sync.Mutex))
	turn, _ := known.(*sync.Mutex)
	turn.Lock()
	defer turn.Unlock()
	return d.DecideBatch(ctx, decisions)
}

// Submit is Desk.Submit.
func (g *Grouped) Submit(ctx context.Context, d Desk, tickets []ticket.Ticket) (Stored, error) {
	if len(tickets) >= db.BatchSize {
		return d.Submit(ctx, tickets)
	}
	submitAll := func(ctx context.Context, calls ...[]ticket.Ticket) ([]Stored, error) {
		return d.submit(ctx, func(*ticket.Record) {}, calls...)
	}
	stored, err := g.submissions.Do(ctx, d.By.ID, tickets, submitAll)
	if err != nil {
		return stored, err
	}
	return d.refuseNamesakes(ctx, tickets, stored)
}
