package settings

import (
	"context"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/seen"
	"github.com/refundry/refundry/domain/shop"
)

// setAsSeen is Set for a form. It refuses the form if the value has changed since the form was shown.
func (c Control[T]) setAsSeen(
	ctx context.Context, s Settings, value T, shown func(*shop.Tenant) seen.Fields,
) (Outcome, error) {
	return s.control(ctx, func(tx *db.Tx) (Outcome, error) {
		if err := s.Seen.Check(shown(tx.Tenant)); err != nil {
			return Unchanged, err
		}
		return c.SetIn(tx, s.By, value)
	})
}

// control runs work that sets a control, under the same lock as inTurn.
func (s Settings) control(ctx context.Context, work func(*db.Tx) (Outcome, error)) (outcome Outcome, err error) {
	err = s.inTurn(ctx, func(tx *db.Tx) error {
		outcome, err = work(tx)
		return err
	})
	return outcome, err
}
