package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/accounts"
)

func (b *browser) makeToken(days, scope string) string {
	return b.post("/account/tokens", "name", "for jo@home.example", "days", days, "scope", scope).find(`id="token">(\w+)<`)
}

func TestATokenKeepsToItsScopesItsPersonsRolesAndItsDays(t *testing.T) {
	c := newConsole(t)
	jo, sam := c.staff("jo", gate.Support), c.staff("sam", gate.Finance)
	action := c.pendingRefund().Pending()
	approve := func(token string) int {
		return c.send("POST", "/api/v1/approvals/"+string(action.ID)+"/decision", `{"decision": "approve", "args_hash": "`+string(action.Hash)+`"}`,
			http.Header{"Authorization": {"Bearer " + token}}).Code
	}
	reader := sam.makeToken("2", "read")
	if got := [3]int{approve(reader), approve(jo.makeToken("2", "all")), approve(sam.makeToken("2", "approve"))}; got != [3]int{403, 403, 200} {
		t.Errorf("finance reading, support with every scope, and finance approving got %v", got)
	}
	if c.Tick(ticket.Days(1)); !c.tokenWorks(reader) {
		t.Error("the token ended early")
	}
	if c.Tick(ticket.Days(1)); c.tokenWorks(reader) {
		t.Error("the token outlived its days")
	}
	for _, form := range [][]string{{"days", "0", "scope", "read"}, {"days", "3651", "scope", "read"}, {"days", "1"}, {"days", "1", "scope", "root"}} {
		jo.post("/account/tokens", append(form, "name", "kept")...).is(http.StatusUnprocessableEntity, `value="kept"`)
	}
}

func TestATokenIsShownOnceAndOnlyItsPersonRevokesIt(t *testing.T) {
	c := newConsole(t)
	jo, owner := c.staff("jo", gate.Support), c.staff("owner", gate.Roles...)
	token := jo.makeToken("30", "read")
	revoke := "/account/tokens/" + string(sha.Of([]byte(token))[:12]) + "/revoke"
	if strings.Contains(jo.get("/account").is(http.StatusOK, revoke).Body.String()+c.dump("true")["credentials"], token) {
		t.Error("the token is kept")
	}
	owner.post(revoke).is(http.StatusNotFound)
	for _, kind := range []accounts.Kind{accounts.Token, accounts.Session, accounts.Invitation} {
		_, err := accounts.Accounts{DB: c.DB}.Issue(t.Context(), c.Admin.By, kind, "finance@example.com")
		c.Refused(err, fault.Forbidden, "operator")
	}
	worked := c.tokenWorks(token)
	jo.post(revoke).leadsTo("/account")
	if !worked || c.tokenWorks(token) || !c.tokenWorks(jo.header.Get("Authorization")) {
		t.Error("revoking did not end exactly that token")
	}
	c.audited(`token.issued\|usr_\w+\|\|usr_\w+ token \w{12} \[read\] until 2026-04-07`)
	c.audited(`token.revoked\|usr_\w+\|usr_\w+ token \w{12} \[read\].*\|revoked`)
}
