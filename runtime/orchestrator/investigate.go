package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/agent"
	"github.com/refundry/refundry/runtime/gate"
	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/ticket"
	"github.com/refundry/refundry/runtime/trace"
)

// investigation is one ticket's way from its evidence to its result.
type investigation struct {
	revision int
	evidence agent.Evidence
	result   agent.Result
	// stale is set if the ticket's candidate orders are no longer those of the evidence.
	stale bool
}

// Investigate runs the agent on a batch, and returns when every run is recorded. Tickets that need a model run side by side.
func (o Orchestrator) Investigate(ctx context.Context, batch db.Batch) error {
	ids, err := o.investigateAtOnce(ctx, batch)
	var runs errgroup.Group
	for _, id := range ids {
		runs.Go(func() error { return o.consult(ctx, batch.Tenant, id) })
	}
	return errors.Join(err, runs.Wait())
}

// investigateAtOnce gathers evidence in one transaction, runs the agent outside any, and records the results in another.
// It returns the tickets that it left, because they need a model.
func (o Orchestrator) investigateAtOnce(ctx context.Context, batch db.Batch) (left []ticket.ID, _ error) {
	all, err := db.Get(ctx, o.DB, batch.Tenant, func(tx *db.Tx) ([]*investigation, error) { return gather(tx, batch.Tickets) })
	if err != nil {
		return nil, err
	}
	var done []*investigation
	for _, one := range all {
		if o.Agent.Consults(one.evidence) {
			left = append(left, one.evidence.Ticket.ID)
			continue
		}
		one.result, done = o.Agent.Investigate(ctx, one.evidence), append(done, one)
	}
	if len(done) == 0 {
		return left, nil
	}
	return left, o.DB.As(ctx, batch.Tenant, func(tx *db.Tx) error { return record(tx, done) })
}

func gather(tx *db.Tx, ids []ticket.ID) ([]*investigation, error) {
	records, err := tx.Tickets(db.ForReading, ids)
	records = slices.DeleteFunc(records, func(r *ticket.Record) bool { return !r.Status.Queued() })
	if err != nil || len(records) == 0 {
		return nil, err
	}
	candidates, orderIDs, err := findCandidates(tx, records)
	if err != nil {
		return nil, err
	}
	work, err := tx.Complete(db.ForReading, records, orderIDs...)
	if err != nil {
		return nil, err
	}
	shop, err := tx.Shop()
	if err != nil {
		return nil, err
	}
	all := make([]*investigation, len(records))
	for i, r := range records {
		e := agent.Evidence{Tenant: tx.Tenant.ID, Controls: controls(r), Ticket: asked(r), Edit: r.Memory.Edit, Shop: shop}
		if e.Policy, err = tx.Policy(policyOf(r)); err != nil {
			return nil, err
		}
		for _, id := range candidates[r.Ticket.ID] {
			e.Offer(work.Orders[id].Merged(), r.Memory.Link != nil && r.Memory.Link.Order == id)
		}
		all[i] = &investigation{revision: r.Revision, evidence: e}
	}
	return all, nil
}

// findCandidates takes a person's choice of order where there is one, and asks the store otherwise.
func findCandidates(tx *db.Tx, records []*ticket.Record) (map[ticket.ID][]refund.OrderID, []refund.OrderID, error) {
	tickets := make([]ticket.Ticket, len(records))
	for i, r := range records {
		tickets[i] = asked(r)
	}
	candidates, err := tx.Candidates(tickets)
	var all []refund.OrderID
	for _, r := range records {
		if link := r.Memory.Link; link != nil && !slices.Contains(candidates[r.Ticket.ID], link.Order) {
			candidates[r.Ticket.ID] = append(candidates[r.Ticket.ID], link.Order)
		}
		all = append(all, candidates[r.Ticket.ID]...)
	}
	return candidates, all, err
}

// asked is the ticket as its run sees it: with the order that a person chose or linked.
func asked(r *ticket.Record) ticket.Ticket {
	t := r.Ticket
	if edit := r.Memory.Edit; edit != nil {
		t.Order = string(edit.Order)
	} else if link := r.Memory.Link; link != nil {
		t.Order = string(link.Order)
	}
	return t
}

func controls(r *ticket.Record) gate.Controls {
	controls := r.Tenant.Controls
	if r.Drafts() {
		controls.Mode = gate.DraftOnly
	}
	return controls
}

func policyOf(r *ticket.Record) refund.PolicyVersion { return cmp.Or(r.Memory.Policy, r.Tenant.Policy) }

func record(tx *db.Tx, all []*investigation) error {
	ids, orderIDs := make([]ticket.ID, len(all)), make([]refund.OrderID, len(all))
	for i, one := range all {
		ids[i], orderIDs[i] = one.evidence.Ticket.ID, one.result.Proposal.Order
	}
	work, err := tx.Load(db.ForUpdate, ids, orderIDs...)
	if err != nil {
		return err
	}
	if err := noticeArrivals(tx, all); err != nil {
		return err
	}
	var runs []db.Run
	for _, one := range all {
		r, order := work.Record(one.evidence.Ticket.ID), work.Orders[one.result.Proposal.Order]
		if !r.Status.Queued() {
			continue
		}
		var seen refund.Hash
		if order != nil {
			seen = order.Merged().Statement().Digest()
		}
		if !one.current(r, seen) {
			r.DueAt, r.Changes.Job = tx.Now.Add(ticket.Lease), ticket.Investigate
			continue
		}
		r.Run, r.Order, r.OrderID, r.Memory.Seen = ticket.NewID[trace.ID]("tr", tx.Now), order, one.result.Proposal.Order, seen
		r.Memory.SeenPolicy = policyOf(r)
		if err := one.apply(r); err != nil {
			return err
		}
		runs = append(runs, db.Run{
			ID: r.Run, Ticket: r.Ticket.ID, At: tx.Now, Release: agent.Release, Policy: policyOf(r), Evidence: one.evidence, Result: one.result,
		})
	}
	if err := cmp.Or(tx.InsertRuns(runs), openIncidents(tx, all)); err != nil {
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
	candidates, err := tx.Candidates(open)
	for _, one := range all {
		one.stale = slices.ContainsFunc(candidates[one.evidence.Ticket.ID], func(id refund.OrderID) bool {
			return !slices.ContainsFunc(one.evidence.Orders, func(c agent.Candidate) bool { return c.Order.ID == id })
		})
	}
	return err
}

// current reports whether the ticket, the controls, the policy and the order are still what the run saw.
func (one *investigation) current(r *ticket.Record, digest refund.Hash) bool {
	e, now := one.evidence, controls(r)
	var version refund.PolicyVersion
	if e.Policy != nil {
		version = e.Policy.Version
	}
	return !one.stale && r.Revision == one.revision && version == policyOf(r) &&
		e.Controls.Mode == now.Mode && slices.Equal(e.Controls.Disabled, now.Disabled) &&
		!slices.ContainsFunc(e.Orders, func(c agent.Candidate) bool {
			return c.Order.ID == one.result.Proposal.Order && c.Order.Statement().Digest() != digest
		})
}
