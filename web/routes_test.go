package web_test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/runtime/desk"
	"github.com/refundry/refundry/runtime/gate"
	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/ticket"
	"github.com/refundry/refundry/web"
)

type console struct {
	*shoptest.Shop
	handler http.Handler
}

func newConsole(t *testing.T) *console {
	t.Parallel()
	s := shoptest.New(t)
	handler, err := web.New(t.Context(), handlers.App{DB: s.DB, Agent: s.Agent}, slog.Default())
	s.Must(err)
	return &console{Shop: s, handler: handler}
}

func (c *console) send(method, path, body string, header http.Header) *httptest.ResponseRecorder {
	request := httptest.NewRequestWithContext(c.Context(), method, path, strings.NewReader(body))
	if header != nil {
		request.Header = header.Clone()
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	answer := httptest.NewRecorder()
	c.handler.ServeHTTP(answer, request)
	return answer
}

// signIn returns the cookie and the token of a new person.
func (c *console) signIn(shop *shoptest.Shop, name string, roles ...gate.Role) http.Header {
	person, people := shop.Hire(name, roles...).By, accounts.Accounts{DB: c.DB}
	link, err := people.Issue(c.Context(), ticket.Operator(shop.ID), accounts.Invitation, person.Email)
	c.Must(err)
	token, err := people.Issue(c.Context(), ticket.Operator(shop.ID), accounts.Token, person.Email)
	c.Must(err)
	cookie, _, _ := strings.Cut(c.send("POST", "/welcome/"+string(link), "password=correct+horse+battery", nil).Header().Get("Set-Cookie"), ";")
	return http.Header{"Cookie": {cookie}, "Authorization": {"Bearer " + string(token)}}
}

func routes() []web.Route {
	all := slices.Clone(web.Pages)
	for _, call := range web.Calls {
		all = append(all, call.Route)
	}
	return all
}

var parameter = regexp.MustCompile(`:\w+`)

func TestEveryRouteRefusesAStrangerAndTheWrongRole(t *testing.T) {
	c := newConsole(t)
	people := map[gate.Role]http.Header{}
	for _, role := range gate.Roles {
		people[role] = c.signIn(c.Shop, "only-"+string(role), role)
	}
	var public []string
	for _, route := range routes() {
		path := parameter.ReplaceAllString(route.Path, "0")
		if route.Roles == nil {
			public = append(public, route.Path)
			continue
		}
		if answer := c.send(route.Method, path, "", nil); answer.Code != http.StatusUnauthorized && answer.Header().Get("Location") != "/sign-in" {
			t.Errorf("%s %s gave a stranger %d", route.Method, route.Path, answer.Code)
		}
		for role, header := range people {
			if !slices.Contains(route.Roles, role) && c.send(route.Method, path, "", header).Code != http.StatusForbidden {
				t.Errorf("%s %s did not refuse %s", route.Method, route.Path, role)
			}
		}
	}
	if want := []string{"/healthz", "/sign-in", "/setup/:code", "/welcome/:code", "/demo"}; !slices.Equal(slices.Compact(public), want) {
		t.Errorf("the public routes are %v", public)
	}
	if code := c.send("GET", "/demo?as=admin", "", nil).Code; code != http.StatusNotFound {
		t.Errorf("outside the demo, its door gave %d", code)
	}
}

func TestNoRouteShowsOrChangesAnotherTenantsTicket(t *testing.T) {
	c := newConsole(t)
	c.Import(shoptest.Lamps(shoptest.Delivered))
	tk := c.Request("T-1", refund.Damaged, nil)
	action, before := tk.Pending(), tk.Load()
	outsider := c.signIn(c.Neighbour(ticket.Tenant{ID: "other"}), "outsider", gate.Roles...)
	form := url.Values{"note": {"x"}, "why": {"replaced"}, "args_hash": {string(action.Hash)}, "reference": {"x"}, "ticket": {"T-1"}, "do": {"close"}}.Encode()
	fill := strings.NewReplacer("tickets/:id", "tickets/T-1", "traces/:id", "traces/"+string(before.Run), "approvals/:id", "approvals/"+string(action.ID),
		":action", string(action.ID), ":verdict", "approve")
	for _, route := range routes() {
		path, body := fill.Replace(route.Path), form
		if strings.HasSuffix(path, "/decision") {
			body = `{"decision": "approve", "args_hash": "` + string(action.Hash) + `"}`
		}
		if route.Path == "/sign-out" || route.Roles == nil {
			continue
		}
		answer := c.send(route.Method, parameter.ReplaceAllString(path, "0"), body, outsider)
		if path != route.Path && answer.Code != http.StatusNotFound || answer.Code >= 500 || strings.Contains(answer.Body.String(), "ana@example.com") {
			t.Errorf("%s %s gave another tenant %d", route.Method, route.Path, answer.Code)
		}
	}
	if after := tk.Load(); after.Revision != before.Revision {
		t.Errorf("the ticket changed: it is %s", after.Status)
	}
}

func TestAFormFromAnotherSiteIsRefused(t *testing.T) {
	c := newConsole(t)
	header := c.signIn(c.Shop, "owner", gate.Roles...)
	header.Set("Sec-Fetch-Site", "cross-site")
	if code := c.send("POST", "/sign-out", "", header).Code; code != http.StatusForbidden {
		t.Errorf("got %d", code)
	}
}

func TestTakingAwayEveryRoleEndsSessionsAndTokensAtOnce(t *testing.T) {
	c := newConsole(t)
	header := c.signIn(c.Shop, "leaver", gate.Support)
	codes := func() [2]int {
		return [2]int{c.send("GET", "/tickets", "", header).Code, c.send("POST", "/api/v1/tickets", "[]", header).Code}
	}
	before := codes()
	c.Must(accounts.Accounts{DB: c.DB}.SetRoles(t.Context(), c.Admin.By, "leaver@example.com", nil))
	if after := codes(); before != [2]int{200, 200} || after != [2]int{303, 401} {
		t.Errorf("got %v, and then %v", before, after)
	}
}

func TestGuessingPasswordsIsThrottled(t *testing.T) {
	c := newConsole(t)
	for range 200 {
		if c.send("POST", "/welcome/guess", "password=short", nil).Code == http.StatusTooManyRequests {
			return
		}
	}
	t.Error("200 tries were all let through")
}

func TestCustomersTextStaysTextAndNoCardNumberIsStored(t *testing.T) {
	c := newConsole(t)
	header := c.signIn(c.Shop, "owner", gate.Roles...)
	const id, script = `T/1 #?%41"`, `<script>alert(1)</script>`
	c.Import(shoptest.Lamps(`"customer": {"email": "ana@example.com", "name": "`+script+`"}`, `"payments": [{"id": "p", "status": "captured", "amount": "165.00", "reference": "4242424242424242"}]`))
	c.Submit(ticket.Ticket{ID: id, Subject: script, Body: script + " Cancel order #1001. Card 4242-4242-4242-4242 12/29",
		Attachments: []ticket.Attachment{{Name: "4242424242424242.html", Content: []byte("<html>" + script)}}})
	for _, path := range []string{"/tickets?show=all", "/tickets/" + url.PathEscape(id), "/tickets?q=" + url.QueryEscape(script)} {
		if answer := c.send("GET", path, "", header); answer.Code != http.StatusOK || strings.Contains(answer.Body.String(), script) {
			t.Errorf("%s: %d, or the script is live", path, answer.Code)
		}
	}
	file := c.send("GET", "/tickets/"+url.PathEscape(id)+"/files/"+string(refund.HashOf([]byte("<html>" + script))[:32]), "", header)
	if file.Code != http.StatusOK || file.Header().Get("Content-Type") != "application/octet-stream" {
		t.Errorf("the attachment is served with %d as %s", file.Code, file.Header().Get("Content-Type"))
	}
	c.Must(c.DB.As(t.Context(), c.ID, func(tx *db.Tx) error {
		tables, err := db.Column[string](tx, `SELECT relname FROM pg_class WHERE relforcerowsecurity`)
		for _, table := range tables {
			if rows, err := db.Column[string](tx, `SELECT t::text FROM `+table+` t WHERE t::text ~ '4242.?4242'`); len(rows) > 0 || err != nil {
				t.Errorf("%s holds a card number: %v (%v)", table, rows, err)
			}
		}
		return err
	}))
}

func TestATicketThatNobodyMayApproveSaysSoAndNamesTheRemedy(t *testing.T) {
	c := newConsole(t)
	header := c.signIn(c.Shop, "reader", gate.Support)
	c.Import(shoptest.Lamps(shoptest.Delivered))
	tk := c.Request("T-1", refund.ChangedMind, nil)
	warned := func() bool {
		return strings.Contains(c.send("GET", "/tickets/T-1", "", header).Body.String(), "An admin can add one in Settings.")
	}
	c.Do(c.Finance.RecordReturn(t.Context(), tk.Ref, desk.Parcel{Received: refund.Units{"1": 2, "2": 1}}))
	alone := warned()
	if c.Hire("second", gate.Finance); !alone || warned() {
		t.Errorf("warned with one approver, who typed the fact: %t; with a second: %t", alone, warned())
	}
}
