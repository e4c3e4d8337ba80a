// Package executor carries out approved actions, and is the only caller of a connector's write half.
// Steps may be retried; an approved refund takes effect at most once, and is never lost.
// It meets desk and orchestrator only through rows and jobs, and never imports them.
package executor

import (
	"cmp"
	"context"
	"sync"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/connectors/connections"
)

// Executor works on every tenant's approved actions.
type Executor struct{ DB *db.DB }

// Register adds the executor's workers.
func (e Executor) Register(workers *db.Workers) {
	db.OnDueBatch[db.ExecuteJob](workers, e.Execute)
	db.OnBatch[db.RecheckJob](workers, e.Recheck)
	db.OnDueConnector(workers, e.Deliver)
}

// errands is what one round leaves to do with no transaction open, and then how that went.
type errands struct {
	tickets []ticket.ID
	calls   []*call
	rereads map[order.ID]*reread
	// full is set once a connector has as much as it should be sent at once. The other tickets wait for the next round.
	full bool
	load map[shop.Slot]int
}

// politeAtOnce spares a service's rate limit, and bounds how many outcomes a crash can leave unknown.
const politeAtOnce = 4

func (e *errands) add(id ticket.ID, to *connections.Connection) {
	e.tickets = append(e.tickets, id)
	e.load[to.Slot]++
	e.full = e.full || e.load[to.Slot] >= cmp.Or(to.Kind.AtOnce, politeAtOnce)
}

// Execute takes a batch as far as its lane can. Each round records the last answers and commits the next
// attempts in one transaction, and then makes those calls.
func (e Executor) Execute(ctx context.Context, batch db.Batch) (err error) {
	for next := (errands{tickets: batch.Tickets}); len(next.tickets) > 0; {
		done := next
		next, err = db.Get(ctx, e.DB, batch.Tenant, func(tx *db.Tx) (errands, error) {
			return round(tx, batch.Lane, done)
		})
		if err != nil {
			return err
		}
		var all sync.WaitGroup
		for _, c := range next.calls {
			all.Go(func() { c.make(ctx) })
		}
		for _, r := range next.rereads {
			all.Go(func() { r.make(ctx, e.DB, batch.Tenant) })
		}
		all.Wait()
	}
	return nil
}

func round(tx *db.Tx, lane shop.Slot, done errands) (errands, error) {
	work, err := tx.Tickets.Load(db.ForUpdate, done.tickets)
	if err != nil {
		return errands{}, err
	}
	pass := &pass{
		tx: tx, lane: lane, read: done.rereads, handed: handovers{},
		next: errands{rereads: map[order.ID]*reread{}, load: map[shop.Slot]int{}},
	}
	if pass.connections, err = connections.Load(tx); err != nil {
		return errands{}, err
	}
	for _, c := range done.calls {
		c.record(work.Record(c.step.Action.Ticket))
	}
	for _, r := range work.Records {
		if pass.next.full {
			pass.next.tickets = append(pass.next.tickets, r.Ticket.ID)
		} else if err := pass.advance(r); err != nil {
			return errands{}, err
		}
	}
	if err := work.Save(); err != nil {
		return errands{}, err
	}
	if err := pass.handed.enqueue(tx); err != nil {
		return errands{}, err
	}
	return pass.next, done.noteFailures(tx)
}

// noteFailures shows each connector's admin one of its failures.
func (e *errands) noteFailures(tx *db.Tx) error {
	failures := map[shop.Slot]error{}
	for _, c := range e.calls {
		if c.err != nil {
			failures[c.to.Slot] = c.err
		}
	}
	for _, r := range e.rereads {
		if r.err != nil {
			failures[r.from.Slot] = r.err
		}
	}
	for _, slot := range shop.Slots {
		if failure := failures[slot]; failure != nil {
			if err := tx.Connectors.NoteFailure(slot, failure); err != nil {
				return err
			}
		}
	}
	return nil
}
