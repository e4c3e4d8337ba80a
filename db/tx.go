package db

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"
	fastjson "github.com/segmentio/encoding/json"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/trace"
)

// Tx is one transaction. Inside a tenant's, row security hides every other tenant's rows.
type Tx struct {
	// Tenant is read afresh in each transaction, so that a switch needs no restart. It is nil in a global one.
	Tenant *shop.Tenant
	Now    time.Time
	Stores

	ctx context.Context // lives as long as the transaction does
	tx  *sqlx.Tx        // nil in a Lookup
	db  *DB

	traced []trace.Part
}

// Global runs work in a transaction that sees only the global tables. After a deadlock work runs again.
func (d *DB) Global(ctx context.Context, work func(*Tx) error) error {
	const tries = 4
	for try := 1; ; try++ {
		err := d.transact(ctx, work)
		failure, ok := errors.AsType[*pq.Error](err)
		deadlocked := ok && failure.Code.Name() == "deadlock_detected"
		if !deadlocked || try == tries {
			return err
		}
	}
}

// As runs work in a transaction of one tenant.
func (d *DB) As(ctx context.Context, tenant shop.TenantID, work func(*Tx) error) error {
	return d.Global(ctx, func(tx *Tx) error {
		if err := tx.Enter(tenant); err != nil {
			return err
		}
		return work(tx)
	})
}

// Get is As for work that returns a value.
func Get[T any](ctx context.Context, d *DB, tenant shop.TenantID, work func(*Tx) (T, error)) (value T, err error) {
	err = d.As(ctx, tenant, func(tx *Tx) error {
		value, err = work(tx)
		return err
	})
	return value, err
}

func (d *DB) transact(ctx context.Context, work func(*Tx) error) error {
	tx, err := d.pool.BeginTxx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // after a commit there is nothing to roll back
	// Microseconds, as PostgreSQL keeps them, so that a time compares equal once it is loaded again.
	ours := &Tx{Now: d.Clock().UTC().Truncate(time.Microsecond), ctx: ctx, tx: tx, db: d}
	if err := work(ours.withStores()); err != nil {
		return err
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	if d.Traced != nil && len(ours.traced) > 0 {
		d.Traced(ours.traced)
	}
	return nil
}

// Lookup is for one read of the global tables. It opens no transaction, which saves two of three round trips.
func (d *DB) Lookup(ctx context.Context) *Tx {
	tx := &Tx{Now: d.Clock().UTC(), ctx: ctx, db: d}
	return tx.withStores()
}

// Enter makes the transaction a tenant's. Triggers read app.now, so that they date a row as the code does.
func (tx *Tx) Enter(tenant shop.TenantID) error {
	row, err := Row[struct {
		shop.Tenant
		Settled bool `json:"settled"`
	}](tx, `
		SELECT id, name, mode, disabled, halted, policy, settings, connectors, restored, began, has_catalogue,
			place = `+here+` AS settled
		FROM (SELECT *, tableoid FROM tenants WHERE id = $1) t,
			set_config('app.tenant', t.id, true) a, set_config('app.now', $2, true) b`,
		tenant, tx.Now.Format(time.RFC3339Nano))
	switch {
	case fault.CodeOf(err) == fault.NotFound:
		return fault.NotFound.Errorf("There is no tenant %q.", tenant)
	case err != nil || row.Settled:
		tx.Tenant = &row.Tenant
		return err
	}
	if err := tx.Tenants.arrive(tenant); err != nil {
		return err
	}
	return tx.Enter(tenant)
}

// query runs SQL, prepared if it has been seen before: lib/pq then needs one round trip, not two.
func (tx *Tx) query(text string, args []any) (*sqlx.Rows, error) {
	known, seen := tx.db.statements.Load(text)
	if !seen {
		if err := tx.checkKeys(text, args); err != nil {
			return nil, err
		}
		// Preparing takes a connection of its own, which a transaction must never wait for.
		go tx.db.prepare(text)
	}
	stmt, _ := known.(*sqlx.Stmt)
	switch {
	case stmt != nil && tx.tx == nil:
		return stmt.QueryxContext(tx.ctx, args...)
	case stmt != nil:
		return tx.tx.StmtxContext(tx.ctx, stmt).QueryxContext(tx.ctx, args...)
	case tx.tx == nil:
		return tx.db.pool.QueryxContext(tx.ctx, text, args...)
	}
	return tx.tx.QueryxContext(tx.ctx, text, args...)
}

func (d *DB) prepare(text string) {
	_, begun := d.statements.LoadOrStore(text, (*sqlx.Stmt)(nil))
	if begun {
		return
	}
	stmt, err := d.pool.PreparexContext(context.Background(), text)
	if err != nil {
		d.statements.Delete(text) // its next use tries again
		return
	}
	d.statements.Store(text, stmt)
}

// Exec runs a statement that returns nothing.
func (tx *Tx) Exec(text string, args ...any) error {
	_, err := collect(tx, text, args, func(*sqlx.Rows, *struct{}) error { return nil })
	return err
}

func collect[T any](tx *Tx, text string, args []any, scan func(*sqlx.Rows, *T) error) (items []T, err error) {
	rows, err := tx.query(text, args)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	for rows.Next() {
		var item T
		if err := scan(rows, &item); err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, rows.Err()
}

// Column returns the one value of each row.
func Column[T any](tx *Tx, text string, args ...any) ([]T, error) {
	return collect(tx, text, args, func(rows *sqlx.Rows, item *T) error { return rows.Scan(item) })
}

// Documents decodes the one column of each row, which holds a JSON document. For several columns, use Rows.
func Documents[T any](tx *Tx, text string, args ...any) ([]T, error) {
	return collect(tx, text, args, func(rows *sqlx.Rows, item *T) error {
		var raw sql.RawBytes
		if err := rows.Scan(&raw); err != nil {
			return err
		}
		return decode(raw, item)
	})
}

// decode reads JSON that we stored ourselves. With encoding/json, loading is a third of the server's work,
// and this decoder is three times as fast.
func decode(stored []byte, into any) error { return fastjson.Unmarshal(stored, into) }

// Document decodes the JSON value of the first row.
func Document[T any](tx *Tx, text string, args ...any) (T, error) {
	return First(Documents[T](tx, text, args...))
}

// ErrNotFound is also the answer for another tenant's row.
var ErrNotFound = fault.NotFound.Errorf("There is no such record.")

// First takes the first of a query's rows, or says that there is none.
func First[T any](items []T, err error) (item T, _ error) {
	switch {
	case err != nil:
		return item, err
	case len(items) == 0:
		return item, ErrNotFound
	}
	return items[0], nil
}

// Duplicate reports whether err is a violation of a unique key.
func Duplicate(err error) bool {
	failure, ok := errors.AsType[*pq.Error](err)
	return ok && failure.Code.Name() == "unique_violation"
}
