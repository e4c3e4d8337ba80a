package accounts

import (
	"context"
	"fmt"
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/users"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/runtime/accounts/throttle"
)

// Forgot mails a link to each of an address's accounts whose shop has a mail connector.
// It answers alike for every address.
func (a Accounts) Forgot(ctx context.Context, email string) error {
	defer throttle.Pace(ctx)()
	if err := throttle.Charge(ctx, a.DB, a.address(), lettersTo(email)); err != nil {
		return err
	}
	candidates, err := everywhere(a.DB.Lookup(ctx), email, "")
	for _, u := range candidates {
		// A failure at one shop does not keep the others from sending their mail.
		failure := a.DB.As(ctx, u.Tenant, func(tx *db.Tx) error { return a.mailReset(tx, u.ID) })
		if err == nil {
			err = failure
		}
	}
	return err
}

func (a Accounts) mailReset(tx *db.Tx, id shop.UserID) error {
	u, err := users.LockByID(tx, id)
	if err != nil {
		return err
	}
	staff, err := tx.People.Staff()
	if err != nil {
		return err
	}
	if len(u.Roles) == 0 || !tx.Tenant.Has(shop.Mail) {
		return nil
	}
	// Admins choose the mail server, and so can read whatever goes through it.
	isOtherAdmin := func(c shop.Colleague) bool { return c.ID != u.ID && c.Is(admins...) }
	if trusted(u) && slices.ContainsFunc(staff, isOtherAdmin) {
		text := "Someone asked for a new password for you. " +
			"Because you work in finance or admin, it does not come by mail: " +
			"ask an admin for a password link, which a second person confirms." +
			"\n\nIf it was not you, nothing has changed."
		return tx.Outbox.PostLetter(letter(tx.Tenant, u, "Your password", text))
	}
	secret, err := issueLink(tx, stranger, Reset, u)
	if err != nil {
		return err
	}
	text := "Choose a new password at this link, which works once, for an hour:\n\n" + secret.Link(a.DB.PublicURL) +
		"\n\nIf you did not ask for it, nothing has changed."
	return tx.Outbox.PostLetter(letter(tx.Tenant, u, "Your password", text))
}

func invitationLetter(tenant *shop.Tenant, u users.User, link string) shop.Letter {
	text := "You are invited to work on refunds. " +
		"Choose your password at this link, which works once, for 7 days:\n\n" + link
	return letter(tenant, u, "Your invitation", text)
}

func letter(tenant *shop.Tenant, u users.User, subject, text string) shop.Letter {
	return shop.Letter{
		To:      u.Email,
		Subject: fmt.Sprintf("%s for the refund desk of %s", subject, tenant.Name),
		Text:    text + "\n",
	}
}
