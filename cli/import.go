package cli

import (
	"fmt"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/runtime/intake/uploads"
)

type importCmd struct {
	What  imports.Kind `arg:"" enum:"orders,tickets,tracking,returns,products" help:"orders, tickets, tracking, returns or products."`
	Files []string     `arg:"" name:"file" help:"CSV, XLSX, JSON or JSON Lines; for tickets also .eml."`
	inTenant
	readingFlags
}

func (c importCmd) Run(a *app) error {
	return a.withDB(func(store *db.DB) error {
		u := uploads.Uploads{DB: store, By: c.operator()}
		shop, err := u.Defaults(a.ctx)
		if err != nil {
			return err
		}
		files, err := c.reading(a, shop.Zone)
		if err != nil {
			return err
		}
		files.defaults.Mappings = append(files.defaults.Mappings, shop.Mappings...)
		files.defaults.Relays = append(files.defaults.Relays, shop.Relays...)
		rejected, err := files.each(c.Files, func(file imports.File) (imports.Report, error) {
			got, err := u.Import(a.ctx, c.What, file)
			a.clearProgress()
			if err == nil || got.Records() > 0 {
				fmt.Fprintf(a.out, "%s: %d %s added, %d updated, %d unchanged, %d rejected\n",
					file.Name, got.Added, c.What, got.Updated, got.Unchanged, got.Rejected)
			}
			return got.Report, err
		})
		if err == nil && rejected > 0 {
			return errReported
		}
		return err
	})
}
