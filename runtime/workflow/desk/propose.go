package desk

import (
	"context"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

// Propose puts a person's own proposal in the Maker's place.
func (d Desk) Propose(ctx context.Context, ref Ref, edit ticket.Edit) error {
	if edit.Exception != nil || edit.Note != "" {
		var err error
		edit.Note, err = typed(edit.Note, "a reason for the exception, which finance will see")
		if err != nil {
			return err
		}
	}
	return d.change(ctx, ref, ticket.Handlers, func(c lockedTicket) error {
		proposal, err := d.proposal(c.tx, c.Record, edit)
		if err != nil {
			return err
		}
		return c.Apply(proposal)
	})
}

// Preview works out what a proposal would come to, and changes nothing.
func (d Desk) Preview(ctx context.Context, id ticket.ID, edit ticket.Edit) (quote.Quote, error) {
	if err := d.By.Must(ticket.Handlers...); err != nil {
		return quote.Quote{}, err
	}
	return db.Get(ctx, d.DB, d.By.Tenant, func(tx *db.Tx) (quote.Quote, error) {
		work, err := tx.Tickets.Load(db.ForReading, []ticket.ID{id})
		if err != nil {
			return quote.Quote{}, err
		}
		r := work.Record(id)
		if r == nil {
			return quote.Quote{}, db.ErrNotFound
		}
		proposal, err := d.proposal(tx, r, edit)
		if err != nil {
			return quote.Quote{}, err
		}
		return r.Quote(proposal.Policy, proposal.Order, proposal.Edit), nil
	})
}

// proposal checks an edit, and loads its policy and its order. That must be the sender's, or be linked to the ticket.
func (d Desk) proposal(tx *db.Tx, r *ticket.Record, edit ticket.Edit) (made ticket.ProposalMade, _ error) {
	edit.By = d.By.ID
	edit.Request = edit.Request.MapWords(ticket.Text)
	if err := edit.Request.Check(); err != nil {
		return made, err
	}
	if err := fault.OneOf("reason", edit.Request.MainReason(), policy.Reasons); err != nil {
		return made, err
	}
	inForce, err := tx.Policies.Get(r.NextRun().Policy())
	if err != nil {
		return made, err
	}
	orders, err := tx.Tickets.Quotable(r, inForce, edit.Order)
	if err != nil {
		return made, err
	}
	linked := r.Handling.Link != nil && r.Handling.Link.Order == edit.Order
	if len(orders) == 0 || !linked && orders[0].Customer.Email != r.Ticket.From {
		return made, fault.Invalid.Errorf("Choose one of the sender's orders, or link the order first.")
	}
	return ticket.ProposalMade{Edit: edit, Order: orders[0], Policy: inForce}, nil
}
