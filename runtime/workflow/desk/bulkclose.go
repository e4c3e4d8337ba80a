package desk

import (
	"context"
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/ticket"
)

// Closing is one ticket of a selection that is to be closed.
type Closing struct {
	*ticket.Record
	// Obstacle says why it is left out, if it is.
	Obstacle error
}

// PreviewClosing says which of the tickets CloseInBulk would close. It changes nothing.
func (d Desk) PreviewClosing(ctx context.Context, refs []Ref, why ticket.Why) ([]Closing, error) {
	if err := d.By.Must(ticket.Handlers...); err != nil {
		return nil, err
	}
	if err := checkClosing(why); err != nil {
		return nil, err
	}
	ids := make([]ticket.ID, len(refs))
	for i, ref := range refs {
		ids[i] = ref.ID
	}
	return db.Get(ctx, d.DB, d.By.Tenant, func(tx *db.Tx) ([]Closing, error) {
		work, err := tx.Tickets.Load(db.ForReading, ids)
		if err != nil {
			return nil, err
		}
		closings := make([]Closing, len(refs))
		for i, ref := range refs {
			r := work.Record(ref.ID)
			if r == nil {
				return nil, db.ErrNotFound
			}
			closings[i] = Closing{Record: r, Obstacle: r.Allows().BulkClose(d.By.ID)}
			if closings[i].Obstacle == nil {
				closings[i].Obstacle = ref.current(r)
			}
		}
		return closings, nil
	})
}

// CloseInBulk is Close for someone who has seen the ticket only in a list.
func (d Desk) CloseInBulk(ctx context.Context, ref Ref, why ticket.Why) error {
	if err := checkClosing(why); err != nil {
		return err
	}
	return d.change(ctx, ref, ticket.Handlers, func(c lockedTicket) error {
		if err := c.Allows().BulkClose(d.By.ID); err != nil {
			return err
		}
		return c.close(d.By.ID, why)
	})
}

func checkClosing(why ticket.Why) error {
	if !slices.Contains(ticket.Closings, why) {
		return fault.Invalid.Errorf("Choose the reason for closing.")
	}
	return nil
}
