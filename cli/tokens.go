package cli

import (
	"fmt"
	"text/tabwriter"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/runtime/settings"
)

type tokenCmd struct {
	Add    tokenAddCmd    `cmd:"" help:"Print a new token, which acts as its person."`
	List   tokenListCmd   `cmd:"" help:"List a person's tokens."`
	Revoke tokenRevokeCmd `cmd:"" help:"End one of a person's tokens, or all of them."`
}

type tokenAddCmd struct {
	personArg
	Name  string       `default:"command line" help:"What the token is for."`
	Scope []gate.Scope `default:"all" help:"read, submit, tasks, draft, approve or all. Repeat it, or use commas."`
	Days  int          `default:"365" help:"Days until it expires."`
}

func (c tokenAddCmd) Run(a *app) error {
	return a.withDB(func(store *db.DB) error {
		spec := accounts.TokenSpec{Name: c.Name, Scopes: c.Scope, Days: c.Days}
		token, err := accounts.Accounts{DB: store}.IssueToken(a.ctx, c.operator(), c.Email, spec)
		if err == nil {
			_, err = fmt.Fprintln(a.out, token)
		}
		return err
	})
}

type tokenListCmd struct{ personArg }

func (c tokenListCmd) Run(a *app) error {
	return a.withDB(func(store *db.DB) error {
		tokens, err := accounts.Accounts{DB: store}.Tokens(a.ctx, c.operator(), c.Email)
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(a.out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "ID\tEXPIRES\tSCOPES\tNAME")
		for _, token := range tokens {
			expires := token.ExpiresAt.Format(time.DateOnly)
			fmt.Fprintf(table, "%s\t%s\t%v\t%s\n", token.ID, expires, token.Scopes, token.Name)
		}
		return table.Flush()
	})
}

type tokenRevokeCmd struct {
	personArg
	ID db.TokenID `help:"The one token to end, as token list shows it."`
}

func (c tokenRevokeCmd) Run(a *app) error {
	return c.set(a, "Revoked.", func(s settings.Settings) error {
		return accounts.Accounts{DB: s.DB}.RevokeTokens(a.ctx, s.By, c.Email, c.ID)
	})
}
