package web_test

import (
	"net/http"
	"testing"

	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/gate"
)

const staleWords = "This changed after you opened the page, so nothing was saved."

func TestAStaleFormOfLimitsKeepsItsEditAndTakesTheColleagues(t *testing.T) {
	c := newConsole(t)
	b := c.staff("fay", gate.Finance)
	first := b.fill(b.get("/limits"), "/limits")
	b.post("/limits", "currency", "USD", "two_above", "500", "others", "200").leadsTo("/limits")
	first("currency", "USD", "others", "100").is(http.StatusConflict, staleWords, "Everyone else: 200.00 USD")

	page := b.get("/limits")
	b.post("/limits/USD", "two_above", "300", "others", "200").leadsTo("/limits")
	b.post("/limits/days", "days", "60").leadsTo("/limits")
	b.fill(page, "/limits/days")("days", "45").is(http.StatusConflict, "The number of days is now: 60", `value="45"`)
	b.post("/limits/USD/remove", page.hidden("/limits/USD")...).is(http.StatusConflict, staleWords)
	refused := b.fill(page, "/limits/USD")("two_above", "500.00", "others", "150").
		is(http.StatusConflict, `name="two_above" value="300.00"`, `name="others" value="150"`)
	b.fill(refused, "/limits/USD")("two_above", "300.00", "others", "150").leadsTo("/limits")
}

func TestAStaleFormOfRolesNeitherGivesARoleBackNorReactivates(t *testing.T) {
	c := newConsole(t)
	b := c.staff("ada", gate.Admin)
	c.Hire("kim", gate.Support, gate.Lead)
	page := b.get("/people")
	save := b.fill(page, "/people/roles", "kim@example.com")
	b.post("/people/roles", "email", "kim@example.com", "role", "support").leadsTo("/people")
	save("role", "support", "role", "lead").is(http.StatusConflict, "kim@example.com is now: support")
	b.post("/people/deactivate", page.hidden("/people/roles", "kim@example.com")...).leadsTo("/people")
	save("role", "support").is(http.StatusConflict, "kim@example.com is now: deactivated")

	b.post("/people/reactivate", b.get("/people").hidden("/people/roles", "kim@example.com")...).leadsTo("/people")
	b.fill(b.get("/people"), "/people/roles", "kim@example.com")("role", "lead").leadsTo("/people")
}

func TestAStaleConnectorFormNeitherReplacesNorRemovesIt(t *testing.T) {
	c := newConsole(t)
	b := c.staff("ada", gate.Admin)
	const path = "/connectors/payments/webhook"
	empty := b.get(path)
	c.Connect()
	b.fill(empty, path)("url", "https://pay.example.com/mine", "secret", shoptest.Secret).
		is(http.StatusConflict, "The payments connector is now: webhook", "https://pay.example.com/mine")

	remove := b.fill(b.get(path), path+"/remove")
	c.Connect()
	b.fill(remove().is(http.StatusConflict, "Its url is now: "), path+"/remove")().leadsTo("/connectors")
}

func TestAssignAndSnoozeDoNotOverwriteAColleague(t *testing.T) {
	c := newConsole(t)
	b, kim := c.staff("sam", gate.Support), c.staff("kim", gate.Support)
	c.hello("T-1")
	c.hello("T-2")
	own, list := b.get("/tickets/T-1"), b.fill(b.get("/tickets?show=all"), "/tickets?show=all")
	lead := string(c.Lead.By.ID)

	kim.post("/tickets/T-1/snooze", "until", "2026-03-12T09:00", "zone", "UTC").leadsTo("/tickets/T-1")
	b.fill(own, "/tickets/T-1/snooze")("until", "2026-03-10T09:00").is(http.StatusConflict, "Its snooze is now: until 12 Mar")
	b.follow(list("do", "snooze", "until", "2026-03-10T09:00", "ticket", "T-1", "ticket", "T-2")).
		is(http.StatusOK, "1 of 2 snoozed. T-1: "+staleWords)

	wake := b.fill(b.get("/tickets/T-1"), "/tickets/T-1/wake")
	kim.post("/tickets/T-1/claim").leadsTo("/tickets/T-1")
	wake().is(http.StatusConflict, "Its assignee is now: kim@example.com")
	list("do", "assign", "person", lead, "ticket", "T-1").is(http.StatusConflict, "0 of 1 assigned.")
	refused := b.fill(own, "/tickets/T-1/assign")("person", lead).is(http.StatusConflict, "Its assignee is now: kim@example.com")
	b.fill(refused, "/tickets/T-1/assign")("person", lead).leadsTo("/tickets/T-1")
	b.lists("/tickets?show=all&assignee="+lead, "T-1")
}
