package web_test

import (
	"cmp"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/web"
)

const password = "correct horse battery"

type console struct {
	*shoptest.Shop
	handler http.Handler
}

func newConsole(t *testing.T, options ...func(*handlers.App)) *console {
	t.Parallel()
	return process(shoptest.New(t), options...)
}

// process is one more server on the shop's database.
func process(s *shoptest.Shop, options ...func(*handlers.App)) *console {
	app := handlers.App{DB: s.DB, Agent: s.Agent}
	for _, option := range options {
		option(&app)
	}
	handler, err := web.New(s.Context(), app, slog.Default())
	s.Must(err)
	return &console{Shop: s, handler: handler}
}

func (c *console) request(method, path, body string, header http.Header) *http.Request {
	request := httptest.NewRequestWithContext(c.Context(), method, path, strings.NewReader(body))
	if header != nil {
		request.Header = header.Clone()
	}
	request.Header.Set("Content-Type", cmp.Or(header.Get("Content-Type"), "application/x-www-form-urlencoded"))
	return request
}

func (c *console) serve(request *http.Request) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	c.handler.ServeHTTP(answer, request)
	return answer
}

func (c *console) send(method, path, body string, header http.Header) *httptest.ResponseRecorder {
	return c.serve(c.request(method, path, body, header))
}

// signIn returns the cookie and the token of a new person.
func (c *console) signIn(at *shoptest.Shop, name string, roles ...gate.Role) http.Header {
	person, people := at.Hire(name, roles...).By, accounts.Accounts{DB: c.DB}
	link, err := people.Issue(c.Context(), shop.Operator(at.ID), accounts.Invitation, person.Email)
	c.Must(err)
	token, err := people.Issue(c.Context(), shop.Operator(at.ID), accounts.Token, person.Email)
	c.Must(err)
	b := c.visitor()
	b.post(link.Link(""), "password", password).is(http.StatusSeeOther)
	b.header.Set("Authorization", "Bearer "+string(token))
	return b.header
}

// browser keeps its cookie between requests.
type browser struct {
	*console
	header  http.Header
	address string
}

func (c *console) visitor() *browser { return &browser{c, http.Header{}, "192.0.2.1"} }

// staff is the browser of name@example.com, who is signed in and has a token.
func (c *console) staff(name string, roles ...gate.Role) *browser {
	b := c.visitor()
	b.header = c.signIn(c.Shop, name, roles...)
	return b
}

func (b *browser) do(method, path, body string) page {
	request := b.request(method, path, body, b.header)
	request.RemoteAddr = b.address + ":4000"
	answer := b.serve(request)
	if cookie, _, _ := strings.Cut(answer.Header().Get("Set-Cookie"), ";"); cookie != "" {
		b.header.Set("Cookie", cookie)
	}
	return page{b.TB, method + " " + path, answer}
}

func (b *browser) get(path string) page { return b.do("GET", path, "") }

// post sends a form of names and values, in turn.
func (b *browser) post(path string, fields ...string) page {
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	return b.do("POST", path, form.Encode())
}

func (b *browser) enter(name, password string) page {
	return b.post("/sign-in", "email", name+"@example.com", "password", password)
}

func (b *browser) signedIn() bool { return b.get("/account").Code == http.StatusOK }

// tokenWorks asks for a ticket that is not there, which only a good token is told.
func (c *console) tokenWorks(token string) bool {
	return c.send("GET", "/api/v1/tickets/none", "", http.Header{"Authorization": {"Bearer " + strings.TrimPrefix(token, "Bearer ")}}).Code == http.StatusNotFound
}

type page struct {
	t     testing.TB
	asked string
	*httptest.ResponseRecorder
}

// is ends the test unless the page has this status and these words.
func (p page) is(status int, words ...string) page {
	p.t.Helper()
	for _, word := range append(words, "") {
		if p.Code != status || !strings.Contains(p.Body.String(), word) {
			_, main, _ := strings.Cut(p.Body.String(), "<main")
			p.t.Fatalf("%s gave %d, want %d with %q:\n%s", p.asked, p.Code, status, word, cmp.Or(main, p.Body.String()))
		}
	}
	return p
}

func (p page) lacks(words string) {
	p.t.Helper()
	if strings.Contains(p.is(http.StatusOK).Body.String(), words) {
		p.t.Errorf("%s has %q", p.asked, words)
	}
}

func (p page) leadsTo(path string) {
	p.t.Helper()
	if got := p.is(http.StatusSeeOther).Header().Get("Location"); got != path {
		p.t.Fatalf("%s leads to %s, want %s", p.asked, got, path)
	}
}

// find returns the first match of a pattern's group.
func (p page) find(pattern string) string {
	p.t.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(p.is(http.StatusOK).Body.String())
	if found == nil {
		p.t.Fatalf("%s has nothing like %s", p.asked, pattern)
	}
	return found[1]
}

const aLink = `(/welcome/rfd_\w+)`

func (c *console) column(query string, args ...any) []string {
	c.Helper()
	rows, err := db.Get(c.Context(), c.DB, c.ID, func(tx *db.Tx) ([]string, error) { return db.Column[string](tx, query, args...) })
	c.Must(err)
	return rows
}

// dump is the text of the rows that the shop can see in each table that matches. Bytes are spelled out.
func (c *console) dump(where string) map[string]string {
	tables := map[string]string{}
	for _, table := range c.column(`SELECT relname FROM pg_class WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace AND ` + where) {
		text := c.column(`SELECT 't::text' || coalesce(string_agg(format(' || coalesce(encode(%I, ''escape''), '''')', attname), ''), '')
			FROM pg_attribute WHERE attrelid = $1::regclass AND atttypid = 'bytea'::regtype`, table)[0]
		tables[table] = strings.Join(c.column(`SELECT `+text+` FROM `+table+` t ORDER BY 1`), "\n")
	}
	return tables
}

// audited ends the test unless the audit record has a line, of event, actor, before and after, that matches.
func (c *console) audited(pattern string) {
	c.Helper()
	record := strings.Join(c.column(`SELECT concat_ws('|', event, actor, coalesce(before, ''), coalesce(after, '')) FROM audit ORDER BY seq`), "\n")
	if !regexp.MustCompile("(?m)^"+pattern).MatchString(record) || strings.Contains(record, "@") || strings.Contains(record, "rfd_") {
		c.Fatalf("the audit record lacks %s, or holds an address or a secret:\n%s", pattern, record)
	}
}
