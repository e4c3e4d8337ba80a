package web_test

import (
	"context"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/accounts"
)

var aHiddenField = regexp.MustCompile(`<input type="hidden" name="([^"]+)" value="([^"]*)"`)

// hidden returns the hidden fields of the page's first form that posts to action and holds the words, as post takes them.
func (p page) hidden(action string, words ...string) (fields []string) {
	p.t.Helper()
	forms := regexp.MustCompile(`(?s)<form method="post" action="` + regexp.QuoteMeta(action) + `".*?</form>`)
	for _, form := range forms.FindAllString(p.Body.String(), -1) {
		if !strings.Contains(form, strings.Join(words, "")) {
			continue
		}
		for _, field := range aHiddenField.FindAllStringSubmatch(form, -1) {
			fields = append(fields, field[1], html.UnescapeString(field[2]))
		}
		return fields
	}
	p.t.Fatalf("%s has no form for %s %v", p.asked, action, words)
	return nil
}

// withoutIDs is the page without its forms' one-time ids, which are random.
func (p page) withoutIDs() string {
	return regexp.MustCompile(`name="once" value="\w+"`).ReplaceAllString(p.Body.String(), "")
}

// fill returns a function that sends one drawn form, as often as it is called, with the fields that it is given.
func (b *browser) fill(p page, action string, words ...string) func(fields ...string) page {
	b.Helper()
	hidden := p.hidden(action, words...)
	return func(fields ...string) page { return b.post(action, append(fields, hidden...)...) }
}

func (b *browser) follow(p page) page {
	b.Helper()
	return b.get(p.is(http.StatusSeeOther).Header().Get("Location"))
}

func (c *console) hasRows(want int, query string) {
	c.Helper()
	if got := c.column(query); len(got) != want {
		c.Fatalf("%s gave %q, want %d rows", query, got, want)
	}
}

func TestAFormSentAtOnceToTwoProcessesActsOnce(t *testing.T) {
	c := newConsole(t)
	b := c.staff("sam", gate.Support)
	once := b.get("/new-ticket").hidden("/new-ticket")[1]
	form := url.Values{"once": {once}, "from": {"ana@example.com"}, "body": {"Hello"}}.Encode()
	servers := []*console{c, process(c.Shop)}
	locations := make([]string, 8)
	var clicks sync.WaitGroup
	for i := range locations {
		clicks.Go(func() {
			locations[i] = servers[i%2].send("POST", "/new-ticket", form, b.header).Header().Get("Location")
		})
	}
	clicks.Wait()
	c.hasRows(1, `SELECT id FROM tickets`)
	for _, location := range locations {
		if want := "/tickets/" + c.column(`SELECT id FROM tickets`)[0]; location != want {
			t.Errorf("a click led to %q, want %s", location, want)
		}
	}
}

func TestAFormIsCarriedOutAlthoughTheSecondClickDropsItsRequest(t *testing.T) {
	c := newConsole(t)
	b := c.staff("sam", gate.Support)
	c.hello("T-1")
	once := b.get("/tickets/T-1").hidden("/tickets/T-1/note")[1]
	form := url.Values{"once": {once}, "note": {"Rang her."}}.Encode()
	ctx, drop := context.WithCancel(t.Context())
	var first sync.WaitGroup
	// The ticket's lock holds the first request up until it has been dropped.
	c.Must(c.DB.As(t.Context(), c.ID, func(tx *db.Tx) error {
		_, err := tx.Tickets.Load(db.ForUpdate, []ticket.ID{"T-1"})
		first.Go(func() { c.serve(c.request("POST", "/tickets/T-1/note", form, b.header).WithContext(ctx)) })
		for len(c.column(`SELECT id FROM submissions`)) == 0 {
			time.Sleep(10 * time.Millisecond)
		}
		drop()
		return err
	}))
	second := c.send("POST", "/tickets/T-1/note", form, b.header)
	first.Wait()
	if second.Code != http.StatusSeeOther {
		t.Errorf("the second click gave %d", second.Code)
	}
	c.hasRows(1, `SELECT body FROM messages`)
}

func TestOnlyTheSameContentIsARepeat(t *testing.T) {
	c := newConsole(t)
	b := c.staff("sam", gate.Support)
	c.hello("T-1")
	send := b.fill(b.get("/tickets/T-1"), "/tickets/T-1/note")
	send("note", "").is(http.StatusUnprocessableEntity)
	for range 2 {
		b.follow(send("note", "Rang her.")).is(http.StatusOK, "Added to the ticket.")
	}
	c.hasRows(1, `SELECT body FROM messages`)
	b.follow(send("note", "Rang her twice.")).is(http.StatusOK, "Rang her twice.")

	c.Tick(time.Minute)
	b.follow(send("note", "Rang her.")).is(http.StatusOK, "sent before, so nothing was done again")
	c.Pass(time.Hour)
	send("note", "Rang her.").is(http.StatusConflict, "is not carried out twice")
	c.hasRows(2, `SELECT body FROM messages`)
	c.Pass(ticket.Days(31))
	c.hasRows(0, `SELECT id FROM submissions`)
}

func TestARefusedFormMayBeSentAgainUnchanged(t *testing.T) {
	c := newConsole(t)
	b := c.staff("sam", gate.Support)
	c.hello("T-1")
	claim := b.fill(b.get("/tickets/T-1"), "/tickets/T-1/claim")
	c.Must(c.Lead.Take(t.Context(), "T-1"))
	claim().is(http.StatusConflict, "has it already")
	b.post("/tickets/T-1/assign", "person", "nobody").leadsTo("/tickets/T-1")
	b.follow(claim()).is(http.StatusOK, "It is yours.")
}

func TestANewTokenSurvivesAReloadAndIsNeitherReadableNorKept(t *testing.T) {
	c := newConsole(t)
	b, colleague := c.staff("sam", gate.Support), c.staff("kim", gate.Support)
	send := b.fill(b.get("/account"), "/account/tokens")
	fields := []string{"name", "script", "days", "30", "scope", string(gate.Reading)}
	result := send(fields...).is(http.StatusSeeOther).Header().Get("Location")
	const aToken = `>(rfd_\w+)<`
	token := b.get(result).find(aToken)
	if b.get(result).find(aToken) != token || b.follow(send(fields...)).find(aToken) != token || !c.tokenWorks(token) {
		t.Error("a reload or a second click showed another token")
	}
	c.hasRows(1, `SELECT digest FROM credentials WHERE name = 'script'`)
	for table, rows := range c.dump("true") {
		if strings.Contains(rows, token) || strings.Contains(rows, strings.TrimPrefix(result, "/results/")) {
			t.Errorf("%s holds the token, or the key to it", table)
		}
	}
	colleague.get(result).leadsTo("/")

	c.Pass(11 * time.Minute)
	c.hasRows(0, `SELECT id FROM submissions WHERE answer IS NOT NULL`)
	b.get(result).leadsTo("/")
}

func TestASecondClickLeavesAPasswordLinkAlive(t *testing.T) {
	c := newConsole(t)
	admin := c.staff("ada", gate.Admin)
	invite := admin.fill(admin.get("/people"), "/people")
	link := admin.follow(invite("email", "new@example.com", "role", "support")).find(aLink)
	if again := admin.follow(invite("email", "new@example.com", "role", "support")).find(aLink); again != link {
		t.Errorf("the link was %s, and then %s", link, again)
	}
	c.visitor().post(link, "password", password).leadsTo("/")
}

func TestADoubleClickOnAnInvitationSignsIn(t *testing.T) {
	c := newConsole(t)
	secret, err := accounts.Accounts{DB: c.DB}.Issue(t.Context(), shop.Operator(c.ID), accounts.Invitation, c.Support.By.Email)
	c.Must(err)
	b, link := c.visitor(), secret.Link("")
	send := b.fill(b.get(link), link)
	send("password", password).leadsTo("/")
	b.header.Del("Cookie") // the browser dropped the first answer
	send("password", password).leadsTo("/")
	if !b.signedIn() {
		t.Error("the second click did not get the first one's session")
	}
}

func TestABatchThatIsSentAgainIsStillReportedAsApproved(t *testing.T) {
	c := newConsole(t)
	b := c.staff("fay", gate.Finance)
	action := c.ask("1", policy.Damaged, shoptest.Delivered).Pending()
	approve := b.fill(b.get("/approvals/batch?id="+string(action.ID)), "/approvals/batch")
	for range 2 {
		b.follow(approve()).is(http.StatusOK, "1 of 1 approved")
	}
}

func TestWorkThatWasPartlyDoneIsNotDoneAgain(t *testing.T) {
	c := newConsole(t)
	b := c.staff("sam", gate.Support)
	c.hello("T-1")
	send := b.fill(b.get("/tickets?show=all"), "/tickets?show=all")
	for range 2 {
		b.follow(send("do", "rerun", "ticket", "T-1", "ticket", "T-none")).is(http.StatusOK, "1 of 2 sent")
	}
}
