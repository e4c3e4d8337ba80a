package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/lib/pq"
)

const (
	superuser = "refundry"
	port      = "5432" // only names the socket

	readyTimeout = time.Minute
)

// cluster is a data directory, and the binaries and the user that serve it.
type cluster struct {
	dir, bin string
	// data is a folder of dir. It is mode 0700 and holds the socket too, so only its owner can connect.
	data  string
	owner *syscall.Credential // nil unless we are root, as whom PostgreSQL will not run
}

func (c cluster) logFile() string { return filepath.Join(c.data, "server.log") }

func findCluster(dir string) (c cluster, err error) {
	c.dir = dir
	c.data = filepath.Join(dir, "postgres")
	version, _ := os.ReadFile(filepath.Join(c.data, "PG_VERSION"))
	if c.bin, err = FindProgram("initdb", strings.TrimSpace(string(version))); err != nil {
		return c, err
	}
	if err := os.MkdirAll(dir, 0o711); err != nil || os.Geteuid() != 0 {
		return c, err
	}
	account, err := user.Lookup("postgres")
	if err != nil {
		if account, err = user.Lookup("nobody"); err != nil {
			return c, err
		}
	}
	uid, _ := strconv.Atoi(account.Uid)
	gid, _ := strconv.Atoi(account.Gid)
	c.owner = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	info, err := os.Stat(dir)
	if err != nil {
		return c, err
	}
	return c, os.Chmod(dir, info.Mode()|0o011)
}

// FindProgram returns the folder of one of PostgreSQL's programs, on PATH or among Debian's and Homebrew's.
// Stored data needs its own major version.
func FindProgram(program, version string) (string, error) {
	var found []string
	if path, err := exec.LookPath(program); err == nil {
		found = append(found, path)
	}
	folders := []string{"/usr/lib/postgresql/*", "/opt/homebrew/opt/postgresql*", "/usr/local/opt/postgresql*"}
	for _, pattern := range folders {
		paths, _ := filepath.Glob(pattern + "/bin/" + program)
		slices.Reverse(paths)
		found = append(found, paths...)
	}
	for _, path := range found {
		// Debian's programs on PATH are links to one wrapper, which knows them by their names.
		if resolved, err := filepath.EvalSymlinks(path); err == nil && filepath.Base(resolved) == program {
			says, _ := exec.CommandContext(context.Background(), resolved, "--version").Output()
			if strings.Contains(string(says), "(PostgreSQL) "+version) {
				return filepath.Dir(resolved), nil
			}
		}
	}
	return "", fmt.Errorf("%s is not installed: install it (apt install postgresql, or brew install postgresql@17)",
		strings.TrimSpace("PostgreSQL "+version))
}

// start starts the server unless it runs, which it may even though its last user was killed.
// It cannot be interrupted, since the server would start all the same, with nobody to stop it.
func (c cluster) start() error {
	if !c.running() {
		// The server works in its data directory, so "." puts the socket there without quoting a path.
		options := "-c listen_addresses= -c unix_socket_directories=. -c max_connections=200 -c shared_buffers=256MB"
		if err := c.control("start", "--log="+c.logFile(), "--options="+options+" -p "+port); err != nil {
			return fmt.Errorf("%w\nThe database is in %s, and its log is server.log there.", err, c.data)
		}
	}
	return c.awaitReady()
}

// awaitReady waits for a server that is still starting, or recovering from a crash.
func (c cluster) awaitReady() error {
	ctx, cancel := context.WithTimeout(context.Background(), readyTimeout)
	defer cancel()
	for {
		err := c.exec(ctx, "SELECT")
		if err == nil {
			return nil
		}
		refusal, answered := errors.AsType[*pq.Error](err)
		starting := answered && refusal.Code.Name() == "cannot_connect_now"
		if !starting {
			return fmt.Errorf("embedded PostgreSQL in %s: %w", c.data, err)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func (c cluster) running() bool { return c.control("status") == nil }

func (c cluster) stop() error {
	if !c.running() {
		return nil
	}
	return c.control("stop", "--mode=fast")
}

func (c cluster) control(args ...string) error {
	return c.run(c.command(context.Background(), "pg_ctl", args...))
}

func (c cluster) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, filepath.Join(c.bin, program), append(args, "--pgdata="+c.data)...)
	cmd.Dir = "/"
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: c.owner, Setsid: true}
	return cmd
}

func (c cluster) run(cmd *exec.Cmd) error {
	output, err := cmd.CombinedOutput()
	if err == nil {
		return nil
	}
	hint := ""
	if c.owner != nil && strings.Contains(string(output), "Permission denied") {
		hint = "\nAs root, PostgreSQL runs as another user, " +
			"who must be able to pass through every folder above " + c.dir
	}
	program := filepath.Base(cmd.Path)
	return fmt.Errorf("embedded PostgreSQL: %s: %w\n%s%s", program, err, strings.TrimSpace(string(output)), hint)
}
