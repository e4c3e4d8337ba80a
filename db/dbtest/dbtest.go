// Package dbtest gives each test a database of its own on a real PostgreSQL. Only tests import it.
package dbtest

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/local"
)

// server is the PostgreSQL that all tests share, and an operator's connection to it.
type server struct {
	testing.TB
	*local.Server
	admin *sql.DB
}

// start joins the server. Tests have one that does not wait for the disk, and benchmarks one that does.
func start(t testing.TB) server {
	_, durable := t.(*testing.B)
	kind := "test"
	if durable {
		kind = "bench"
	}
	// Not t.TempDir: the server is shared, and a socket's path must be short.
	shared, err := local.Start(t.Context(), fmt.Sprintf("/tmp/refundry-%s-%d", kind, os.Geteuid()))
	Must(t, err)
	s := server{TB: t, Server: shared}
	s.admin, err = sql.Open("postgres", s.url("postgres"))
	Must(t, err)
	s.admin.SetMaxIdleConns(0)
	t.Cleanup(func() { Must(t, shared.Close()) })
	if !durable && s.finds(`SELECT current_setting('fsync') = 'on'`) {
		Must(t, s.exec(`ALTER SYSTEM SET fsync = off`))
		Must(t, s.exec(`SELECT pg_reload_conf()`))
	}
	return s
}

func (s server) url(database string) string {
	url, err := s.Database(s.Context(), database)
	Must(s, err)
	return url
}

func (s server) exec(statement string) error {
	_, err := s.admin.ExecContext(s.Context(), statement)
	return err
}

func (s server) finds(query string) (found bool) {
	Must(s, s.admin.QueryRowContext(s.Context(), query).Scan(&found))
	return found
}

// name makes up that of a database, which is dropped when the test ends.
func (s server) name() string {
	name := "test_" + strings.ToLower(rand.Text())
	s.Cleanup(func() { Must(s, s.Drop(context.Background(), name)) })
	return name
}

// template is a database with today's migrations, since copying one is far quicker than running them.
func (s server) template() string {
	sum := sha256.New()
	files, _ := fs.Glob(db.Migrations, "*/*")
	for _, file := range files {
		text, _ := db.Migrations.ReadFile(file)
		sum.Write(text)
	}
	template := fmt.Sprintf("template_%x", sum.Sum(nil)[:8])
	exists := `SELECT EXISTS (SELECT FROM pg_database WHERE datname = '` + template + `')`
	if !s.finds(exists) {
		name := s.name()
		store, err := db.Open(s.Context(), s.url(name), db.DefaultPool)
		Must(s, err)
		Must(s, store.Close())
		if err := s.exec(`ALTER DATABASE ` + name + ` RENAME TO ` + template); !s.finds(exists) {
			s.Fatal(err)
		}
	}
	return template
}

// URL creates an empty database.
func URL(t testing.TB) string {
	t.Helper()
	s := start(t)
	return s.url(s.name())
}

// SecretKey is the one that tests encrypt under.
const SecretKey = "a key that only tests encrypt under"

// Open creates a migrated database.
func Open(t testing.TB) *db.DB {
	t.Helper()
	s := start(t)
	name := s.name()
	Must(t, s.exec(`CREATE DATABASE `+name+` TEMPLATE `+s.template()))
	store, err := db.Open(t.Context(), s.url(name), db.DefaultPool)
	Must(t, err)
	t.Cleanup(func() { Must(t, store.Close()) })
	store.Installation = db.Installation{
		PublicURL:   "https://desk.example.com",
		PrivateURLs: true,
		SecretKey:   func(bool) (string, error) { return SecretKey, nil },
	}
	return store
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
