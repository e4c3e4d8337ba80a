package accounts

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/users"
	"github.com/refundry/refundry/domain/shop"
)

// Forgot mails a link to each of an address's accounts whose shop has a mail connector. It answers alike for every address.
func (a Accounts) Forgot(ctx context.Context, email string) error {
	defer pace(ctx)()
	if err := a.charge(ctx, a.address(), lettersTo(email)); err != nil {
		return err
	}
	candidates, err := everywhere(a.DB.Lookup(ctx), email, "")
	for _, u := range candidates {
		err = cmp.Or(err, a.DB.As(ctx, u.Tenant, func(tx *db.Tx) error { return a.mailReset(tx, u.ID) }))
	}
	return err
}

func (a Accounts) mailReset(tx *db.Tx, id shop.UserID) error {
	u, missing := users.LockByID(tx, id)
	staff, err := tx.Staff()
	if err := cmp.Or(missing, err); err != nil || len(u.Roles) == 0 || !tx.Tenant.Has(shop.Mail) {
		return err
	}
	// Admins choose the mail server, and so can read whatever goes through it.
	if trusted(u) && slices.ContainsFunc(staff, func(c shop.Colleague) bool { return c.ID != u.ID && c.Is(admins...) }) {
		return tx.PostLetter(letter(tx.Tenant, u, "Your password", "Someone asked for a new password for you. Because you work in finance or admin, it does not come by mail: "+
			"ask an admin for a password link, which a second person confirms.\n\nIf it was not you, nothing has changed."))
	}
	secret, err := issueLink(tx, stranger, Reset, u)
	return cmp.Or(err, tx.PostLetter(letter(tx.Tenant, u, "Your password",
		"Choose a new password at this link, which works once, for an hour:\n\n"+secret.Link(a.DB.PublicURL)+"\n\nIf you did not ask for it, nothing has changed.")))
}

func invitationLetter(tenant *shop.Tenant, u users.User, link string) shop.Letter {
	return letter(tenant, u, "Your invitation", "You are invited to work on refunds. Choose your password at this link, which works once, for 7 days:\n\n"+link)
}

func letter(tenant *shop.Tenant, u users.User, subject, text string) shop.Letter {
	return shop.Letter{To: u.Email, Subject: fmt.Sprintf("%s for the refund desk of %s", subject, tenant.Name), Text: text + "\n"}
}
