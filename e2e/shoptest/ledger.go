package shoptest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// Secret signs the requests to a Ledger.
const Secret = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"

// Entry is one refund in a Ledger.
type Entry struct {
	ID, Key, Order, Payment, Amount, Currency, Status string
	Calls                                             int
}

// Ledger is a shop's payment service, as the webhook connector expects one. It counts every call.
type Ledger struct {
	URL string

	mu      sync.Mutex
	entries []*Entry
	byKey   map[string]*Entry
	status  string
	after   func(Entry) (lose bool)
}

// NewLedger starts a ledger on which refunds succeed.
func NewLedger(t testing.TB) *Ledger {
	l := &Ledger{byKey: map[string]*Entry{}, status: "succeeded"}
	verifier, _ := standardwebhooks.NewWebhook(Secret)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		entry := Entry{Key: r.Header.Get("Idempotency-Key")}
		if verifier.Verify(body, r.Header) != nil || json.Unmarshal(body, &entry) != nil || entry.Key == "" {
			t.Errorf("the ledger got an unsigned or malformed request: %s", body)
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		entry, after := l.record(entry)
		if after != nil && after(entry) {
			panic(http.ErrAbortHandler)
		}
		fmt.Fprintf(w, `{"id": %q, "status": %q}`, entry.ID, entry.Status)
	}))
	t.Cleanup(server.Close)
	l.URL = server.URL
	return l
}

func (l *Ledger) record(entry Entry) (Entry, func(Entry) bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byKey[entry.Key] == nil {
		entry.ID, entry.Status = fmt.Sprint("led_", len(l.entries)+1), l.status
		l.byKey[entry.Key], l.entries = &entry, append(l.entries, &entry)
	}
	l.byKey[entry.Key].Calls++
	return *l.byKey[entry.Key], l.after
}

// Answer gives a status to the refunds that are pending, and to new ones.
func (l *Ledger) Answer(status string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, entry := range l.entries {
		if entry.Status == "pending" {
			entry.Status = status
		}
	}
	l.status = status
}

// After runs a function between recording a call and answering it. If it returns true the answer is lost.
func (l *Ledger) After(after func(Entry) (lose bool)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.after = after
}

// Entries lists the refunds, one for each key.
func (l *Ledger) Entries() (entries []Entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, entry := range l.entries {
		entries = append(entries, *entry)
	}
	return entries
}

// Count is the number of refunds.
func (l *Ledger) Count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.entries)
}

// Expect fails the test unless exactly these amounts were asked for, in any order.
func (l *Ledger) Expect(t testing.TB, amounts ...string) {
	t.Helper()
	var got []string
	for _, entry := range l.Entries() {
		got = append(got, entry.Amount)
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(amounts))) {
		t.Fatalf("the ledger has %v, want %v", got, amounts)
	}
}
