package desk

import (
	"context"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/returns"
	"github.com/refundry/refundry/domain/ticket"
)

// SendGuess asks the customer “Is this what you meant?”, with the last run's reading filled in.
func (d Desk) SendGuess(ctx context.Context, ref Ref) error {
	return d.onLastReading(ctx, ref, func(request quote.Request, writer notice.Writer) ticket.Event {
		return ticket.GuessSent{By: d.By.ID, Request: request, Writer: writer}
	})
}

// AttachLabel gives the customer a label that was bought elsewhere.
func (d Desk) AttachLabel(ctx context.Context, ref Ref, files []ticket.Attachment, tracking string) error {
	if len(files) != 1 {
		return fault.Invalid.Errorf("Choose the label's file.")
	}
	if err := ticket.CheckAttachments(files); err != nil {
		return err
	}
	return d.apply(ctx, ref, ticket.Handlers, ticket.LabelAttached{By: d.By.ID, File: files[0], Tracking: tracking})
}

// OrderLink opens one order on the returns page, with no need to type its number and address.
type OrderLink struct {
	URL       string    `json:"url"`
	ExpiresAt time.Time `json:"expires_at"`
}

// OrderLink makes a link for the shop to give its customer. It takes an order's id or number.
func (d Desk) OrderLink(ctx context.Context, name string) (OrderLink, error) {
	if err := d.By.Must(gate.Support); err != nil {
		return OrderLink{}, err
	}
	return db.Get(ctx, d.DB, d.By.Tenant, func(tx *db.Tx) (link OrderLink, _ error) {
		id, err := tx.Orders.Find(name)
		if err != nil {
			return link, err
		}
		orders, err := tx.Orders.Load(db.ForReading, []order.ID{id})
		if err != nil {
			return link, err
		}
		email := orders[id].Snapshot.Customer.Email
		switch {
		case !tx.Tenant.TakesReturns():
			return link, fault.Conflict.Errorf("The returns page is closed.")
		case email == "":
			return link, fault.Conflict.Errorf("The order has no mail address, so it cannot use the returns page.")
		}
		links, err := tx.Returns.Links()
		pass := returns.Pass{Proof: returns.Handed, Order: id, Expires: tx.Now.Add(returns.OrderLinkLife)}
		return OrderLink{links.Site + returns.OrderPath(links.Tenant, links.Give(pass, email)), pass.Expires}, err
	})
}
