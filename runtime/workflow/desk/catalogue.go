package desk

import (
	"context"
	"fmt"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/intake"
)

// PutVariants stores checked variants in the catalogue.
func (d Desk) PutVariants(ctx context.Context, variants []order.Variant) (Stored, error) {
	if err := d.By.Must(gate.Support); err != nil {
		return Stored{}, err
	}
	return db.Get(ctx, d.DB, d.By.Tenant, func(tx *db.Tx) (Stored, error) {
		stored, err := intake.Variants(tx, variants)
		if err != nil || stored.Added+stored.Updated == 0 {
			return stored, err
		}
		after := fmt.Sprintf("%d added, %d updated", stored.Added, stored.Updated)
		return stored, tx.Audit(ticket.AuditEntry{Actor: d.By.ID, Event: "catalogue.imported", After: after})
	})
}

// RemoveCatalogue deletes every variant.
func (d Desk) RemoveCatalogue(ctx context.Context) error {
	if err := d.By.Must(gate.Support); err != nil {
		return err
	}
	return d.DB.As(ctx, d.By.Tenant, func(tx *db.Tx) error {
		if err := tx.Catalogue.Remove(); err != nil {
			return err
		}
		return tx.Audit(ticket.AuditEntry{Actor: d.By.ID, Event: "catalogue.removed"})
	})
}
