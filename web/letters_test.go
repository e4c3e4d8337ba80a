package web_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
)

// fillMailSlot makes the shop post letters. They stay in the outbox, where letters finds them.
func (c *console) fillMailSlot() {
	c.column(`UPDATE tenants SET connectors = jsonb_build_object($2::text, 'test') WHERE id = $1 RETURNING id`, c.ID, shop.Mail)
}

// letters empties the outbox, and returns each recipient and text.
func (c *console) letters() (all string) {
	c.Must(c.DB.As(c.Context(), c.ID, func(tx *db.Tx) error {
		outgoing, err := tx.Outbox.Take(shop.Mail, 100)
		for _, one := range outgoing {
			letter, err := tx.Outbox.Letter(one)
			c.Must(err)
			c.Must(tx.Outbox.End(one))
			all += "To " + letter.To + "\n" + letter.Text
		}
		return err
	}))
	return all
}

func (c *console) mailedLink(name string) string {
	c.Helper()
	letters := c.letters()
	found := regexp.MustCompile(`(?s)^To ` + name + `@example.com\n.*\n` + regexp.QuoteMeta(c.DB.PublicURL) + aLink).FindStringSubmatch(letters)
	if found == nil {
		c.Fatalf("no link at the public URL went to %s:\n%s", name, letters)
	}
	return found[1]
}

func (b *browser) forgot(name string) page {
	return b.post("http://forged.example/forgot", "email", name+"@example.com")
}

func TestAForgottenPasswordIsResetByMailOnceWithinAnHour(t *testing.T) {
	c := newConsole(t)
	old, jo := c.staff("jo", gate.Support), c.visitor()
	jo.forgot("jo").leadsTo("/forgot") // with no connector the answer is the same
	c.fillMailSlot()
	jo.forgot("nobody").leadsTo("/forgot")
	unknown := jo.get("/forgot").is(http.StatusOK, "If that address").withoutIDs()
	if letters := c.letters(); letters != "" {
		t.Errorf("this was sent: %s", letters)
	}
	jo.forgot("jo").leadsTo("/forgot")
	late := c.mailedLink("jo")
	if jo.get("/forgot").withoutIDs() != unknown || !old.signedIn() {
		t.Error("the answer tells that Jo has an account, or asking signed her out")
	}
	c.Tick(time.Hour)
	jo.post(late, "password", "a brand new password").is(http.StatusForbidden, "expired")

	jo.forgot("jo")
	link := c.mailedLink("jo")
	jo.post(link, "password", "a brand new password").leadsTo("/")
	c.visitor().post(link, "password", password).is(http.StatusForbidden)
	if old.signedIn() || !jo.signedIn() {
		t.Error("the old session should have ended, and the new one begun")
	}
	if n := letThrough(func(int) page { return c.visitor().forgot("lead") }); n != 3 {
		t.Errorf("%d letters were let through to one address, want 3", n)
	}
	c.audited(`reset.issued\|stranger\|\|usr_`)
}

func TestNoLinkOfAnApproversGoesThroughAMailServerThatAnAdminChose(t *testing.T) {
	c := newConsole(t)
	c.fillMailSlot()
	c.visitor().forgot("admin") // the only admin has nobody to fear
	owner := c.visitor()
	owner.post(c.mailedLink("admin"), "password", password).leadsTo("/")
	owner.post("/people", "email", "jo@example.com", "role", "support").leadsTo("/people")
	c.mailedLink("jo")

	c.visitor().forgot("finance").leadsTo("/forgot")
	if letters := c.letters(); !strings.Contains(letters, "ask an admin") || strings.Contains(letters, "/welcome/") {
		t.Errorf("finance was sent:\n%s", letters)
	}
}
