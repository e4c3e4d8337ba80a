// Package backup writes the database to a file, and reads one into an empty database, with PostgreSQL's own programs.
// It imports db and db/local.
package backup

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/lib/pq"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/local"
)

// A backup is gzipped SQL. Its first line is this, and then the time of its snapshot.
const header = "-- Refundry backup of "

// Write dumps one snapshot while the desk goes on working. Row security hides every tenant from the tables' owner,
// so each tenant is dumped as itself: a backup needs no more rights than the server has.
func Write(ctx context.Context, address string, out io.Writer) (at time.Time, err error) {
	c, err := connect(ctx, address)
	if err != nil {
		return at, err
	}
	defer c.pool.Close()
	tx, err := c.pool.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return at, err
	}
	defer tx.Rollback() //nolint:errcheck // it only reads
	var snapshot string
	var tenants, guarded pq.StringArray
	err = tx.QueryRowContext(ctx, `
		SELECT pg_export_snapshot(), now(), ARRAY(SELECT id FROM tenants ORDER BY id),
			ARRAY(SELECT oid::regclass::text FROM pg_class
				WHERE relrowsecurity AND relnamespace = to_regnamespace(current_schema()))`).
		Scan(&snapshot, &at, &tenants, &guarded)
	if err != nil {
		return at, err
	}
	packed, _ := gzip.NewWriterLevel(out, gzip.BestSpeed)
	_, err = fmt.Fprintln(packed, header+at.UTC().Format(time.RFC3339Nano))
	dump := func(tenant string, args ...string) {
		if err == nil {
			args = append(args, "--snapshot="+snapshot, "--role="+c.role, "--no-owner", "--no-privileges")
			cmd := c.command(ctx, "pg_dump", tenant, args...)
			cmd.Stdout = packed
			err = run(cmd)
		}
	}
	dump("", append(each("--exclude-table-data=", guarded), "--section=pre-data", "--section=data")...)
	for _, tenant := range tenants {
		dump(tenant, append(each("--table=", guarded), "--section=data", "--enable-row-security")...)
	}
	dump("", "--section=post-data")
	if err != nil {
		return at, err
	}
	return at, packed.Close()
}

func each(flag string, tables []string) (args []string) {
	for _, table := range tables {
		args = append(args, flag+table)
	}
	return args
}

// halt runs in the restore's own transaction, so no server can ever see the data without it.
const halt = `
RESET search_path; RESET row_security;
SELECT halt_after_restore(id, %s) FROM tenants;
COMMIT;
ANALYZE;
`

// Restore reads a backup into an empty database, whole or not at all, and halts every tenant.
// It returns the backup's time.
func Restore(ctx context.Context, address string, in io.Reader) (at time.Time, err error) {
	notOurs := errors.New("this is not a file that refundry backup wrote")
	unpacked, err := gzip.NewReader(in)
	if err != nil {
		return at, notOurs
	}
	script := bufio.NewReader(unpacked)
	first, _ := script.ReadSlice('\n')
	if at, err = time.Parse(header+time.RFC3339Nano+"\n", string(first)); err != nil {
		return at, notOurs
	}
	c, err := connect(ctx, address)
	if err != nil {
		return at, err
	}
	defer c.pool.Close()
	var used bool
	err = c.pool.QueryRowContext(ctx, `
		SELECT EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema())`).Scan(&used)
	if err != nil {
		return at, err
	}
	if used {
		return at, errors.New("the database is not empty: restore into a new one, or with a new --data-dir")
	}
	cmd := c.command(ctx, "psql", "", "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1")
	// If the file breaks off or fails its checksum, psql is never sent the commit.
	file := &watched{Reader: script}
	cmd.Stdin = io.MultiReader(strings.NewReader("SET ROLE "+pq.QuoteIdentifier(c.role)+"; BEGIN;\n"), file,
		strings.NewReader(fmt.Sprintf(halt, pq.QuoteLiteral(at.Format(time.RFC3339Nano)))))
	err = run(cmd)
	if file.err != nil {
		return at, fmt.Errorf("the backup is damaged, and nothing was restored: %w", file.err)
	}
	return at, err
}

// watched keeps the error of its Reader.
type watched struct {
	io.Reader
	err error
}

func (w *watched) Read(p []byte) (n int, err error) {
	n, err = w.Reader.Read(p)
	if !errors.Is(err, io.EOF) {
		w.err = err
	}
	return n, err
}

// client is a database as PostgreSQL's programs reach it.
type client struct {
	pool *sql.DB
	// address has no password, which other users could read from a command line.
	address, password string
	role, programs    string
}

func connect(ctx context.Context, address string) (c client, err error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme == "" {
		return c, db.ErrNotAURL
	}
	if c.pool, err = db.Connect(ctx, address); err != nil {
		return c, err
	}
	var version int
	err = c.pool.QueryRowContext(ctx, `
		SELECT current_user, current_setting('server_version_num')::int / 10000`).Scan(&c.role, &version)
	if err == nil {
		c.programs, err = local.FindProgram("pg_dump", fmt.Sprint(version))
	}
	if err != nil {
		return c, errors.Join(err, c.pool.Close())
	}
	query := parsed.Query()
	c.password = query.Get("password")
	if parsed.User != nil {
		if password, given := parsed.User.Password(); given {
			c.password = password
			parsed.User = url.User(parsed.User.Username())
		}
	}
	query.Del("password")
	parsed.RawQuery = strings.ReplaceAll(query.Encode(), "+", "%20")
	c.address = parsed.String()
	return c, nil
}

func (c client) command(ctx context.Context, program, tenant string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, c.programs+"/"+program, append(args, "--no-password", "--dbname="+c.address)...)
	cmd.Env = append(os.Environ(), "PGOPTIONS=-c app.tenant="+tenant)
	if c.password != "" {
		cmd.Env = append(cmd.Env, "PGPASSWORD="+c.password)
	}
	return cmd
}

func run(cmd *exec.Cmd) error {
	var said bytes.Buffer
	cmd.Stderr = &said
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s failed (%w): %s", cmd.Path, err, strings.TrimSpace(said.String()))
	}
	return nil
}
