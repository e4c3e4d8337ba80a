package cli

import (
	"context"
	"fmt"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/desk"
	"github.com/refundry/refundry/runtime/imports"
	"github.com/refundry/refundry/runtime/ticket"
)

type importCmd struct {
	What  string   `arg:"" enum:"orders,tickets" help:"orders or tickets."`
	Files []string `arg:"" name:"file" help:"JSON Lines, JSON or CSV."`
	inTenant
}

func (c importCmd) Run(a *app) error {
	return a.withDB(func(store *db.DB) error {
		d := desk.Desk{DB: store, By: c.operator()}
		if c.What == "orders" {
			return importFiles(a, d, c, imports.Orders, d.PutOrders)
		}
		return importFiles(a, d, c, imports.Tickets, d.Submit)
	})
}

func importFiles[T any](a *app, d desk.Desk, c importCmd,
	read func(imports.File, func([]T) error) (imports.Report, error), store func(context.Context, []T) (desk.Stored, error),
) error {
	tenant, err := db.Get(a.ctx, d.DB, c.Tenant, func(tx *db.Tx) (*ticket.Tenant, error) { return tx.Tenant, nil })
	if err != nil {
		return err
	}
	var failure error
	for _, path := range c.Files {
		var total desk.Stored
		report, err := readFile(a, path, tenant.Settings.Zone.Location(), read, func(batch []T) error {
			return total.Add(store(a.ctx, batch))
		})
		fmt.Fprintf(a.out, "%s: %d %s added, %d updated, %d unchanged, %d rejected\n", path, total.Added, c.What, total.Updated, total.Unchanged, report.Rejected)
		if err != nil {
			return err
		}
		if report.Rejected > 0 {
			failure = errReported
		}
	}
	return failure
}
