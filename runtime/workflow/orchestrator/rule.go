package orchestrator

import (
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/auto"
	"github.com/refundry/refundry/domain/evals"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/ticket"
)

// approveByRule puts the refunds that these runs asked for to the shop's standing rule.
// The release is this process's own, which during an upgrade is not the newest.
func (o Orchestrator) approveByRule(tx *db.Tx, work *db.Work, all []*investigation) error {
	asksApproval := func(r *ticket.Record) bool { return r.Fresh() != nil }
	if tx.Tenant.Mode != gate.Auto || !slices.ContainsFunc(work.Records, asksApproval) {
		return nil
	}
	release, err := evals.ReleaseOf(o.Agent)
	if err != nil {
		return err
	}
	rule, err := tx.Rules.Current(db.ForUpdate)
	if err != nil || rule == nil {
		return err
	}
	standing, err := tx.Rules.Status(rule, release)
	if err != nil {
		return err
	}
	if err := work.LoadTotals(); err != nil {
		return err
	}
	var uses []auto.Use
	for _, one := range all {
		if r := work.Record(one.evidence.Ticket.ID); r.Fresh() != nil {
			byThisRelease := one.result.Outage == nil && one.result.Maker == release.Maker
			use, approved, err := standing.Offer(r, byThisRelease)
			if err != nil {
				return err
			}
			if approved {
				uses = append(uses, use)
			}
		}
	}
	return tx.Rules.NoteUses(rule, uses)
}
