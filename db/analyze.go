package db

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

// analyzeEvery is how long a table can outgrow its query plans before that is noticed.
const analyzeEvery = time.Second

// grownTables lists our tables that are more than twice as large as when PostgreSQL last measured them.
// Below 8 pages, any plan is quick.
const grownTables = `
	SELECT oid::regclass::text FROM pg_class
	WHERE relkind = 'r' AND relpersistence = 'p' AND relnamespace = (
			SELECT relnamespace FROM pg_class WHERE oid = 'tenants'::regclass)
		AND pg_has_role(relowner, 'USAGE')
		AND pg_relation_size(oid) / current_setting('block_size')::int > greatest(2 * relpages::bigint, 8)`

// analyzeAsTablesGrow keeps the plans of prepared statements fit for the size of their tables, until stop is called.
//
// While a table is small, the best plan reads all of it, and PostgreSQL keeps that plan until the table is analyzed.
// Autovacuum looks only once a minute, and in a minute an import can make a table a thousand times larger.
func (d *DB) analyzeAsTablesGrow() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		tick := time.Tick(analyzeEvery)
		for {
			select {
			case <-ctx.Done():
				return
			case <-tick:
			}
			// The next tick tries again, and requests report a database that is down.
			if err := d.analyzeGrownTables(ctx); err != nil {
				slog.Debug("analyze the tables that have grown", "error", err)
			}
		}
	})
	return func() {
		cancel()
		running.Wait()
	}
}

func (d *DB) analyzeGrownTables(ctx context.Context) error {
	tx := &Tx{ctx: ctx, db: d}
	tables, err := Column[string](tx, grownTables)
	if err != nil {
		return err
	}
	for _, table := range tables {
		// A table that is locked is being analyzed already, by autovacuum or by another process.
		if _, err := d.pool.ExecContext(ctx, `ANALYZE (SKIP_LOCKED) `+table); err != nil {
			return err
		}
	}
	return nil
}
