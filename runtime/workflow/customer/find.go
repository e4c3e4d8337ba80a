package customer

import (
	"context"
	"strings"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/returns"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/accounts/throttle"
)

// Find gives a pass to whoever knows an order's number and its mail address. A wrong number and a wrong address get
// the same answer after the same time. preview is empty, except for the shop's own people.
func (c Customer) Find(ctx context.Context, number, email string, preview returns.Token) (returns.Token, error) {
	defer throttle.Pace(ctx)()
	number, email = returns.Plain(number), strings.ToLower(returns.Plain(email))
	// They count by what was typed, so that they too say nothing of which orders exist.
	guesses := []throttle.Allowance{
		c.allow("guesses from", throttle.Network(c.From), 10, 30*time.Second),
		c.allow("guesses at order", order.BareNumber(number), 10, 5*time.Minute),
		c.allow("guesses at address", email, 10, 5*time.Minute),
	}
	if err := throttle.Charge(ctx, c.DB, guesses...); err != nil {
		return "", err
	}
	return db.Get(ctx, c.DB, c.Tenant, func(tx *db.Tx) (returns.Token, error) {
		links, err := tx.Returns.Links()
		if err != nil {
			return "", err
		}
		proof, err := admit(tx, links, preview)
		if err != nil {
			return "", err
		}
		if number == "" || email == "" {
			return "", returns.ErrNoMatch
		}
		found, err := tx.Orders.Candidates([]ticket.Ticket{{From: email, Order: number}})
		if err != nil {
			return "", err
		}
		if len(found[""]) == 0 {
			return "", returns.ErrNoMatch
		}
		pass := returns.Pass{Proof: proof, Order: found[""][0], Expires: tx.Now.Add(returns.VisitLife)}
		return links.Give(pass, email), throttle.GiveBack(tx, guesses...)
	})
}

// Admit refuses a visitor of a page that is closed, unless they come to preview it.
func (c Customer) Admit(ctx context.Context, preview returns.Token) (returns.Proof, error) {
	return db.Get(ctx, c.DB, c.Tenant, func(tx *db.Tx) (returns.Proof, error) {
		links, err := tx.Returns.Links()
		if err != nil {
			return "", err
		}
		return admit(tx, links, preview)
	})
}

func admit(tx *db.Tx, links returns.Links, preview returns.Token) (returns.Proof, error) {
	if pass, err := links.Read(preview, tx.Now); err == nil && pass.Proof == returns.Preview {
		return returns.Preview, nil
	}
	if !tx.Tenant.TakesReturns() {
		return "", db.ErrNotFound
	}
	return returns.Typed, nil
}
