package cli

import (
	"fmt"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/runtime/settings"
)

type userCmd struct {
	Add        userAddCmd        `cmd:"" help:"Add a person or give them more roles, and print the link with which they choose a password."`
	Deactivate userDeactivateCmd `cmd:"" help:"Take away a person's roles, and end their sessions, tokens and links."`
	Reactivate userReactivateCmd `cmd:"" help:"Give a deactivated person their roles back."`
}

// personArg is the argument of every command that works on one person.
type personArg struct {
	Email string `arg:""`
	inTenant
}

type userAddCmd struct {
	personArg
	Role []gate.Role `required:"" help:"support, finance, lead or admin. Repeat it, or use commas."`
	Name string      `help:"What the console calls them."`
}

func (c userAddCmd) Run(a *app) error {
	return a.withDB(func(store *db.DB) error {
		people := accounts.Accounts{DB: store}
		if _, err := people.Add(a.ctx, c.operator(), c.Email, c.Name, c.Role); err != nil {
			return err
		}
		code, err := people.Issue(a.ctx, c.operator(), accounts.Invitation, c.Email)
		if err != nil {
			return err
		}
		fmt.Fprintf(a.err, "%s chooses a password at this link, once, within 7 days:\n", c.Email)
		_, err = fmt.Fprintln(a.out, code.Link(store.PublicURL))
		return err
	})
}

type userDeactivateCmd struct{ personArg }

func (c userDeactivateCmd) Run(a *app) error {
	return c.set(a, c.Email+" is deactivated.", func(s settings.Settings) error {
		_, err := accounts.Accounts{DB: s.DB}.Deactivate(a.ctx, s.By, c.Email)
		return err
	})
}

type userReactivateCmd struct{ personArg }

func (c userReactivateCmd) Run(a *app) error {
	done := c.Email + " has their roles back. If they need a password link, run user add."
	return c.set(a, done, func(s settings.Settings) error {
		_, err := accounts.Accounts{DB: s.DB}.Reactivate(a.ctx, s.By, c.Email)
		return err
	})
}
