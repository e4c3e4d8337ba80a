package customer

import (
	"context"
	"time"

	"github.com/samber/lo"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/postal"
	"github.com/refundry/refundry/domain/returns"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/accounts/throttle"
)

// Basket loads the order that a pass opens.
func (c Customer) Basket(ctx context.Context, token returns.Token) (returns.Basket, error) {
	return with(ctx, c, token, func(a admitted) (returns.Basket, error) {
		basket, _, err := a.basket(db.ForReading)
		return basket, err
	})
}

// basket also takes the pass of a ticket whose customer is asked what they meant. Its work has that ticket.
func (a admitted) basket(locking db.Locking) (b returns.Basket, work *db.Work, err error) {
	tx := a.tx
	if !tx.Tenant.TakesReturns() && a.pass.Proof != returns.Preview {
		return b, nil, db.ErrNotFound
	}
	b = returns.Basket{Proof: a.pass.Proof, Tenant: tx.Tenant, Now: tx.Now}
	id, asking := a.pass.Order, ticket.Open(ticket.Ticket{ReceivedAt: tx.Now}, ticket.Arrival{}, tx.Tenant, tx.Now)
	if a.pass.Ticket == "" {
		// With the order locked, two requests that are sent at once cannot both take the same units.
		work, err = tx.Tickets.Load(locking, nil, id)
	} else {
		work, asking, err = a.answering(locking)
		b.Answering = asking
	}
	if err != nil {
		return b, nil, err
	}
	if b.Answering != nil {
		id = asking.OrderID
	}
	stored := work.Orders[id]
	if stored == nil || !a.links.Holds(a.pass, stored.Snapshot.Customer.Email) {
		return b, nil, returns.ErrLinkEnded
	}
	if b.Policy, err = tx.Policies.Get(asking.NextRun().Policy()); err != nil {
		return b, nil, err
	}
	if err := work.LoadForQuotes(b.Policy); err != nil {
		return b, nil, err
	}
	b.Order = asking.Quotable(stored)
	b.Requests, err = a.requests(b.Order)
	return b, work, err
}

func (a admitted) answering(locking db.Locking) (*db.Work, *ticket.Record, error) {
	work, r, err := a.ticket(locking)
	if err != nil {
		return nil, nil, err
	}
	if !a.pass.Proof.ByLink() || !r.AwaitsStatement() {
		return nil, nil, returns.ErrAnswered
	}
	return work, r, nil
}

// requests lists the customer's other tickets about an order.
func (a admitted) requests(o order.Order) ([]returns.Status, error) {
	ids, err := a.tx.Returns.Requests(o)
	ids = lo.Without(ids, a.pass.Ticket)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	work, err := a.tx.Tickets.Load(db.ForReading, ids)
	if err != nil {
		return nil, err
	}
	return lo.Map(ids, func(id ticket.ID, _ int) returns.Status { return a.status(work.Record(id)) }), nil
}

// Submission is a choice as the customer sends it.
type Submission struct {
	returns.Choice
	// Seen is that of the review which they read.
	Seen    string
	Message returns.Message
	// Sender is the address for their label, as it was typed.
	Sender postal.Address
}

// Submit makes a ticket of a choice or, for a customer who was asked what they meant, settles that ticket.
// It returns the pass with which they follow it.
func (c Customer) Submit(ctx context.Context, token returns.Token, sent Submission) (_ returns.Token, err error) {
	if err := c.chargeSending(ctx, token); err != nil {
		return "", err
	}
	if sent.Message, err = sent.Message.Checked(); err != nil {
		return "", err
	}
	return with(ctx, c, token, func(a admitted) (returns.Token, error) {
		basket, work, err := a.basket(db.ForUpdate)
		if err != nil {
			return "", err
		}
		review, err := basket.Review(sent.Choice, c.Language)
		if err != nil {
			return "", err
		}
		if review.Seen() != sent.Seen {
			return "", returns.ErrChanged
		}
		sender := ticket.Sender{Confirmed: a.pass.Proof == returns.Mailed}
		if sender.Address, err = returns.ParseSender(sent.Sender, basket.LabelCountry()); err != nil {
			return "", err
		}
		if review.Granted() {
			sent.Message.Text = "" // the page asks for none, since nobody may read it before the remedy is given
		}
		if r := basket.Answering; r != nil {
			answer := ticket.CustomerAnswered{
				Request: review.Request, Sender: sender, Language: c.Language, Photos: sent.Message.Photos,
			}
			return token, c.answer(a, work, r, answer)
		}
		t := ticket.Ticket{Request: &review.Request, Body: sent.Message.Text, Attachments: sent.Message.Photos}
		return c.begin(a, basket.Order, t, sender)
	})
}

func (c Customer) answer(a admitted, work *db.Work, r *ticket.Record, answer ticket.CustomerAnswered) error {
	if err := r.Apply(answer); err != nil {
		return err
	}
	if r.Unconfirmed() {
		if _, err := c.mailLink(a, r, r.Summary.Order); err != nil {
			return err
		}
	}
	return work.Save()
}

// Write sends the shop a message about an order, which is read like any mail.
func (c Customer) Write(ctx context.Context, token returns.Token, message returns.Message) (returns.Token, error) {
	basket, err := c.Basket(ctx, token)
	if err != nil {
		return "", err
	}
	if basket.Answering != nil {
		return token, c.Reply(ctx, token, message)
	}
	if err := c.chargeSending(ctx, token); err != nil {
		return "", err
	}
	if message, err = message.Said(); err != nil {
		return "", err
	}
	return with(ctx, c, token, func(a admitted) (returns.Token, error) {
		basket, _, err := a.basket(db.ForUpdate)
		if err != nil {
			return "", err
		}
		t := ticket.Ticket{Body: message.Text, Attachments: message.Photos}
		return c.begin(a, basket.Order, t, ticket.Sender{Confirmed: a.pass.Proof == returns.Mailed})
	})
}

// begin opens a ticket about an order. Its sender is always the order's own address.
func (c Customer) begin(a admitted, o order.Order, t ticket.Ticket, sender ticket.Sender) (returns.Token, error) {
	t.From, t.Order, t.Language = o.Customer.Email, string(o.ID), c.Language
	t.Subject = "Order " + o.Label()
	r, err := open(a.tx, t, ticket.Arrival{Visit: &ticket.Visit{}, Sender: sender})
	if err != nil {
		return "", err
	}
	if _, err := c.mailLink(a, r, o.Label()); err != nil {
		return "", err
	}
	pass := returns.Pass{Proof: a.pass.Proof, Ticket: r.Ticket.ID, Expires: a.tx.Now.Add(returns.RequestLife)}
	return a.links.Give(pass, t.From), nil
}

// chargeSending counts something that a pass sends, before any work is spent on its photos.
// A link has an allowance of its own, which someone who only knows the order's number cannot use up.
func (c Customer) chargeSending(ctx context.Context, token returns.Token) error {
	_, err := with(ctx, c, token, func(a admitted) (done bool, _ error) {
		if a.pass.Proof == returns.Preview {
			return false, returns.ErrOnlyPreview
		}
		whose := string(a.pass.Proof) + " " + string(a.pass.Order) + " " + string(a.pass.Ticket)
		return true, throttle.Take(a.tx, c.allow("sent by", whose, 12, 30*time.Minute))
	})
	return err
}
