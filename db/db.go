// Package db is the store: migrations, tenant transactions, the SQL that writes, and job arguments.
// It imports only the domain.
package db

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"

	"github.com/refundry/refundry/domain/trace"
)

// DB is a pool of connections to a migrated database.
type DB struct {
	// Clock is where every transaction gets its time.
	Clock func() time.Time
	// Traced, if set, is told of the parts of traces that a transaction has committed. It must not block.
	Traced func([]trace.Part)

	Installation

	pool       *sqlx.DB
	url        string
	jobs       *river.Client[*sql.Tx]
	statements sync.Map // SQL text to *sqlx.Stmt
	paces      sync.Map // a kind of job and a tenant, to *rate.Limiter
	policies   sync.Map // policyKey to *policy.Policy
	linkKey    atomic.Pointer[[]byte]

	writeChecks   writeChecks
	stopAnalyzing func()
}

// Installation is what the operator has chosen for every shop.
type Installation struct {
	// PublicURL is where people and webhooks reach the console, with no slash at its end.
	PublicURL string
	// PrivateURLs lets a connector that was set up in the console reach a private address.
	PrivateURLs bool
	// SecretKey returns what secrets are encrypted under. With create it may make one.
	SecretKey func(create bool) (string, error)
}

// DefaultPool is the number of connections that a process opens at most.
const DefaultPool = 10

// ErrNotAURL stands for the library's message, which repeats the URL, password and all.
var ErrNotAURL = errors.New("DATABASE_URL is not a PostgreSQL URL such as postgres://user@host/refundry")

// Connect returns a pool whose connections are under row security. It leaves the schema alone.
func Connect(ctx context.Context, url string) (*sql.DB, error) {
	config, err := pq.NewConfig(url)
	if err != nil {
		return nil, ErrNotAURL
	}
	if config.SSLMode == "" {
		config.SSLMode = pq.SSLModePrefer
	}
	base, err := pq.NewConnectorConfig(config)
	if err != nil {
		return nil, err
	}
	session, err := prepareRole(ctx, base)
	if err != nil {
		return nil, fmt.Errorf("connect to PostgreSQL: %w", err)
	}
	session += "SET jit = off; SET TimeZone = 'UTC'; " + noteServer
	return sql.OpenDB(connector{base, session}), nil
}

// Open connects to a database, and brings its schema up to date.
func Open(ctx context.Context, url string, connections int) (*DB, error) {
	pool, err := Connect(ctx, url)
	if err != nil {
		return nil, err
	}
	d := &DB{Clock: time.Now, url: url, pool: sqlx.NewDb(pool, "postgres")}
	d.pool.SetMaxOpenConns(max(2, connections))
	d.pool.SetMaxIdleConns(max(2, connections))
	err = d.migrate(ctx)
	if err == nil {
		d.jobs, err = river.NewClient(riverdatabasesql.New(d.pool.DB), &river.Config{FetchCooldown: time.Millisecond})
	}
	if err != nil {
		return nil, errors.Join(err, d.pool.Close())
	}
	d.stopAnalyzing = d.analyzeAsTablesGrow()
	return d, nil
}

// Close closes the pool.
func (d *DB) Close() error {
	d.stopAnalyzing()
	return d.pool.Close()
}

// connector runs session's statements on each new connection.
type connector struct {
	driver.Connector
	session string
}

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := conn.(driver.ExecerContext).ExecContext(ctx, c.session, nil); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

// prepareRole returns the statement that leaves a role that would bypass row security for a plain one:
// the tables' owner or, in an empty database, refundry_app.
func prepareRole(ctx context.Context, base driver.Connector) (statement string, err error) {
	pool := sql.OpenDB(base)
	defer func() { err = errors.Join(err, pool.Close()) }()
	var bypasses bool
	var owner sql.NullString
	err = pool.QueryRowContext(ctx, `
		SELECT rolsuper OR rolbypassrls, (
			SELECT rolname FROM pg_class JOIN pg_roles o ON o.oid = relowner
			WHERE pg_class.oid = to_regclass('tenants') AND NOT (o.rolsuper OR o.rolbypassrls))
		FROM pg_roles WHERE rolname = current_user`).Scan(&bypasses, &owner)
	if err != nil || !bypasses {
		return "", err
	}
	if owner.Valid {
		return "SET ROLE " + pq.QuoteIdentifier(owner.String) + "; ", nil
	}
	_, err = pool.ExecContext(ctx, `DO $$ BEGIN
		PERFORM pg_advisory_xact_lock(`+schemaLock+`);
		BEGIN
			CREATE ROLE refundry_app;
		EXCEPTION WHEN duplicate_object OR unique_violation THEN
		END;
		IF NOT (SELECT rolsuper FROM pg_roles WHERE rolname = current_user) THEN
			GRANT refundry_app TO current_user;
		END IF;
		EXECUTE format('GRANT USAGE, CREATE ON SCHEMA %I TO refundry_app', current_schema());
	END $$`)
	return "SET ROLE refundry_app; ", err
}
