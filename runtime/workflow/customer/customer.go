// Package customer is what a customer does on the returns page. A customer is not a kind of staff: they have no
// session and no role, only a pass that opens one order or one ticket.
// It meets the other parts of the workflow only through rows and jobs.
package customer

import (
	"context"
	"errors"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/returns"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/accounts/throttle"
)

// Customer acts for one visitor of one shop's page.
type Customer struct {
	DB     *db.DB
	Tenant shop.TenantID
	// From is their network address.
	From     string
	Language notice.Language
}

// admitted is a transaction of someone whose pass is signed and has not expired.
type admitted struct {
	tx    *db.Tx
	links returns.Links
	pass  returns.Pass
}

// with runs work for the holder of a pass.
func with[T any](ctx context.Context, c Customer, token returns.Token, work func(admitted) (T, error)) (T, error) {
	return db.Get(ctx, c.DB, c.Tenant, func(tx *db.Tx) (none T, _ error) {
		links, err := tx.Returns.Links()
		if err != nil {
			return none, err
		}
		pass, err := links.Read(token, tx.Now)
		if err != nil {
			return none, err
		}
		return work(admitted{tx, links, pass})
	})
}

// ticket loads the one that the pass opens.
func (a admitted) ticket(locking db.Locking) (*db.Work, *ticket.Record, error) {
	work, err := a.tx.Tickets.Load(locking, []ticket.ID{a.pass.Ticket})
	if err != nil {
		return nil, nil, err
	}
	r := work.Record(a.pass.Ticket)
	if r == nil || !a.links.Holds(a.pass, r.Ticket.From) {
		return nil, nil, returns.ErrLinkEnded
	}
	return work, r, nil
}

// status gives the holder the passes that follow from theirs. They prove no more, and last no longer.
func (a admitted) status(r *ticket.Record) returns.Status {
	give := func(id ticket.ID, of order.ID) returns.Token {
		pass := returns.Pass{Proof: a.pass.Proof, Ticket: id, Order: of, Expires: a.pass.Expires}
		return a.links.Give(pass, r.Ticket.From)
	}
	status := returns.Status{Record: r, Proof: a.pass.Proof, Token: give(r.Ticket.ID, "")}
	if r.Order != nil && r.Order.Snapshot.Customer.Email == r.Ticket.From && r.Tenant.TakesReturns() {
		status.OrderToken = give("", r.OrderID)
	}
	return status
}

// allow is a rate limit of this shop's page.
func (c Customer) allow(what, whose string, burst int, every time.Duration) throttle.Allowance {
	return throttle.Allow("returns "+string(c.Tenant)+" "+what+" "+whose, burst, every)
}

// mayMail reports whether one of the page's own letters can go out now, and counts it.
func mayMail(tx *db.Tx, allowances ...throttle.Allowance) (bool, error) {
	request := gate.Request{Actor: gate.Executor, Capability: gate.SendMessage, ApprovedBy: gate.Lead}
	if !tx.Tenant.Has(shop.Mail) || !tx.Tenant.Decide(request).Allowed() {
		return false, nil
	}
	err := throttle.Take(tx, allowances...)
	if errors.Is(err, throttle.ErrTooMany) {
		return false, nil
	}
	return err == nil, err
}

// mailLink sends a ticket's sender the link that only they get. It reports whether the letter is on its way.
func (c Customer) mailLink(a admitted, r *ticket.Record, orderLabel string) (bool, error) {
	allowed, err := mayMail(a.tx, c.allow("links to", r.Ticket.From, 6, 20*time.Minute))
	if !allowed {
		return false, err
	}
	link := a.links.ToRequest(r.Ticket, returns.Mailed, a.tx.Now)
	return true, a.tx.Outbox.PostLetter(returns.LinkLetter(r, orderLabel, link))
}

// open stores a new ticket, and starts its investigation.
func open(tx *db.Tx, t ticket.Ticket, how ticket.Arrival) (*ticket.Record, error) {
	t.ID, t.ReceivedAt = ticket.ShortID("W"), tx.Now
	t, err := t.Checked()
	if err != nil {
		return nil, err
	}
	r := ticket.Open(t, how, tx.Tenant, tx.Now)
	added, err := tx.Tickets.Insert(shop.TheCustomer, []*ticket.Record{r})
	if err == nil && len(added) == 0 {
		return open(tx, t, how) // another ticket has drawn the same id
	}
	return r, err
}
