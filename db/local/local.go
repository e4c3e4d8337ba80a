// Package local runs the embedded PostgreSQL: the installed binaries, on a private Unix socket.
// Any number of processes may share it, and the last to leave stops it. It imports nothing of ours.
package local

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"syscall"

	"github.com/lib/pq"
)

// maxSocketDir leaves room for the socket's own name within a Unix socket's path.
const maxSocketDir = 88

// Server is one process's share in the embedded server.
type Server struct {
	cluster
	users *os.File // locked shared by every process that uses the server
}

// DefaultDir is where data lives unless REFUNDRY_DATA_DIR says otherwise.
func DefaultDir() string {
	home, err := os.UserHomeDir()
	if os.Geteuid() == 0 || err != nil {
		// The server runs as another user, who cannot pass through root's home.
		return "/var/lib/refundry"
	}
	return filepath.Join(home, ".local", "share", "refundry")
}

// Start starts the server under dir, or joins the one that runs there.
func Start(ctx context.Context, dir string) (*Server, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if len(dir)+len("/postgres") > maxSocketDir {
		return nil, fmt.Errorf("the data directory %s is too long for a Unix socket; "+
			"set REFUNDRY_DATA_DIR to a shorter one", dir)
	}
	c, err := findCluster(dir)
	if err != nil {
		return nil, err
	}
	turn, err := lock(dir, "start.lock", syscall.LOCK_EX)
	if err != nil {
		return nil, err
	}
	defer turn.Close()
	if err := c.create(ctx, turn); err != nil {
		return nil, err
	}
	if err := c.start(); err != nil {
		return nil, err
	}
	users, err := lock(dir, "users.lock", syscall.LOCK_SH)
	return &Server{c, users}, err
}

// Database creates a database unless it exists, and returns its URL.
func (s *Server) Database(ctx context.Context, name string) (string, error) {
	err := s.exec(ctx, "CREATE DATABASE "+pq.QuoteIdentifier(name))
	if failure, ok := errors.AsType[*pq.Error](err); ok {
		if code := failure.Code.Name(); code == "duplicate_database" || code == "unique_violation" {
			err = nil
		}
	}
	return s.url(name), err
}

// Drop removes a database, if it exists.
func (s *Server) Drop(ctx context.Context, name string) error {
	return s.exec(ctx, "DROP DATABASE IF EXISTS "+pq.QuoteIdentifier(name)+" WITH (FORCE)")
}

func (c cluster) url(database string) string {
	query := url.Values{"host": {c.data}, "port": {port}, "user": {superuser}, "sslmode": {"disable"}}
	return "postgres:///" + database + "?" + query.Encode()
}

func (c cluster) exec(ctx context.Context, statement string) error {
	pool, err := sql.Open("postgres", c.url("postgres"))
	if err != nil {
		return err
	}
	_, err = pool.ExecContext(ctx, statement)
	return errors.Join(err, pool.Close())
}

// Close leaves the server, and stops it if no other process uses it.
func (s *Server) Close() error {
	turn, err := lock(s.dir, "start.lock", syscall.LOCK_EX)
	if err != nil {
		return err
	}
	defer turn.Close()
	defer s.users.Close()
	if alone := syscall.Flock(int(s.users.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil; alone {
		return s.stop()
	}
	return nil
}

func lock(dir, name string, how int) (*os.File, error) {
	file, err := os.OpenFile(filepath.Join(dir, name), os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), how); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
