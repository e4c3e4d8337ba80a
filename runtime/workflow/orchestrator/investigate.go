package orchestrator

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/trace"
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

func (o Orchestrator) record(tx *db.Tx, all []*investigation) error {
	ids, orderIDs := make([]ticket.ID, len(all)), make([]order.ID, len(all))
	for i, one := range all {
		ids[i], orderIDs[i] = one.evidence.Ticket.ID, one.result.Proposal.Order
	}
	work, err := tx.Tickets.Load(db.ForUpdate, ids, orderIDs...)
	if err != nil {
		return err
	}
	if err := noticeArrivals(tx, all); err != nil {
		return err
	}
	if err := work.LoadHabits(); err != nil {
		return err
	}
	var runs []db.Run
	for _, one := range all {
		r, order := work.Record(one.evidence.Ticket.ID), work.Orders[one.result.Proposal.Order]
		if !r.Status.Queued() {
			continue
		}
		orderID := one.result.Proposal.Order
		if orderID == "" && r.KeepsOrder() {
			order, orderID = r.Order, r.OrderID
		}
		var seen, shown sha.Hash
		if order != nil {
			merged := order.Merged()
			seen, shown = merged.Statement().Digest(), merged.Masked().Statement().Digest()
		}
		if !one.current(r, shown) {
			r.DueAt, r.Changes.Job = tx.Now.Add(ticket.Lease), ticket.Investigate
			continue
		}
		r.Run = ticket.NewID[trace.ID]("tr", tx.Now)
		r.Order, r.OrderID = order, orderID
		r.Memory.Seen = seen
		r.Memory.SeenPolicy = r.RunPolicy()
		if err := one.apply(r); err != nil {
			return err
		}
		runs = append(runs, db.Run{
			ID:       r.Run,
			Ticket:   r.Ticket.ID,
			At:       tx.Now,
			Release:  agent.Release,
			Policy:   r.RunPolicy(),
			Evidence: one.evidence,
			Result:   one.result,
		})
	}
	if err := tx.Runs.Insert(runs); err != nil {
		return err
	}
	if err := openIncidents(tx, all); err != nil {
		return err
	}
	if err := o.approveByRule(tx, work, all); err != nil {
		return err
	}
	return work.Save()
}

// noticeArrivals marks a run as stale if an order that it might have chosen has come in since it began.
// That import woke nothing, since a queued ticket is taken to have its run ahead of it.
func noticeArrivals(tx *db.Tx, all []*investigation) error {
	var open []ticket.Ticket
	for _, one := range all {
		if one.result.Proposal.Order == "" || one.evidence.Ticket.Order == "" {
			open = append(open, one.evidence.Ticket)
		}
	}
	if len(open) == 0 {
		return nil
	}
	candidates, err := tx.Orders.Candidates(open)
	for _, one := range all {
		one.stale = slices.ContainsFunc(candidates[one.evidence.Ticket.ID], func(id order.ID) bool {
			return !slices.ContainsFunc(one.evidence.Orders, func(c agent.Candidate) bool { return c.Order.ID == id })
		})
	}
	return err
}

// current reports whether the ticket, the controls, the policy and the masked order are still what the run saw.
func (one *investigation) current(r *ticket.Record, digest sha.Hash) bool {
	e, now := one.evidence, r.RunControls()
	var version policy.Version
	if e.Policy != nil {
		version = e.Policy.Version
	}
	return !one.stale && r.Revision == one.revision && version == r.RunPolicy() &&
		e.Controls.Mode == now.Mode && slices.Equal(e.Controls.Disabled, now.Disabled) &&
		!slices.ContainsFunc(e.Orders, func(c agent.Candidate) bool {
			return c.Order.ID == one.result.Proposal.Order && c.Order.Statement().Digest() != digest
		})
}
