package web_test

import (
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/handlers"
)

// letThrough makes 14 tries at once, and counts those that were not throttled.
func letThrough(try func(i int) page) int {
	var through atomic.Int64
	var tries sync.WaitGroup
	for i := range 14 {
		tries.Go(func() {
			if try(i).Code != http.StatusTooManyRequests {
				through.Add(1)
			}
		})
	}
	tries.Wait()
	return int(through.Load())
}

func (b *browser) from(address string) *browser {
	b.address = address
	return b
}

func TestGuessesAtOneAccountAreCountedAcrossAddressesAndProcesses(t *testing.T) {
	c := newConsole(t)
	c.staff("jo", gate.Support)
	own := c.visitor()
	own.enter("jo", password).leadsTo("/")
	own.post("/sign-out")
	processes := []*console{c, process(c.Shop)}
	for _, name := range []string{"jo", "nobody"} {
		if n := letThrough(func(i int) page {
			return processes[i%2].visitor().from(fmt.Sprint("198.51.100.", i)).enter([]string{name, " " + strings.ToUpper(name)}[i%2], "a wrong guess")
		}); n != 10 {
			t.Errorf("%d guesses at %s were let through, want 10", n, name)
		}
	}
	c.visitor().enter("jo", password).is(http.StatusTooManyRequests)
	own.enter("jo", password).leadsTo("/") // a stranger cannot lock Jo out of her own browser
	own.enter("nobody", password).is(http.StatusTooManyRequests)
	c.Tick(time.Minute)
	c.visitor().enter("jo", password).leadsTo("/")
	c.audited(`user.sign_in_failed\|stranger\|usr_\w+\|refused, by password`)
	c.audited(`user.sign_in_failed\|stranger\|unknown\|`)
	c.audited(`user.signed_in\|usr_\w+\|signed out\|signed in, by password`)
}

func TestGuessesFromOneAddressAreCountedWhateverItsHeadersSay(t *testing.T) {
	_, proxy, _ := net.ParseCIDR("10.0.0.1/32")
	c := newConsole(t, func(app *handlers.App) { app.Proxies = []*net.IPNet{proxy} })
	for _, tc := range []struct {
		name, peer, forwarded string
		want                  int
	}{
		{"a neighbour of the proxy", "10.0.0.%.0s2", "203.0.113.%s", 10},
		{"through the proxy, with a forged hop", "10.0.0.%.0s1", "203.0.113.%s, 198.51.100.7", 10},
		{"one IPv6 network", "[2001:db8::%s]", "203.0.113.%s", 10},
		{"many people, through the proxy", "10.0.0.%.0s1", "203.0.113.%s", 14},
	} {
		if n := letThrough(func(i int) page {
			b := c.visitor().from(fmt.Sprintf(tc.peer, fmt.Sprint(i)))
			b.header.Set("X-Forwarded-For", fmt.Sprintf(tc.forwarded, fmt.Sprint(i)))
			return b.post("/welcome/guess", "password", "short")
		}); n != tc.want {
			t.Errorf("%s: %d tries were let through, want %d", tc.name, n, tc.want)
		}
	}
	if n := letThrough(func(i int) page { return c.visitor().enter(fmt.Sprint("person", i), password) }); n != 10 {
		t.Errorf("%d accounts were tried from one address, want 10", n)
	}
}

func TestSignInAnswersAlikeForAWrongPasswordAndForNoAccount(t *testing.T) {
	c := newConsole(t)
	c.staff("jo", gate.Support)
	c.staff("leaver", gate.Support)
	c.staff("owner", gate.Admin).post("/people/deactivate", "email", "leaver@example.com")
	answer := func(name, password string) string {
		return strings.ReplaceAll(c.visitor().enter(name, password).is(http.StatusUnprocessableEntity).withoutIDs(), name+"@", "")
	}
	wrong := answer("jo", "a wrong guess")
	for name, password := range map[string]string{"nobody": "", "leaver": password, "lead": ""} { // lead has no password yet
		if answer(name, password) != wrong {
			t.Errorf("the answer for %s differs", name)
		}
	}
	if stored := c.column(`SELECT password FROM users WHERE email = 'jo@example.com'`)[0]; !strings.HasPrefix(stored, "$argon2id$") {
		t.Errorf("the password is stored as %s", stored)
	}
}

func TestSignInLeadsToThePageThatWasWantedAndAsksWhichShop(t *testing.T) {
	c := newConsole(t)
	c.staff("jo", gate.Support)
	c.signIn(c.Neighbour(shop.Tenant{ID: "other"}), "jo", gate.Finance)
	jo := c.visitor()
	jo.get("/to-pay?x=1").leadsTo("/sign-in")
	jo.enter("jo", password).is(http.StatusConflict, `value="acme"`, `value="other"`)
	jo.post("/sign-in", "email", "jo@example.com", "password", password, "shop", "other").leadsTo("/to-pay?x=1")
	jo.get("/to-pay").is(http.StatusOK)
}

func TestChangingAPasswordNeedsTheOldOneAndEndsOtherSessions(t *testing.T) {
	c := newConsole(t)
	jo, elsewhere := c.staff("jo", gate.Support), c.visitor()
	elsewhere.enter("jo", password).leadsTo("/")
	link := c.staff("owner", gate.Admin).post("/people/link", "email", "jo@example.com").find(aLink)
	const fresh = "a brand new password"
	jo.post("/account/password", "current", "a wrong guess", "password", fresh).is(http.StatusUnprocessableEntity, "not your current")
	jo.post("/account/password", "current", password, "password", "short").is(http.StatusUnprocessableEntity, "12")
	jo.post("/account/password", "current", password, "password", fresh).leadsTo("/account")
	if !jo.signedIn() || elsewhere.signedIn() {
		t.Errorf("signed in here: %t; elsewhere: %t", jo.signedIn(), elsewhere.signedIn())
	}
	elsewhere.post(link, "password", password).is(http.StatusForbidden, "used up")
	elsewhere.enter("jo", password).is(http.StatusUnprocessableEntity)
	elsewhere.enter("jo", fresh).leadsTo("/account")
	c.audited(`user.password_set\|.*by the old one`)
}

func TestASessionEndsAtSignOutAndAfterFourteenDays(t *testing.T) {
	c := newConsole(t)
	jo, sam := c.staff("jo", gate.Support), c.staff("sam", gate.Support)
	copied := &browser{c, jo.header.Clone(), jo.address}
	jo.post("/sign-out").leadsTo("/sign-in")
	c.Tick(ticket.Days(13))
	if copied.signedIn() || !sam.signedIn() {
		t.Error("a copy of the cookie outlived signing out, or another's session ended")
	}
	if c.Tick(ticket.Days(1)); sam.signedIn() {
		t.Error("the session outlived its 14 days")
	}
}

func TestAnHTTPSPublicURLMakesCookiesSecureWhateverTheRequestSays(t *testing.T) {
	c := newConsole(t, func(app *handlers.App) { app.DB.PublicURL = "https://refunds.example.com" })
	jo := c.staff("jo", gate.Support)
	jo.header.Set("X-Forwarded-Proto", "http")
	header := jo.post("/sign-out").Header()
	for name, parts := range map[string][]string{
		"Set-Cookie": {"__Host-", "; Secure", "; HttpOnly", "; SameSite=Lax"}, "Strict-Transport-Security": {"max-age=31536000"},
		"Content-Security-Policy": {"default-src 'self';", "object-src 'none'", "frame-ancestors 'none'"},
	} {
		for _, part := range parts {
			if got := header.Get(name); !strings.Contains(got, part) || strings.Contains(got, "'unsafe") {
				t.Errorf("%s is %q, want %q", name, got, part)
			}
		}
	}
}

func TestAnAccountWithTheSameAddressAtAnotherShopCannotLockItsPersonOut(t *testing.T) {
	c := newConsole(t)
	jo, namesake := c.staff("jo", gate.Support), c.visitor()
	jo.enter("jo", password).leadsTo("/")
	c.signIn(c.Neighbour(shop.Tenant{ID: "other"}), "jo", gate.Support)
	enter := func(b *browser, at, password string) page {
		return b.post("/sign-in", "email", "jo@example.com", "password", password, "shop", at)
	}
	enter(namesake, "other", password).leadsTo("/")
	for range 10 {
		enter(namesake, "acme", "a wrong guess")
	}
	enter(namesake, "acme", "a wrong guess").is(http.StatusTooManyRequests)
	enter(jo, "acme", password).leadsTo("/")
	jo.post("/account/password", "current", password, "password", "a brand new password").leadsTo("/account")
}
