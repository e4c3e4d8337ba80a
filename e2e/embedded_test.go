package e2e

import (
	"context"
	"database/sql"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/refundry/refundry/e2e/shoptest"
)

// embedded is a site with a PostgreSQL of its own, which its test may kill.
type embedded struct {
	*site
	dir, data string
}

func newEmbedded(t *testing.T) embedded {
	t.Parallel()
	// Not t.TempDir: a socket's path must be short.
	dir, err := os.MkdirTemp("/tmp", "refundry-own")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	env := []string{"DATABASE_URL=", "REFUNDRY_DATABASE_URL=", "REFUNDRY_DATA_DIR=" + dir}
	return embedded{&site{TB: t, env: env, tokens: map[string]string{}}, dir, filepath.Join(dir, "postgres")}
}

func (e embedded) killPostgres() {
	text, err := os.ReadFile(filepath.Join(e.data, "postmaster.pid"))
	must(e, err)
	firstLine, _, _ := strings.Cut(string(text), "\n")
	pid, err := strconv.Atoi(firstLine)
	must(e, err)
	must(e, syscall.Kill(pid, syscall.SIGKILL))
}

func (e embedded) asOperator(statement string) {
	pool, err := sql.Open("postgres", "postgres:///postgres?user=refundry&sslmode=disable&host="+url.QueryEscape(e.data))
	must(e, err)
	defer pool.Close()
	_, err = pool.ExecContext(e.Context(), statement)
	must(e, err)
}

func (e embedded) matches(pattern string) []string {
	found, err := filepath.Glob(filepath.Join(e.dir, pattern))
	must(e, err)
	return found
}

func (s *server) untilHealth(status int) {
	s.Helper()
	eventually(s, "/healthz answers "+strconv.Itoa(status), func() bool {
		request, _ := http.NewRequestWithContext(context.Background(), "GET", s.url+"/healthz", nil)
		response, err := client.Do(request)
		must(s, err)
		must(s, response.Body.Close())
		return response.StatusCode == status
	})
}

// stop ends a server whose log is expected to hold errors.
func (s *server) stop() {
	client.CloseIdleConnections()
	must(s, s.cmd.Process.Signal(syscall.SIGTERM))
	must(s, s.cmd.Wait())
}

func TestServeStartsADeadPostgreSQLAgainAndGoesOnWorking(t *testing.T) {
	e := newEmbedded(t)
	e.addTenant("acme", "approval")
	s := e.serve()
	s.post("orders", shoptest.Lamps())
	e.killPostgres()
	eventually(t, "a ticket is taken again", func() bool {
		status, _ := s.call("support", "POST", "/tickets", list([]string{request("T-1", "damaged", `{"1": 1}`)}))
		return status == http.StatusOK && strings.Contains(s.logged(), "being started again")
	})
	s.untilStatus("T-1", "awaiting_approval")
	s.untilHealth(http.StatusOK)
	s.stop()
}

func TestServeExitsWhenItsPostgreSQLCannotStartAgain(t *testing.T) {
	e := newEmbedded(t)
	s := e.serve()
	must(t, os.WriteFile(filepath.Join(e.data, "postgresql.auto.conf"), []byte("no such setting\n"), 0o600))
	e.killPostgres()
	eventually(t, "serve gives up", func() bool { return strings.Contains(s.logged(), "cannot be started again") })
	_ = s.cmd.Wait()
	if code := s.cmd.ProcessState.ExitCode(); code != 1 || !strings.Contains(s.logged(), e.data) {
		t.Errorf("serve ended with %d:\n%s", code, s.logged())
	}
}

func TestAFirstStartThatIsInterruptedSpoilsNothing(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			e := newEmbedded(t)
			first := e.command("serve", "--listen", "127.0.0.1:0")
			must(t, first.Start())
			eventually(t, "initdb is under way", func() bool { return len(e.matches("*/PG_VERSION")) > 0 })
			must(t, first.Process.Signal(signal))
			_ = first.Wait()
			e.run("tenant", "add", "acme")
		})
	}
}

func TestAHalfMadeDataDirectoryIsSetAsideAndOneWithDataIsLeftAlone(t *testing.T) {
	e := newEmbedded(t)
	// What an initdb leaves that is killed in its first phase.
	must(t, os.MkdirAll(filepath.Join(e.data, "base", "1"), 0o700))
	must(t, os.WriteFile(filepath.Join(e.data, "PG_VERSION"), nil, 0o600))
	e.run("tenant", "add", "acme")
	if kept := e.matches("postgres.unfinished-*/PG_VERSION"); len(kept) != 1 {
		t.Errorf("the half-made directory was not kept: %v", kept)
	}

	control := filepath.Join(e.data, "global", "pg_control")
	must(t, os.Rename(control, control+".lost"))
	output, err := e.command("tenant", "add", "other").CombinedOutput()
	if err == nil || !strings.Contains(string(output), e.data) {
		t.Errorf("a damaged database gave %v: %s", err, output)
	}
	must(t, os.Rename(control+".lost", control))
	e.run("user", "add", "ana@example.com", "--tenant", "acme", "--role", "support")
}

func TestHealthFailsWhileWritesDo(t *testing.T) {
	e := newEmbedded(t)
	s := e.serve()
	s.untilHealth(http.StatusOK)

	e.asOperator(`ALTER SYSTEM SET default_transaction_read_only = on`)
	e.asOperator(`SELECT pg_reload_conf()`)
	s.untilHealth(http.StatusServiceUnavailable)
	e.asOperator(`ALTER SYSTEM RESET default_transaction_read_only`)
	e.asOperator(`SELECT pg_reload_conf()`)
	s.untilHealth(http.StatusOK)

	// As on a full disk, rows can still be read and changed in place, but no file can be added.
	setMode := func(mode os.FileMode) {
		for _, database := range e.matches("postgres/base/*") {
			must(t, os.Chmod(database, mode))
		}
	}
	setMode(0o500)
	s.untilHealth(http.StatusServiceUnavailable)
	setMode(0o700)
	s.untilHealth(http.StatusOK)
	s.stop()
}
