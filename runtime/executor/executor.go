// Package executor carries out approved actions, and is the only caller of a connector's write half.
// Steps may be retried; an approved refund takes effect at most once, and is never lost.
// It meets desk and orchestrator only through rows and jobs, and never imports them.
package executor

import (
	"context"
	"sync"

	"github.com/riverqueue/river"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/gate"
	"github.com/refundry/refundry/runtime/ticket"
)

// Executor works on every tenant's approved actions.
type Executor struct{ DB *db.DB }

// Register adds the executor's worker.
func (e Executor) Register(workers *river.Workers) {
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[db.ExecuteJob]) error {
		return job.Args.Isolate(ctx, e.Execute)
	}))
}

// call is one committed attempt, and then its answer.
type call struct {
	ticket  ticket.ID
	action  ticket.ActionID
	step    int
	attempt int
	to      *connectors.Webhook
	payment connectors.Payment

	receipt connectors.Receipt
	err     error
}

// Execute takes a batch as far as it can go. Each round records the last answers and commits the next
// attempts in one transaction, and then makes those calls with no transaction open.
func (e Executor) Execute(ctx context.Context, batch db.Batch) error {
	var calls []*call
	for tickets := batch.Tickets; len(tickets) > 0; {
		answered := calls
		err := e.DB.As(ctx, batch.Tenant, func(tx *db.Tx) (err error) {
			calls, err = round(tx, tickets, answered)
			return err
		})
		if err != nil {
			return err
		}
		tickets = nil
		var all sync.WaitGroup
		for _, c := range calls {
			tickets = append(tickets, c.ticket)
			all.Go(func() { c.make(ctx) })
		}
		all.Wait()
	}
	return nil
}

func (c *call) make(ctx context.Context) {
	entry, _ := gate.IssueRefund.Entry()
	ctx, cancel := context.WithTimeout(ctx, entry.Timeout)
	defer cancel()
	c.receipt, c.err = c.to.Refund(ctx, c.payment)
}

func round(tx *db.Tx, tickets []ticket.ID, answered []*call) ([]*call, error) {
	work, err := tx.Load(db.ForUpdate, tickets)
	if err != nil {
		return nil, err
	}
	pass := &pass{tx: tx}
	if connector, err := tx.Connector(db.Payments); err != nil {
		return nil, err
	} else if connector != nil {
		if pass.payments, err = connectors.NewWebhook(connector.URL, connector.Secret); err != nil {
			return nil, err
		}
	}
	for _, c := range answered {
		c.record(work.Record(c.ticket))
	}
	for _, r := range work.Records {
		if err := pass.advance(r); err != nil {
			return nil, err
		}
	}
	return pass.calls, work.Save()
}
