package orchestrator

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
)

// investigation is one ticket's way from its evidence to its result.
type investigation struct {
	revision int
	evidence agent.Evidence
	result   agent.Result
	// stale is set if the ticket's candidate orders are no longer those of the evidence.
	stale bool
	// sources can be asked about the candidate orders that have one.
	sources map[order.ID]*source
	// caution is what the order's source had against the quote.
	caution words.Text
}

// Investigate runs the agent on a batch, and returns when every run is recorded.
// Tickets that need a model run side by side.
func (o Orchestrator) Investigate(ctx context.Context, batch db.Batch) error {
	ids, err := o.investigateAtOnce(ctx, batch)
	var runs errgroup.Group
	for _, id := range ids {
		runs.Go(func() error { return o.consult(ctx, batch.Tenant, id) })
	}
	return errors.Join(err, runs.Wait())
}

// investigateAtOnce gathers evidence in one transaction, runs the agent outside any, and records the results
// in another. It returns the tickets that it left, because they need a model.
func (o Orchestrator) investigateAtOnce(ctx context.Context, batch db.Batch) (left []ticket.ID, _ error) {
	all, err := db.Get(ctx, o.DB, batch.Tenant, func(tx *db.Tx) ([]*investigation, error) {
		return gather(tx, batch.Tickets)
	})
	if err != nil {
		return nil, err
	}
	var done []*investigation
	for _, one := range all {
		if o.Agent.Consults(one.evidence) {
			left = append(left, one.evidence.Ticket.ID)
			continue
		}
		one.result = o.Agent.Investigate(ctx, one.evidence)
		done = append(done, one)
	}
	done, err = o.vet(ctx, done)
	if len(done) == 0 || err != nil {
		return left, err
	}
	return left, o.DB.As(ctx, batch.Tenant, func(tx *db.Tx) error { return o.record(tx, done) })
}

func gather(tx *db.Tx, ids []ticket.ID) ([]*investigation, error) {
	records, err := tx.Tickets.Alone(db.ForReading, ids)
	records = slices.DeleteFunc(records, func(r *ticket.Record) bool { return !r.Status.Queued() })
	if err != nil || len(records) == 0 {
		return nil, err
	}
	evidence, work, err := tx.Runs.Evidence(records)
	if err != nil {
		return nil, err
	}
	sources, err := sourcesOf(tx, work.Orders)
	all := make([]*investigation, len(evidence))
	for i, e := range evidence {
		all[i] = &investigation{revision: records[i].Revision, evidence: e, sources: sources}
	}
	return all, err
}
