package executor

import (
	"context"
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// Recheck takes what the source now says of some tickets' refunds, and resumes those that have steps left.
func (e Executor) Recheck(ctx context.Context, batch db.Batch) error {
	return e.DB.ChangeEach(ctx, batch, func(tx *db.Tx, r *ticket.Record) error {
		if err := noticeOutcomes(tx, r); err != nil {
			return err
		}
		if len(r.Changes.Audit) > 0 && r.Last((*ticket.Action).Running) != nil {
			r.Resume()
		}
		return nil
	})
}

// noticeOutcomes takes the source's word on refunds of ours:
// one that was pending is paid, and one that has failed reopens the ticket.
func noticeOutcomes(tx *db.Tx, r *ticket.Record) error {
	for _, action := range r.Actions {
		for i, step := range action.Progress {
			if r.Order == nil || action.Steps[i].Capability != gate.IssueRefund {
				continue
			}
			if step.State == ticket.Failed {
				r.PaidAfterAll(action, i)
			}
			if step.State != ticket.Succeeded && step.State != ticket.Accepted || step.Reference == "" {
				continue
			}
			reported := func(status order.RefundStatus) bool {
				return slices.ContainsFunc(r.Order.Reports(), func(row order.Refund) bool {
					return row.Status == status && string(row.ID) == step.Reference
				})
			}
			if reported(order.Failed) {
				writer, err := tx.Policies.Writer()
				if err != nil {
					return err
				}
				const problem = "The shop's system reports that the refund failed."
				if err := r.FailLater(shop.TheRuntime, action, i, problem, writer); err != nil {
					return err
				}
			} else if step.State == ticket.Accepted && reported(order.Succeeded) {
				r.Paid(action, i, step.Reference)
				r.Audit(shop.TheRuntime, "step.answered", action, string(ticket.Succeeded))
			}
		}
	}
	return nil
}
