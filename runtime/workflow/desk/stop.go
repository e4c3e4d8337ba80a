package desk

import (
	"context"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/ticket"
)

// StopPayment keeps the ticket's approved money from being paid, as when the customer no longer wants it.
// Whoever stops it has read what the customer wrote.
func (d Desk) StopPayment(ctx context.Context, ref Ref, note string) error {
	note, err := typed(note, "the reason")
	if err != nil {
		return err
	}
	return d.change(ctx, ref, Workers, func(c changing) error {
		action := c.Last((*ticket.Action).Stoppable)
		if action == nil {
			return fault.Conflict.Errorf("There is no payment to stop: it has been sent, or is stopped already.")
		}
		c.Memory.Unread = false
		c.Note(d.By.ID, note)
		c.StopPayment(d.By.ID, action, ticket.StoppedByPerson)
		return nil
	})
}
