// Package zendesktest is a Zendesk account on loopback, which keeps state as the API's reference describes.
// Only tests import it.
package zendesktest

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/refundry/refundry/runtime/connectors"
)

// User is a user's id.
type User int

// The account's users. Admin owns the OAuth client, and Caller has no email address.
const (
	Admin User = iota + 1
	Ana
	Bo
	Caller
)

var emails = map[User]string{Admin: "admin@shop.example", Ana: "Ana@example.com", Bo: "bo@example.com"}

// Ticket is one ticket. Tests change it through Account.Change.
type Ticket struct {
	ID        int       `json:"id"`
	Subject   string    `json:"subject"`
	Status    string    `json:"status"`
	Tags      []string  `json:"tags"`
	Requester User      `json:"requester_id"`
	UpdatedAt time.Time `json:"updated_at"`
	Comments  []Comment `json:"-"`

	change int
}

// Comment is one comment. The Body of one that was written through the API is its HTML.
type Comment struct {
	ID          int          `json:"id"`
	Author      User         `json:"author_id"`
	Body        string       `json:"body"`
	Public      bool         `json:"public"`
	CreatedAt   time.Time    `json:"created_at"`
	Attachments []Attachment `json:"attachments"`
	Metadata    Metadata     `json:"metadata"`
}

// Metadata is of the update that made a comment.
type Metadata struct {
	Custom map[string]string `json:"custom"`
	Flags  []int             `json:"flags,omitempty"`
}

// Attachment is a file's description.
type Attachment struct {
	Name string `json:"file_name"`
	URL  string `json:"content_url"`
	Size int    `json:"size"`
}

// Fault stands in for one request, which serve would answer.
type Fault func(w http.ResponseWriter, serve func(http.ResponseWriter))

// Answer refuses a request, and asks for a pause of 90 seconds.
func Answer(status int) Fault {
	return func(w http.ResponseWriter, _ func(http.ResponseWriter)) {
		w.Header().Set("Retry-After", "90")
		w.WriteHeader(status)
	}
}

// Lose carries a request out, and hangs up.
func Lose(_ http.ResponseWriter, serve func(http.ResponseWriter)) {
	serve(httptest.NewRecorder())
	panic(http.ErrAbortHandler)
}

// Account is the server.
type Account struct {
	Values connectors.Values

	t       testing.TB
	now     func() time.Time
	mu      sync.Mutex
	tickets []*Ticket
	changes int
	token   int
	exports []time.Time
	faults  map[string]Fault
	// files is another host, as Zendesk's is.
	files *httptest.Server
}

// New starts an empty account on the test's clock.
func New(t testing.TB, now func() time.Time) *Account {
	a := &Account{t: t, now: now, faults: map[string]Fault{}}
	server := httptest.NewServer(a.handler())
	a.files = httptest.NewServer(http.HandlerFunc(a.download))
	t.Cleanup(server.Close)
	t.Cleanup(a.files.Close)
	a.Values = connectors.Values{
		"url":            server.URL,
		"client-id":      "refundry",
		"client-secret":  "client-secret",
		"webhook-secret": "signing-secret",
	}
	return a
}

// Open adds a ticket with a comment of its requester's.
func (a *Account) Open(by User, body string, files ...Attachment) int {
	a.mu.Lock()
	id := len(a.tickets) + 1
	a.tickets = append(a.tickets, &Ticket{ID: id, Subject: "My order", Status: "new", Requester: by})
	a.mu.Unlock()
	a.Say(id, Comment{Author: by, Body: body, Public: true, Attachments: files})
	return id
}

// Say adds a comment.
func (a *Account) Say(id int, c Comment) { a.Change(id, func(t *Ticket) { a.add(t, c) }) }

func (a *Account) add(t *Ticket, c Comment) {
	c.ID, c.CreatedAt = 9000+a.changes, a.now()
	t.Comments = append(t.Comments, c)
}

// Change updates a ticket.
func (a *Account) Change(id int, change func(*Ticket)) {
	a.mu.Lock()
	defer a.mu.Unlock()
	change(a.tickets[id-1])
	a.touch(a.tickets[id-1])
}

func (a *Account) touch(t *Ticket) {
	a.changes++
	t.change, t.UpdatedAt = a.changes, a.now().UTC().Truncate(time.Second)
}

// Written lists the public or the private comments that were written through the API.
func (a *Account) Written(id int, public bool) (bodies []string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, c := range a.tickets[id-1].Comments {
		if c.Metadata.Custom != nil && c.Public == public {
			bodies = append(bodies, c.Body)
		}
	}
	return bodies
}

// File describes a file whose content is its name.
func (a *Account) File(name string) Attachment {
	return Attachment{name, a.Values["url"] + "/attachments/" + name, len(name)}
}

// Next has the next request of a kind, such as "PUT /api/v2/tickets/1", meet a fault.
func (a *Account) Next(request string, fault Fault) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.faults[request] = fault
}

// Revoke ends the current access token.
func (a *Account) Revoke() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.token++
}

// Webhook is a signed delivery of an event about a ticket.
func (a *Account) Webhook(event string, id int) (http.Header, []byte) {
	body := fmt.Sprintf(`{"type": "zen:event-type:ticket.comment_added", "id": %q, "subject": "zen:ticket:%d"}`,
		event, id)
	stamp, signer := a.now().Format(time.RFC3339), hmac.New(sha256.New, []byte("signing-secret"))
	signer.Write([]byte(stamp + body))
	return http.Header{
		"X-Zendesk-Webhook-Signature-Timestamp": {stamp},
		"X-Zendesk-Webhook-Signature":           {base64.StdEncoding.EncodeToString(signer.Sum(nil))},
	}, []byte(body)
}
