package local

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// create makes the data directory unless it exists. initdb works in another folder, which is renamed once it is
// whole, so that a first start that is interrupted leaves no half of one. turn is the start lock, held by the caller.
func (c cluster) create(ctx context.Context, turn *os.File) error {
	if c.halfMade() {
		if err := c.setAside(); err != nil {
			return err
		}
	}
	entries, err := os.ReadDir(c.data)
	if len(entries) > 0 {
		return c.handOver()
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}

	// No server ever runs in this folder, so whatever an earlier start left in it holds no data.
	staging := c
	staging.data = filepath.Join(c.dir, ".initdb")
	if err := os.RemoveAll(staging.data); err != nil {
		return err
	}
	if err := os.Mkdir(staging.data, 0o700); err != nil {
		return err
	}
	if err := staging.handOver(); err != nil {
		return err
	}
	initdb := staging.command(ctx, "initdb", "--username="+superuser, "--auth=trust", "--encoding=UTF8", "--locale=C")
	// If we are killed initdb goes on. It shares the lock, so that the next start waits for its end.
	initdb.ExtraFiles = []*os.File{turn}
	if err := staging.run(initdb); err != nil {
		return err
	}
	// Unlike os.Rename, this replaces an empty folder. It never replaces one that holds anything.
	if err := syscall.Rename(staging.data, c.data); err != nil {
		return fmt.Errorf("embedded PostgreSQL: move the new database to %s: %w", c.data, err)
	}
	return syncFolder(c.dir)
}

// halfMade reports whether initdb began in the data directory itself, as in Refundry's first release, and did not
// get as far as its last database. Each database is a folder of base, named by its number.
func (c cluster) halfMade() bool {
	const template1, template0 = "1", "4"
	databases, err := os.ReadDir(filepath.Join(c.data, "base"))
	if err != nil {
		return false
	}
	for _, database := range databases {
		if database.Name() != template1 && database.Name() != template0 {
			return false
		}
	}
	return true
}

// setAside renames the data directory. It is never deleted, in case it is more than it seems.
func (c cluster) setAside() error {
	if err := c.stop(); err != nil {
		return err
	}
	return os.Rename(c.data, c.data+".unfinished-"+time.Now().UTC().Format("20060102-150405"))
}

// handOver gives the data directory to the user that the server runs as, if that is not ourselves.
func (c cluster) handOver() error {
	if c.owner == nil {
		return nil
	}
	return os.Chown(c.data, int(c.owner.Uid), int(c.owner.Gid))
}

// syncFolder makes a rename in the folder outlast a power cut.
func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Sync()
}
