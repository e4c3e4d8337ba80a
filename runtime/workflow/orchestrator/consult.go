package orchestrator

import (
	"context"
	"errors"
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/trace"
)

// consult takes one ticket to the models, under a lease and with no transaction open.
// It does nothing if another run has the ticket.
func (o Orchestrator) consult(ctx context.Context, tenant shop.TenantID, id ticket.ID) error {
	var one *investigation
	notes := &journal{db: o.DB, tenant: tenant}
	err := o.DB.As(ctx, tenant, func(tx *db.Tx) (err error) {
		one, notes.lease, err = claim(tx, id)
		return err
	})
	if err != nil || notes.lease == nil {
		return err
	}

	running, stop := context.WithCancel(ctx)
	defer stop()
	defer o.DB.Heartbeat(running, tenant, ticket.Lease, func(tx *db.Tx) error {
		wanted, err := tx.Models.RenewLease(notes.lease)
		if err == nil && !wanted {
			stop() // the lease is lost, or the ticket has moved on
		}
		return err
	})()
	investigator := o.Agent
	notes.disabled = one.evidence.Controls.Disabled
	investigator.Journal, investigator.Disabled = notes, func() []gate.Capability { return notes.disabled }
	one.result = investigator.Investigate(running, one.evidence)
	finished := notes.broke == nil && (running.Err() == nil || one.result.StopReason != agent.Failed)
	if finished {
		vetted, err := o.vet(running, []*investigation{one})
		finished, notes.broke = len(vetted) > 0, err
	}

	conclude := func(tx *db.Tx) error { return o.conclude(tx, one, notes.lease) }
	failure := notes.broke
	switch {
	case finished:
		err := o.cleanUp(ctx, tenant, conclude)
		if err == nil {
			return failure
		}
		failure = errors.Join(failure, err)
	case failure == nil:
		return o.cleanUp(ctx, tenant, func(tx *db.Tx) error { return tx.Models.ReleaseLease(notes.lease) })
	}
	// No job waits for this error, so it is recorded as the run's result. If that fails too, the sweep repeats the run.
	one.result = broken(one.result, failure)
	return errors.Join(failure, o.cleanUp(ctx, tenant, conclude))
}

// cleanUp runs a transaction even if ctx has ended.
func (o Orchestrator) cleanUp(ctx context.Context, tenant shop.TenantID, work func(*db.Tx) error) error {
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	return o.DB.As(ctx, tenant, work)
}

// broken is the result of a run whose work could not be stored. It proposes nothing, and sends the ticket to a person.
// It keeps the trace, which has the run's calls and any breach.
func broken(lost agent.Result, failure error) agent.Result {
	events := slices.Clone(lost.Trace)
	end := &events[len(events)-1] // the run's own span, which is always the last
	end.Status = trace.Status(agent.Failed)
	end.Reason = gate.Reason(ticket.RunBroke)
	end.Detail = trace.Redact(failure.Error())
	return agent.Result{
		StopReason: agent.Failed,
		Why:        ticket.RunBroke,
		Detail:     ticket.Problem(failure),
		Priority:   ticket.High,
		Maker:      lost.Maker,
		Trace:      events,
	}
}

// claim marks a ticket as investigating, and gathers its evidence. With no lease there is nothing to do.
func claim(tx *db.Tx, id ticket.ID) (*investigation, *db.Lease, error) {
	work, err := tx.Tickets.Load(db.ForUpdate, []ticket.ID{id})
	if err != nil || len(work.Records) == 0 || !work.Record(id).Status.Queued() {
		return nil, nil, err
	}
	lease, err := tx.Models.TakeLease(id)
	if lease == nil {
		return nil, nil, err
	}
	r := work.Record(id)
	if err := r.Apply(ticket.RunBegan{}); err != nil {
		return nil, nil, err
	}
	if err := work.Save(); err != nil {
		return nil, nil, err
	}
	one, err := db.First(gather(tx, []ticket.ID{id}))
	if err != nil {
		return nil, nil, err
	}
	one.evidence.Skill, err = tx.Policies.Skill(r.NextRun().Policy())
	return one, lease, err
}

// conclude records a run. If its evidence has changed since, the ticket runs again,
// and the models are asked only the questions that differ.
func (o Orchestrator) conclude(tx *db.Tx, one *investigation, lease *db.Lease) error {
	if err := o.record(tx, []*investigation{one}); err != nil {
		return err
	}
	if err := tx.Models.ReleaseLease(lease); err != nil {
		return err
	}
	answered := func(e trace.Event) bool { return e.Model != "" && e.Status == trace.Succeeded }
	switch outage := one.result.Outage; {
	case outage != nil && outage.Why != agent.NoUsableAnswer:
		return tx.Models.SetOutage(outage.Why)
	case slices.ContainsFunc(one.result.Trace, answered):
		return tx.Models.SetOutage("")
	}
	return nil
}
