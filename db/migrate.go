package db

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/refundry/refundry/db/migrations"
)

// Migrations are the steps of the schema. goose refuses to start if one that is written in Go is not registered.
//
//go:embed migrations/*.sql migrations/*.go
var Migrations embed.FS

// schemaLock is the advisory lock under which one process at a time changes the schema.
const schemaLock = "7265667564"

func (d *DB) migrate(ctx context.Context) (err error) {
	lock, err := d.pool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Rollback()) }()
	if _, err := lock.ExecContext(ctx, "SELECT pg_advisory_xact_lock("+schemaLock+")"); err != nil {
		return err
	}

	files, err := fs.Sub(Migrations, "migrations")
	if err != nil {
		return err
	}
	inGo := goose.WithGoMigrations(migrations.Notices())
	ours, err := goose.NewProvider(goose.DialectPostgres, d.pool.DB, files, inGo)
	if err != nil {
		return err
	}
	stored, known, err := ours.GetVersions(ctx)
	if err != nil {
		return err
	}
	if stored > known {
		return fmt.Errorf("the database has schema %d, and this refundry knows only %d: run a newer refundry",
			stored, known)
	}
	if _, err := ours.Up(ctx); err != nil {
		return err
	}
	quiet := &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)}
	rivers, err := rivermigrate.New(riverdatabasesql.New(d.pool.DB), quiet)
	if err != nil {
		return err
	}
	_, err = rivers.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}
