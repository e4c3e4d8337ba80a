package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/backup"
)

type backupCmd struct {
	File string `arg:"" help:"Where to write it, such as refundry.sql.gz."`
}

func (c backupCmd) Run(a *app) error {
	var at time.Time
	err := writeAtomically(c.File, func(file io.Writer) error {
		return a.withURL(func(url string) (err error) {
			at, err = backup.Write(a.ctx, url, file)
			return err
		})
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.err, "%s holds everything up to %s, but not the key for connectors' secrets.\n",
		c.File, at.UTC().Format(time.RFC3339))
	return err
}

type restoreCmd struct {
	File *os.File `arg:"" help:"A file that refundry backup wrote."`
}

func (c restoreCmd) Run(a *app) error {
	defer c.File.Close()
	return a.withURL(func(url string) error {
		at, err := backup.Restore(a.ctx, url, c.File)
		if err != nil {
			return err
		}
		// Opening it brings an older schema up to date.
		return a.open(url, func(*db.DB) error {
			_, err := fmt.Fprintf(a.err, "Restored to %s. Nothing is paid or sent "+
				"until finance has reconciled from then, at /restore in the console.\n", at.Format(time.RFC3339))
			return err
		})
	})
}
