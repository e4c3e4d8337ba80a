// Package settings changes how a shop is set up: its mode, switches, policy, templates and connectors.
// Every change is audited, and one that loosens a Control needs a second person.
// It imports db, db/setup, connections and the pure packages.
package settings

import (
	"context"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/seen"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// Settings acts for one person.
type Settings struct {
	DB *db.DB
	By shop.Person
	// Seen identifies the values that the person's form showed, so that a stale form can be refused.
	Seen seen.Version
}

// inTurn locks the shop and runs work, so that two changes cannot overwrite each other.
func (s Settings) inTurn(ctx context.Context, work func(*db.Tx) error) error {
	return s.DB.Global(ctx, func(tx *db.Tx) error {
		if err := tx.Tenants.TakeTurn(s.By.Tenant); err != nil {
			return err
		}
		return work(tx)
	})
}

// change runs apply for a person with one of the roles, and audits what it says it changed.
func (s Settings) change(
	ctx context.Context, event shop.AuditEvent, roles []gate.Role,
	apply func(*db.Tx) (before, after string, err error),
) error {
	if err := s.By.Must(roles...); err != nil {
		return err
	}
	return s.inTurn(ctx, func(tx *db.Tx) error {
		before, after, err := apply(tx)
		if err != nil {
			return err
		}
		return tx.Audit(ticket.AuditEntry{Actor: s.By.ID, Event: event, Before: before, After: after})
	})
}
