package local

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"path/filepath"
	"syscall"
	"time"
)

const (
	watchEvery = time.Second
	// restartTries gives the processes of a dead server time to end, since a new one cannot start before they have.
	restartTries = 5
)

// KeepRunning starts the server again whenever it dies, until ctx ends. It returns an error if that cannot be done.
func (s *Server) KeepRunning(ctx context.Context, log *slog.Logger) error {
	failures := 0
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(watchEvery):
		}
		if s.listens(ctx) || ctx.Err() != nil {
			failures = 0
			continue
		}
		log.Warn("the embedded PostgreSQL has stopped, and is being started again", "log", s.logFile())
		err := s.restart()
		if err == nil {
			continue
		}
		failures++
		if failures == restartTries {
			return fmt.Errorf("the embedded PostgreSQL has stopped, and cannot be started again: %w", err)
		}
	}
}

func (c cluster) listens(ctx context.Context) bool {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", filepath.Join(c.data, ".s.PGSQL."+port))
	if err != nil {
		return false
	}
	_ = conn.Close()
	return true
}

// restart never makes a new data directory: if the old one is gone, an empty desk must not take its place.
func (s *Server) restart() error {
	turn, err := lock(s.dir, "start.lock", syscall.LOCK_EX)
	if err != nil {
		return err
	}
	defer turn.Close()
	return s.start()
}
