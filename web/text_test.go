package web_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

// hostile is a formula in a spreadsheet, and in a page ends an attribute or a text field and opens a tag.
const hostile = `=1+1"'></textarea><evil>`

// hostileOrder has hostile wherever an order holds text.
func hostileOrder(n int) string {
	text, _ := json.Marshal(hostile)
	return shoptest.Lamps(fmt.Sprintf(`"id": "ord_%d", "number": %s, "customer": {"id": %[3]s, "email": "ana@example.com", "name": %[3]s},
		"lines": [{"id": "1", "title": %[3]s, "variant": %[3]s, "sku": %[3]s, "quantity": 2, "unit_price": "80.00"}],
		"shipments": [{"id": "shp_1", "status": "delivered", "lines": {"1": 2}, "carrier": %[3]s, "tracking": %[3]s, "delivered_at": "2026-03-05T15:00:00Z"}],
		"payments": [{"id": "pay_1", "method": %[3]s, "reference": %[3]s, "status": "captured", "amount": "165.00"}]`,
		n, fmt.Sprintf(`%s%d"`, text[:len(text)-1], n), text))
}

// hostileTickets leaves one ticket paid, one to pay, one to approve and one with an incident.
func (c *console) hostileTickets() {
	submit := func(n int) *shoptest.Ticket {
		c.Import(hostileOrder(n))
		return c.Submit(ticket.Ticket{
			ID: ticket.ID(fmt.Sprint(hostile, n)), Order: fmt.Sprint("ord_", n), Subject: hostile, Body: hostile,
			Request:     &quote.Request{Reason: policy.Damaged, Lines: order.Units{"1": 1}},
			Attachments: []ticket.Attachment{{Name: hostile, Content: []byte(hostile)}},
		})
	}
	task := submit(1).Approve().Task(gate.IssueRefund)
	c.Must(c.Finance.Claim(c.Context(), task, "0"))
	c.Do(c.Finance.RecordPaid(c.Context(), task, hostile, false))
	submit(2).Approve()
	waiting := submit(3)
	c.Do(c.Support.AddNote(c.Context(), desk.Ref{ID: waiting.ID}, hostile, nil))
	c.Do(c.Support.AddReply(c.Context(), desk.Ref{ID: waiting.ID}, hostile))
	c.Agent.Maker = meddling{}
	submit(4)
}

var (
	pageLink = regexp.MustCompile(`href="(/[^"#]*)`)
	// variety is what makes endless addresses of one page: dates, and the values of a query.
	variety = regexp.MustCompile(`\d{4}-\d\d(-\d\d)?|=[^&]*`)
)

func TestHostileTextStaysTextOnEveryPageAndExportThatALinkLeadsTo(t *testing.T) {
	c := newConsole(t)
	owner := c.staff("owner", gate.Roles...)
	c.hostileTickets()

	links := []string{"/tickets?show=all", "/tickets?q=" + url.QueryEscape(hostile), "/books/2026-03/export/csv"}
	var showing []string
	for seen := map[string]bool{}; len(links) > 0; links = links[1:] {
		link := links[0]
		kind := variety.ReplaceAllString(link, "")
		if seen[kind] || strings.HasPrefix(link, "/static/") {
			continue
		}
		seen[kind] = true
		answer := owner.get(link)
		body, media := answer.Body.String(), answer.Header().Get("Content-Type")
		if answer.Code >= http.StatusBadRequest {
			t.Errorf("%s gave %d", link, answer.Code)
		}
		if strings.Contains(body, "evil") {
			showing = append(showing, link)
		}
		switch {
		case strings.HasPrefix(media, "text/csv"):
			noFormula(t, link, answer.Body.Bytes())
		case strings.HasPrefix(media, "text/html"):
			if strings.Contains(body, "<evil") || strings.Contains(body, `1+1"`) {
				t.Errorf("%s holds a customer's text as markup", link)
			}
			for _, found := range pageLink.FindAllStringSubmatch(body, -1) {
				links = append(links, html.UnescapeString(found[1]))
			}
		}
	}
	for _, page := range []string{"/tickets?show=", "/tickets/", "/approvals", "/to-pay", "/orders/", "/traces/", "/incidents/", "/audit", "/books/2026-03/export"} {
		if !slices.ContainsFunc(showing, func(link string) bool { return strings.HasPrefix(link, page) }) {
			t.Errorf("the text never reached %s, so that is untested", page)
		}
	}
}

func noFormula(t *testing.T, link string, file []byte) {
	reader := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(file, []byte("\ufeff"))))
	reader.FieldsPerRecord = -1
	rows, err := reader.ReadAll()
	if err != nil || slices.ContainsFunc(slices.Concat(rows...), func(cell string) bool { return strings.HasPrefix(cell, "=") }) {
		t.Errorf("%s has a cell that would run as a formula (%v)", link, err)
	}
}
