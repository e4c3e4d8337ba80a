package e2e

import (
	"bufio"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/refundry/refundry/e2e/shoptest"
)

// giveUp only ends a test that has failed. The server drops a stalled client after 20 seconds.
const giveUp = 90 * time.Second

// begin sends the head of a request, and leaves the body to the test.
func (s *server) begin(method, path string, headers ...string) net.Conn {
	s.Helper()
	conn, err := new(net.Dialer).DialContext(s.Context(), "tcp", strings.TrimPrefix(s.url, "http://"))
	must(s, err)
	s.Cleanup(func() { _ = conn.Close() })
	must(s, conn.SetDeadline(time.Now().Add(giveUp)))
	lines := append([]string{method + " " + path + " HTTP/1.1", "Host: localhost"}, headers...)
	_, err = io.WriteString(conn, strings.Join(lines, "\r\n")+"\r\n\r\n")
	must(s, err)
	return conn
}

func (s *server) bearer(role string) string { return "Authorization: Bearer " + s.tokens[role] }

func length(bytes int) string { return fmt.Sprint("Content-Length: ", bytes) }

// send ignores a failure, since the server may have refused the request already.
func send(conn net.Conn, text string) { _, _ = io.WriteString(conn, text) }

func (s *server) answerOn(conn net.Conn) (status int, header http.Header) {
	s.Helper()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	must(s, err)
	defer response.Body.Close()
	return response.StatusCode, response.Header
}

// staysUnder checks the most memory that the server has held, except where the race detector multiplies that.
func (s *server) staysUnder(megabytes int) {
	s.Helper()
	peak := peakMB(s.cmd.Process)
	s.Logf("the server's peak memory was %d MB", peak)
	if peak > megabytes && !slices.Contains(buildFlags, "-race") {
		s.Errorf("the server held %d MB, want at most %d", peak, megabytes)
	}
}

const formType = "Content-Type: application/x-www-form-urlencoded"

func TestStalledBodiesAreEndedAndHoldLittleMemory(t *testing.T) {
	t.Parallel()
	s := newShop(t, "approval").serve()
	want := map[net.Conn]int{}
	stall := func(status, sent int, path string, headers ...string) {
		conn := s.begin("POST", path, headers...)
		send(conn, strings.Repeat("a", sent))
		want[conn] = status
	}
	for range 200 {
		stall(http.StatusRequestEntityTooLarge, 1<<20-1, "/sign-in", formType, length(1<<20))
		stall(http.StatusRequestTimeout, 15_000, "/sign-in", formType, length(16_000))
	}
	for range 20 {
		stall(http.StatusRequestTimeout, 1<<20, "/hooks/acme/events", length(4<<20))
		stall(http.StatusRequestTimeout, 4<<20, "/api/v1/orders", s.bearer("support"), length(30<<20))
	}
	stall(http.StatusRequestTimeout, 10, "/mcp", s.bearer("support"), length(100))
	stall(http.StatusUnauthorized, 10, "/api/v1/orders", length(100))
	stall(http.StatusNotFound, 10, "/nowhere", length(100))

	s.post("orders", shoptest.Lamps()+strings.Repeat(" ", 1<<20))
	for conn, status := range want {
		if got, _ := s.answerOn(conn); got != status {
			t.Fatalf("a stalled request got %d, want %d", got, status)
		}
	}
	s.staysUnder(130)
}

func TestASlowUploadThatKeepsMovingIsTakenAndATrickleIsNot(t *testing.T) {
	t.Parallel()
	s := newShop(t, "approval").serve()
	const pieces, piece = 25, 32 << 10
	order := list([]string{shoptest.Lamps()})
	slow := s.begin("POST", "/api/v1/orders", s.bearer("support"), length(len(order)+pieces*piece))
	trickle := s.begin("POST", "/api/v1/orders", s.bearer("support"), length(1<<20))
	go func() {
		for range time.Tick(time.Second) {
			if _, err := io.WriteString(trickle, " "); err != nil {
				return
			}
		}
	}()
	send(slow, order)
	for range pieces {
		time.Sleep(time.Second)
		send(slow, strings.Repeat(" ", piece))
	}
	if status, _ := s.answerOn(slow); status != http.StatusOK {
		t.Errorf("the slow upload got %d", status)
	}
	if status, _ := s.answerOn(trickle); status != http.StatusRequestTimeout {
		t.Errorf("a byte a second got %d", status)
	}
}

func TestAStrangerPastTheirRoomIsToldWhenToTryAgain(t *testing.T) {
	t.Parallel()
	s := newShop(t, "approval").serve()
	var hooks []net.Conn
	for range 12 {
		conn := s.begin("POST", "/hooks/acme/events", length(4<<20))
		send(conn, strings.Repeat("a", 4<<20-1))
		hooks = append(hooks, conn)
	}
	s.post("orders", shoptest.Lamps()+strings.Repeat(" ", 1<<20))
	refused := 0
	for _, conn := range hooks {
		status, header := s.answerOn(conn)
		if status == http.StatusTooManyRequests && header.Get("Retry-After") != "" {
			refused++
		}
	}
	if refused < 4 {
		t.Errorf("%d of 12 bodies of 4 MiB were refused, though one address has room for 8", refused)
	}
	again := s.begin("POST", "/hooks/acme/events", length(4<<20))
	send(again, strings.Repeat("a", 4<<20))
	if status, _ := s.answerOn(again); status != http.StatusUnauthorized {
		t.Errorf("once the room was free, an unsigned webhook got %d", status)
	}
}

// withPhotos is a ticket with two attachments, of 26 MiB in all as JSON.
func withPhotos(id string) string {
	photo := func(name string) string {
		content := base64.StdEncoding.EncodeToString([]byte(strings.Repeat(name, 10_200_000)))
		return fmt.Sprintf(`{"name": %q, "content": %q}`, name, content)
	}
	return fmt.Sprintf(`{"id": %q, "from": "ana@example.com", "received_at": "2026-03-08T09:00:00Z", "attachments": %s}`,
		id, list([]string{photo("a"), photo("b")}))
}

// postUntilTaken sends a body with no length, again while the server is busy, and returns the status.
func (s *server) postUntilTaken(role, path, body string) int {
	for range 10 {
		chunked := io.MultiReader(strings.NewReader(body))
		request, _ := http.NewRequestWithContext(s.Context(), "POST", s.url+path, chunked)
		request.Header.Set("Authorization", "Bearer "+s.tokens[role])
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("Accept", "application/json, text/event-stream")
		response, err := client.Do(request)
		if err != nil {
			s.Error(err)
			return 0
		}
		_ = response.Body.Close()
		if response.StatusCode != http.StatusTooManyRequests {
			return response.StatusCode
		}
	}
	return http.StatusTooManyRequests
}

func TestEightLargeCallsAtOnceAreAnsweredInBoundedMemory(t *testing.T) {
	t.Parallel()
	const large = 26 << 20
	letters := strings.Repeat("a", large)
	backslashes := strings.Repeat(`\`, large)
	ticketWith := func(field string) string {
		return `[{"id": "T-1", "from": "ana@example.com", "received_at": "2026-03-08T09:00:00Z", ` + field + `}]`
	}
	tinyItems := func(bytes int) string { return "[" + strings.Repeat("{},", bytes/3-1) + "{}]" }
	for name, c := range map[string]struct {
		role, path, body string
		status           int
	}{
		"attachments":    {"support", "/api/v1/tickets", list([]string{withPhotos("T-1")}), 200},
		"a long text":    {"support", "/api/v1/tickets", ticketWith(`"body": "` + letters + `"`), 422},
		"a long id":      {"support", "/api/v1/orders", `[{"id": "` + letters + `"}]`, 422},
		"tiny lines":     {"support", "/api/v1/orders", `[{"id": "1", "lines": ` + tinyItems(large) + `}]`, 422},
		"fewer lines":    {"support", "/api/v1/orders", `[{"id": "1", "lines": ` + tinyItems(700_000) + `}]`, 422},
		"tiny records":   {"support", "/api/v1/orders", tinyItems(100_000), 422},
		"backslashes":    {"support", "/api/v1/tickets", ticketWith(`"x": "\u0000` + backslashes + `"`), 200},
		"nesting":        {"support", "/api/v1/orders", strings.Repeat("[", large), 422},
		"tiny decisions": {"finance", "/api/v1/approvals/decisions", tinyItems(1 << 20), 413},
		"nesting in MCP": {"support", "/mcp", `{"params":` + strings.Repeat("[", 1<<20-100), 400},
		"a batch in MCP": {"support", "/mcp", tinyItems(1 << 20), 400},
		"past the limit": {"finance", "/api/v1/approvals/decisions", strings.Repeat(" ", 1<<20+1), 413},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t, "approval").serve()
			var calls sync.WaitGroup
			for range 8 {
				calls.Go(func() {
					if got := s.postUntilTaken(c.role, c.path, c.body); got != c.status {
						t.Errorf("got %d, want %d", got, c.status)
					}
				})
			}
			calls.Wait()
			s.staysUnder(450)
		})
	}
}

func TestAClientThatStopsReadingIsDropped(t *testing.T) {
	t.Parallel()
	s := newSite(t).serve()
	conn := s.begin("GET", "/static/third_party/inter.woff2")
	// The answers fill the buffers, the server stops reading, and these writes block until it hangs up.
	again := strings.Repeat("GET /static/third_party/inter.woff2 HTTP/1.1\r\nHost: localhost\r\n\r\n", 1000)
	var err error
	for err == nil {
		_, err = io.WriteString(conn, again)
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the server still waits for a client that reads nothing")
	}
}
