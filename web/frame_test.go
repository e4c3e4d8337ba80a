package web_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

func TestMomentsAreInTheReadersZoneAndAPolicysDatesInItsOwn(t *testing.T) {
	c := newConsole(t)
	reader := c.staff("reader", gate.Support)
	c.Import(shoptest.Lamps(shoptest.Delivered))
	c.Submit(ticket.Ticket{ID: "T-1", Order: "ord_1", ReceivedAt: time.Date(2026, 3, 6, 20, 30, 0, 0, time.UTC), Request: &quote.Request{Reason: policy.Damaged}})
	session := reader.header.Get("Cookie")
	for zone, words := range map[string][]string{
		"":                   {"6 Mar 20:30", "Delivered 5 Mar 2026"},
		"Asia/./Kolkata":     {"6 Mar 20:30"},
		"Nowhere/Land":       {"6 Mar 20:30"},
		"Asia/Kolkata":       {"7 Mar 02:00", "Asia/Kolkata time"},
		"Pacific/Kiritimati": {"7 Mar 10:30", "Delivered 5 Mar 2026 (UTC)"},
	} {
		reader.header.Set("Cookie", session+"; refundry-zone="+zone)
		reader.get("/tickets/T-1").is(http.StatusOK, words...)
	}
}

func TestAPageThatFollowsARunIsNotReloadedUnderAReaderAtWork(t *testing.T) {
	c := newConsole(t)
	reader := c.staff("reader", gate.Support)
	c.pendingRefund()
	const live = "/tickets/T-9/live?revision=0&follow=true"
	if to := reader.get(live).Header().Get("HX-Redirect"); to != "/tickets/T-9" {
		t.Errorf("an idle page is sent to %q", to)
	}
	reader.header.Set("Refundry-At-Work", "true")
	reader.get(live).is(http.StatusOK, "This ticket has changed.")
}

func TestTheChecklistSaysWhatIsLackingAndCanBePutAway(t *testing.T) {
	c := newConsole(t)
	c.column(`UPDATE tenants SET mode = 'draft_only', settings = '{"checklist": true}' RETURNING id`)
	owner := c.staff("owner", gate.Roles...)
	owner.get("/").leadsTo("/start")
	c.staff("clerk", gate.Finance).get("/").leadsTo("/approvals")

	c.Request("T-1", policy.Damaged, nil)
	owner.get("/start").is(http.StatusOK, "none has found its order yet", "No ticket has come as far as a draft")
	c.Import(shoptest.Lamps(shoptest.Delivered))
	c.Work()
	owner.get("/start").is(http.StatusOK, "4 of 5 done", `href="/tickets/T-1"`)
	owner.post("/settings/shop", "name", "New", "mode", "approval", "zone", "UTC").is(http.StatusSeeOther)
	owner.get("/start").is(http.StatusOK, "It waits for a second person")

	owner.post("/start/dismiss").leadsTo("/")
	owner.get("/").leadsTo("/tickets")
	if strings.Contains(owner.get("/tickets").Body.String(), "Get started") {
		t.Error("the menu still offers the checklist")
	}
}

func TestTheNextTicketIsTheOneAfterThisInTheQueueThatNoColleagueHolds(t *testing.T) {
	c := newConsole(t)
	reader := c.staff("reader", gate.Support)
	for _, id := range []ticket.ID{"T-1", "T-2", "T-3"} {
		c.Submit(ticket.Ticket{ID: id, From: string(id) + "@example.com", Body: "Please refund order #404."})
	}
	c.column(`UPDATE tickets SET assignee = $1 WHERE id = 'T-2' RETURNING id`, c.Support.By.ID)
	reader.get("/tickets/T-1/next").leadsTo("/tickets/T-3")
	reader.get("/tickets/T-3/next").leadsTo("/tickets")
	c.Do(c.Support.Close(t.Context(), desk.Ref{ID: "T-3"}, ticket.Withdrawn))
	reader.get("/tickets/T-3/next").leadsTo("/tickets/T-1")
}
