package customer

import (
	"context"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/returns"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
	"github.com/refundry/refundry/runtime/accounts/throttle"
)

// Withdraw records a withdrawal from a contract, and returns the pass of its acknowledgement.
// It never looks for the order, so that nothing in its answer depends on whether there is one.
func (c Customer) Withdraw(ctx context.Context, w returns.Withdrawal) (returns.Token, error) {
	w, err := w.Checked()
	if err != nil {
		return "", err
	}
	allowance := c.allow("withdrawals from", throttle.Network(c.From), 30, time.Minute)
	if err := throttle.Charge(ctx, c.DB, allowance); err != nil {
		return "", err
	}
	return db.Get(ctx, c.DB, c.Tenant, func(tx *db.Tx) (returns.Token, error) {
		if !tx.Tenant.TakesReturns() {
			return "", db.ErrNotFound
		}
		links, err := tx.Returns.Links()
		if err != nil {
			return "", err
		}
		// The letter goes to an address that a stranger typed. Past these limits it is left to support.
		mailed, err := mayMail(tx,
			c.allow("acknowledgements to", w.Email, 3, time.Hour), c.allow("acknowledgements", "", 200, 20*time.Second))
		if err != nil {
			return "", err
		}
		how := ticket.Arrival{Visit: &ticket.Visit{WithdrawnBy: w.Name, Acknowledged: mailed}}
		how.Label = words.Of("label.withdrawal", nil)
		if !mailed {
			how.Label = words.Sentences(how.Label, words.Of("label.withdrawal_not_mailed", nil))
		}
		r, err := open(tx, w.Ticket(c.Language), how)
		if err == nil && mailed {
			err = tx.Outbox.PostLetter(returns.Acknowledgement(r))
		}
		if err != nil {
			return "", err
		}
		pass := returns.Pass{Proof: returns.Receipt, Ticket: r.Ticket.ID, Expires: tx.Now.Add(returns.RequestLife)}
		return links.Give(pass, r.Ticket.From), nil
	})
}

// Acknowledgement loads what a pass from Withdraw shows.
func (c Customer) Acknowledgement(ctx context.Context, token returns.Token) (returns.Declared, error) {
	return with(ctx, c, token, func(a admitted) (returns.Declared, error) {
		if a.pass.Proof != returns.Receipt {
			return returns.Declared{}, returns.ErrLinkEnded
		}
		// The ticket alone, so that the time that this takes does not depend on its order either.
		r, err := db.First(a.tx.Tickets.Alone(db.ForReading, []ticket.ID{a.pass.Ticket}))
		if err != nil {
			return returns.Declared{}, err
		}
		if !a.links.Holds(a.pass, r.Ticket.From) {
			return returns.Declared{}, returns.ErrLinkEnded
		}
		return returns.DeclaredIn(r), nil
	})
}
