package cli

import (
	"fmt"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/returns"
	"github.com/refundry/refundry/runtime/settings"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

type returnsPageCmd struct {
	Open  returnsPageOpenCmd  `cmd:"" help:"Open the page. That approves its routine letters in advance."`
	Close returnsPageCloseCmd `cmd:"" help:"Close the page. Customers can still follow the requests that they have made."`
	Link  returnsPageLinkCmd  `cmd:"" help:"Print a link that opens one order on the page."`
}

type returnsPageOpenCmd struct{ inTenant }

func (c returnsPageOpenCmd) Run(a *app) error {
	done := "The returns page is open at " + a.installation().PublicURL + returns.Home(c.Tenant)
	return c.set(a, done, func(s settings.Settings) error {
		_, err := s.SetReturnsPage(a.ctx, true)
		return err
	})
}

type returnsPageCloseCmd struct{ inTenant }

func (c returnsPageCloseCmd) Run(a *app) error {
	return c.set(a, "The returns page is closed.", func(s settings.Settings) error {
		_, err := s.SetReturnsPage(a.ctx, false)
		return err
	})
}

type returnsPageLinkCmd struct {
	Order string `arg:"" help:"The order's id or number."`
	inTenant
}

func (c returnsPageLinkCmd) Run(a *app) error {
	return a.withDB(func(store *db.DB) error {
		link, err := desk.Desk{DB: store, By: c.operator()}.OrderLink(a.ctx, c.Order)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(a.out, link.URL)
		return err
	})
}
