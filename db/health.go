package db

import (
	"context"
	"errors"
	"sync"
	"time"
)

const (
	// writeCheckLife is how long a check's answer is reused, so that those who ask cannot drive writes.
	writeCheckLife    = 2 * time.Second
	writeCheckTimeout = 5 * time.Second
)

// writeProbe needs a new file and a commit, so it fails on a full disk, where changing a row in place would not.
// The table is unlogged so that no replication carries it.
const writeProbe = `CREATE UNLOGGED TABLE write_check AS SELECT 1 AS one; DROP TABLE write_check`

// writeChecks lets all who ask share one check.
type writeChecks struct {
	mu sync.Mutex
	// done is closed when the latest check ends. It is nil before the first.
	done    chan struct{}
	running bool
	ended   time.Time
	err     error
}

// CheckWrites returns an error unless the database has just taken a write.
func (d *DB) CheckWrites(ctx context.Context) error {
	select {
	case <-d.latestWriteCheck():
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(writeCheckTimeout):
		return errors.New("the database does not answer")
	}
	d.writeChecks.mu.Lock()
	defer d.writeChecks.mu.Unlock()
	return d.writeChecks.err
}

// latestWriteCheck begins a check, unless one is under way or fresh.
func (d *DB) latestWriteCheck() (done <-chan struct{}) {
	c := &d.writeChecks
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.running && d.Clock().Sub(c.ended) >= writeCheckLife {
		c.running = true
		c.done = make(chan struct{})
		go d.runWriteCheck()
	}
	return c.done
}

// runWriteCheck belongs to no request, so that a caller who hangs up cannot fail it for the others.
func (d *DB) runWriteCheck() {
	ctx, cancel := context.WithTimeout(context.Background(), writeCheckTimeout)
	defer cancel()
	_, err := d.pool.ExecContext(ctx, writeProbe)

	c := &d.writeChecks
	c.mu.Lock()
	defer c.mu.Unlock()
	c.running = false
	c.ended = d.Clock()
	c.err = err
	close(c.done)
}
