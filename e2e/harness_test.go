// Package e2e tests the built program from outside: by its command line, its API, and a real browser.
package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/refundry/refundry/db/dbtest"
	"github.com/refundry/refundry/e2e/shoptest"
)

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "refundry-e2e")
	if err != nil {
		panic(err)
	}
	binary = filepath.Join(dir, "refundry")
	if output, err := exec.CommandContext(context.Background(), "go", append(buildFlags, "-o", binary, "..")...).CombinedOutput(); err != nil {
		panic(string(output))
	}
	code := m.Run()
	stopBrowser()
	printReport()
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

var must = dbtest.Must

// eventually waits for something that another process does. Its limit only ends a test that has failed.
func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(90 * time.Second); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}

// site is an installation: a database, and the commands that run on it.
type site struct {
	testing.TB
	database string
	env      []string
	tokens   map[string]string
}

func newSite(t testing.TB) *site {
	url := dbtest.URL(t)
	return &site{TB: t, database: url, env: []string{"DATABASE_URL=" + url, "REFUNDRY_SECRET_KEY=" + dbtest.SecretKey}, tokens: map[string]string{}}
}

// newShop is a site with the tenant acme under shoptest.Policy, and a token for each role.
func newShop(t testing.TB, mode string) *site {
	s := newSite(t)
	s.addTenant("acme", mode)
	return s
}

func (s *site) addTenant(tenant, mode string) { s.addTenantUnder(tenant, mode, shoptest.Policy) }

func (s *site) addTenantUnder(tenant, mode, policy string) {
	s.run("tenant", "add", tenant, "--mode", mode, "--policy", s.file("policy.yaml", policy))
	for _, role := range []string{"support", "finance"} {
		s.run("user", "add", role+"@example.com", "--tenant", tenant, "--role", role)
		s.tokens[strings.TrimPrefix(tenant+" "+role, "acme ")] = s.run("token", "add", role+"@example.com", "--tenant", tenant)
	}
}

func (s *site) connect() *shoptest.Ledger {
	ledger := shoptest.NewLedger(s)
	s.run("connector", "set", "payments", "webhook", "--tenant", "acme", "--url", ledger.URL, "--secret", shoptest.Secret)
	return ledger
}

func (s *site) file(name, content string) string {
	path := filepath.Join(s.TempDir(), name)
	must(s, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (s *site) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(context.Background(), binary, args...)
	// A test has the plain reader unless it asks for the other, whatever this machine has installed.
	cmd.Env = append(append(os.Environ(), "GORACE=atexit_sleep_ms=0", "REFUNDRY_READER_DIR="+os.DevNull), s.env...)
	return cmd
}

// run runs a command that must succeed, and returns its standard output.
func (s *site) run(args ...string) string {
	s.Helper()
	var stderr bytes.Buffer
	cmd := s.command(args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		s.Fatalf("refundry %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(out))
}

// server is one running refundry serve.
type server struct {
	*site
	url, link string
	cmd       *exec.Cmd

	mu  sync.Mutex
	log bytes.Buffer
}

func (s *server) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.Write(p)
}

func (s *server) logged() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.String()
}

var printedLink = regexp.MustCompile(`(http://127\.0\.0\.1:\d+)\S*\n`)

// serve starts a server, and fails the test if it logs an error or does not stop cleanly.
func (s *site) serve(args ...string) *server {
	s.Helper()
	srv := &server{site: s, cmd: s.command(append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)}
	srv.cmd.Stderr = srv
	must(s, srv.cmd.Start())
	s.Cleanup(func() {
		if srv.cmd.ProcessState == nil {
			client.CloseIdleConnections()
			must(s, srv.cmd.Process.Signal(syscall.SIGTERM))
			if err := srv.cmd.Wait(); err != nil || strings.Contains(srv.logged(), "level=ERROR") {
				s.Errorf("the server ended with %v:\n%s", err, srv.logged())
			}
		}
	})
	eventually(s, "the server prints its link", func() bool {
		return printedLink.MatchString(srv.logged()) || strings.Contains(srv.logged(), "refundry: ")
	})
	found := printedLink.FindStringSubmatch(srv.logged())
	if found == nil {
		s.Fatal(srv.logged())
	}
	srv.link, srv.url = strings.TrimSpace(found[0]), found[1]
	return srv
}

func (s *server) kill() {
	must(s, s.cmd.Process.Kill())
	_ = s.cmd.Wait()
}

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}

// call makes an API call as a role, and returns the status and the body.
func (s *server) call(role, method, path, body string) (int, []byte) {
	request, _ := http.NewRequestWithContext(context.Background(), method, s.url+"/api/v1"+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+s.tokens[role])
	response, err := client.Do(request)
	if err != nil {
		return 0, []byte(err.Error())
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	return response.StatusCode, answer
}

func (s *server) expect(status int, role, method, path, body string) []byte {
	s.Helper()
	got, answer := s.call(role, method, path, body)
	if got != status {
		s.Fatalf("%s %s as %s: %d %s, want %d", method, path, role, got, answer, status)
	}
	return answer
}

func (s *server) post(what string, items ...string) {
	s.Helper()
	s.expect(http.StatusOK, "support", "POST", "/"+what, list(items))
}

func list(items []string) string { return "[" + strings.Join(items, ",") + "]" }

// result is a ticket as docs/api.md describes it, written out here so that a renamed field fails.
type result struct {
	Status     string  `json:"status"`
	StopReason string  `json:"stop_reason"`
	Amount     *string `json:"amount"`
	Approval   struct {
		ID        string    `json:"id"`
		Hash      string    `json:"args_hash"`
		ExpiresAt time.Time `json:"expires_at"`
	} `json:"approval"`
	Refund struct {
		Status string `json:"status"`
	} `json:"refund"`
}

func (r result) decisionPath() string { return "/approvals/" + r.Approval.ID + "/decision" }
func (r result) approval() string {
	return fmt.Sprintf(`{"decision": "approve", "args_hash": %q}`, r.Approval.Hash)
}

func (s *server) until(id, what string, done func(result) bool) (r result) {
	s.Helper()
	eventually(s, id+" "+what, func() bool {
		r = result{}
		must(s, json.Unmarshal(s.expect(http.StatusOK, "support", "GET", "/tickets/"+id, ""), &r))
		return done(r)
	})
	return r
}

func (s *server) untilStatus(id, status string) result {
	s.Helper()
	return s.until(id, "is "+status, func(r result) bool { return r.Status == status })
}

func (s *server) untilPaid(id string) {
	s.Helper()
	s.until(id, "is paid", func(r result) bool { return r.Refund.Status == "succeeded" })
}

// request is a ticket from Ana about ord_1, three days after its delivery.
func request(id, reason, lines string) string {
	return fmt.Sprintf(`{"id": %q, "from": "ana@example.com", "received_at": "2026-03-08T09:00:00Z", "order": "ord_1", "request": {"reason": %q, "lines": %s}}`, id, reason, lines)
}
