package desk

import (
	"context"
	"fmt"
	"slices"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
)

var errRecordedAlready = fault.Conflict.Errorf("That is recorded already.")

// CorrectRoute says where a refund that a person paid was really paid.
func (d Desk) CorrectRoute(ctx context.Context, task Task) error {
	if !slices.Contains(order.Routes, task.Route) {
		return fault.Invalid.Errorf("Say where it was paid.")
	}
	return d.do(ctx, task, "task.route_corrected", func(t doing) error {
		if err := t.paidByHand(); err != nil {
			return err
		}
		if t.step.Route == task.Route {
			return errRecordedAlready
		}
		t.Order.CorrectRoute(d.By.ID, t.step, task.Route)
		return nil
	})
}

// CorrectReference replaces the reference of a refund that a person paid. The customer hears nothing of it.
func (d Desk) CorrectReference(ctx context.Context, task Task, reference string) error {
	reference, err := typed(reference, "the payment's reference")
	if err != nil {
		return err
	}
	return d.do(ctx, task, "task.reference_corrected", func(t doing) error {
		if err := t.paidByHand(); err != nil {
			return err
		}
		if t.step.Reference == reference {
			return errRecordedAlready
		}
		// A reference may be personal, so its history is a note, which can be erased.
		t.Note(d.By.ID, fmt.Sprintf("Corrected the payment's reference from %s to %s.", t.step.Reference, reference))
		t.Order.CorrectReference(d.By.ID, t.step, reference)
		return t.tx.Ledger.Rebook(t.action.ID, t.n, reference)
	})
}

// paidByHand refuses a step of which a person typed nothing that could be corrected.
func (t doing) paidByHand() error {
	if t.args.Capability != gate.IssueRefund || t.step.State != ticket.Succeeded || t.step.Via != ticket.ByHand {
		return fault.Conflict.Errorf("Only a refund that a person has paid can be corrected.")
	}
	return nil
}
