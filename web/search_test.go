package web_test

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
)

var (
	aRow      = regexp.MustCompile(`href="/(?:tickets|orders)/([^"/]+)[^"]*" data-row`)
	aNextPage = regexp.MustCompile(`href="([^"]+)" data-key="]"`)
)

// rows lists the tickets, and then the orders, of a page.
func (p page) rows() (ids []string) {
	p.t.Helper()
	for _, row := range aRow.FindAllStringSubmatch(p.is(http.StatusOK).Body.String(), -1) {
		ids = append(ids, row[1])
	}
	return ids
}

func (b *browser) lists(path, want string) {
	b.Helper()
	if got := strings.Join(b.get(path).rows(), " "); got != want {
		b.Errorf("%s lists %q, want %q", path, got, want)
	}
}

// pages follows a list to its end.
func (b *browser) pages(path string) (ids []string, pages int) {
	for ; path != ""; pages++ {
		p := b.get(path)
		ids, path = append(ids, p.rows()...), ""
		if next := aNextPage.FindStringSubmatch(p.Body.String()); next != nil {
			path = html.UnescapeString(next[1])
		}
	}
	return ids, pages
}

func orderOf(id, name, email string, fields ...string) string {
	return shoptest.Lamps(append([]string{fmt.Sprintf(`"id": "ord_%[1]s", "number": "#%[1]s", "customer": {"name": %q, "email": %q}`, id, name, email)}, fields...)...)
}

func damaged(id ticket.ID, orderID, from string) ticket.Ticket {
	return ticket.Ticket{ID: id, From: from, Order: "ord_" + orderID, Request: &quote.Request{Reason: policy.Damaged, Lines: order.Units{"1": 1}}}
}

func TestOneBoxFindsTheSameBeforeAndAfterTheSweepIndexes(t *testing.T) {
	c := newConsole(t)
	b := c.staff("reader", gate.Support)
	c.Import(
		orderOf("2001", "José Núñez", "jose@example.com", shoptest.Delivered,
			`"lines": [{"id": "1", "title": "Lamp", "quantity": 2, "unit_price": "59.40"}, {"id": "2", "title": "Scarf", "quantity": 1, "unit_price": "41.20"}]`),
		orderOf("2002", "王小明", "ming@example.cn", shoptest.Delivered),
		orderOf("2003", "Quiet Buyer", "quiet@example.com", `"lines": [{"id": "1", "title": "Sofa", "quantity": 1, "unit_price": "1894.00"}]`))
	first, second := damaged("T-1", "2001", "jose@example.com"), damaged("T-2", "2002", "ming@example.cn")
	first.Subject, first.Body, second.Body = "Cracked lamps", "The shade arrived in pieces.", "台灯收到时已经碎了，请退款。"
	c.Submit(first)
	c.Submit(second)
	c.Submit(ticket.Ticket{ID: "R-1", InReplyTo: "T-1", From: "jose@example.com", Body: "The courier dropped it."})
	c.Do(c.Support.AddNote(t.Context(), c.Submit(ticket.Ticket{ID: "T-3", From: "who@example.org", Body: "Do you sell a shade?"}).Ref, "Wholesale enquiry", nil))
	c.Neighbour(shop.Tenant{ID: "other"}).Submit(ticket.Ticket{ID: "T-7", Body: "The shade, the courier, 台灯"})

	for _, when := range []string{"before", "after"} {
		for want, searches := range map[string][]string{
			"T-1": {
				"T-1", "t-1", "59.40", "59,40", "$59.40", "US$59.40", "59.4 USD", "USD59.40", "５９．４０", "59.40元", "lamp CRACKED", "the courier", "nunez shade", "shade 59,40 usd",
				"crack", "shade cour",
			},
			"T-2": {"台灯", "碎", "已经碎了", "退款 台灯", "60", "60.00"}, "T-3": {"who@example.org", "wholesale"}, "T-3 T-1": {"shade", "Shades!"},
			"T-1 ord_2001": {"#2001", "2001", "ord_2001", "jose nunez", "Núñez", "JOSE@example.com", "jose nu", "jose@exa"}, "T-2 ord_2002": {"王小明", "小明", "ming"},
			"ord_2003": {"#2003", "quiet buyer", "quiet@example.com", "1,899.00", "1.899,00", "1 899,00", "1899", "$1,899"},
			"":         {"shade sofa", "灯台", "59.04", "594", "jose@example.org", "cour shade", "200", "reason", "%", "'; --", "reason:damaged"},
		} {
			for _, typed := range searches {
				if got := strings.Join(b.get("/tickets?q="+url.QueryEscape(typed)).rows(), " "); got != want {
					t.Errorf("%s indexing, %q finds %q, want %q", when, typed, got, want)
				}
			}
		}
		c.Pass(0)
		if left := c.column(`SELECT id FROM to_index UNION ALL SELECT ticket_id FROM moves`); len(left) > 0 {
			t.Fatalf("the sweep left %v", left)
		}
	}

	c.Import(orderOf("2003", "Loud Buyer", "quiet@example.com", `"updated_at": "2026-03-08T09:00:00Z", "placed_at": "2026-03-02T10:00:00Z"`))
	c.Do(c.Support.Propose(t.Context(), c.Ticket("T-2").Ref, ticket.Edit{Order: "ord_2002", Request: quote.Request{Reason: policy.Damaged, Lines: order.Units{"2": 1}}}))
	c.Pass(0)
	b.lists("/tickets?q=loud+buyer", "ord_2003")
	b.lists("/tickets?q=40.00", "T-2")
	b.lists("/tickets?q=60.00", "")
}

func TestAnUnfinishedWordFindsEachTicketOnceAndSaysIfItHasTooManyEndings(t *testing.T) {
	c := newConsole(t)
	b := c.staff("reader", gate.Support)
	var tickets []ticket.Ticket
	for i := range 60 {
		body := fmt.Sprintf("Greetings greeter shelf%c%c %s", 'a'+i/10, 'a'+i%10, []string{"red", "blue"}[i%2])
		tickets = append(tickets, ticket.Ticket{ID: ticket.ID(fmt.Sprintf("T-%02d", i)), From: "a@example.com", ReceivedAt: shoptest.Start, Body: body})
	}
	_, err := c.Support.Submit(t.Context(), tickets)
	c.Do(err)
	c.Pass(0)
	if got, pages := b.pages("/tickets?q=greet"); len(slices.Compact(slices.Clone(got))) != 60 || len(got) != 60 || pages != 2 {
		t.Errorf("found %v in %d pages", got, pages)
	}
	b.lists("/tickets?q=red+shelfb", "T-18 T-16 T-14 T-12 T-10")
	b.lists("/tickets?q=shelfbc+gree", "T-12")
	b.lists("/tickets?q=shelfbc+shelfa", "")
	const note = "Type more of it"
	if b.get("/tickets?q=shel").is(http.StatusOK, note); strings.Contains(b.get("/tickets?q=shelfb").Body.String(), note) {
		t.Error("ten endings are not too many")
	}
}

func TestFiltersComeFromTheURLAndBadOnesAreExplained(t *testing.T) {
	c := newConsole(t)
	b := c.staff("reader", gate.Support)
	c.Import(shoptest.Lamps(shoptest.Delivered), orderOf("2", "Ana", "ana@example.com", shoptest.Delivered))
	c.Submit(damaged("T-1", "1", ""))
	c.Tick(ticket.Days(1))
	c.Submit(ticket.Ticket{ID: "T-2", Order: "ord_2", Request: &quote.Request{Reason: policy.ChangedMind}})
	c.Pass(ticket.Days(1))
	c.Submit(ticket.Ticket{ID: "T-3", Body: "Hello"})
	c.Must(c.Lead.Take(t.Context(), "T-2"))
	for query, want := range map[string]string{
		"show=all&status=needs_person": "T-3", "show=all&reason=damaged": "T-1", "show=approval&reason=changed_mind": "T-2", "reason=changed_mind": "T-2",
		"show=all&assignee=" + string(c.Lead.By.ID): "T-2", "show=all&assignee=nobody": "T-3 T-1", "show=done&assignee=nobody": "",
		"show=all&from=2026-03-09": "T-3 T-2", "show=all&to=2026-03-09": "T-2 T-1", "from=2026-03-10&to=2026-03-10": "T-3",
		"q=ana&status=awaiting_approval&to=2026-03-08": "T-1", "q=T-3&status=done": "",
	} {
		b.lists("/tickets?"+query, want)
	}
	for query, words := range map[string]string{
		"from=9/3/26": "not a date", "status=lost": "The status", "reason=x": "The reason", "after=T-1": "no page", "q=" + strings.Repeat("x", 201): "at most 200",
	} {
		b.get("/tickets?"+query).is(http.StatusUnprocessableEntity, words)
	}
}

func TestEveryListIsPagedWithoutLossOrRepeat(t *testing.T) {
	c := newConsole(t)
	b := c.staff("reader", gate.Support)
	var oldestFirst []string
	submit := func(from, to int) {
		var tickets []ticket.Ticket
		for i := from; i < to; i++ {
			oldestFirst = append(oldestFirst, fmt.Sprintf("T-%03d", i))
			tickets = append(tickets, ticket.Ticket{ID: ticket.ID(oldestFirst[i]), From: "a@example.com", ReceivedAt: shoptest.Start.Add(time.Duration(i/7) * time.Second), Body: "Greetings"})
		}
		_, err := c.Support.Submit(t.Context(), tickets)
		c.Do(err)
	}
	submit(0, 70)
	c.Pass(0)
	submit(70, 130)
	for _, path := range []string{"/tickets", "/tickets?show=unassigned", "/tickets?show=all", "/tickets?q=greetings"} {
		got, pages := b.pages(path)
		if strings.Contains(path, "all") || strings.Contains(path, "q=") {
			slices.Reverse(got)
		}
		if !slices.Equal(got, oldestFirst) || pages != 3 {
			t.Errorf("%s has %v in %d pages", path, got, pages)
		}
	}
}

func TestIndexingGivesWayToAFloodOfNewTickets(t *testing.T) {
	c := newConsole(t)
	var tickets []ticket.Ticket
	for i := range 6 {
		tickets = append(tickets, ticket.Ticket{ID: ticket.ID(fmt.Sprint("T-", i)), From: "a@example.com", ReceivedAt: shoptest.Start, Body: "Greetings"})
	}
	_, err := c.Support.Submit(t.Context(), tickets)
	c.Must(err)
	asksForMore := func() bool {
		done, err := db.Get(t.Context(), c.DB, c.ID, func(tx *db.Tx) (int, error) {
			_, err := tx.Figures.RollUp(100)
			c.Must(err)
			return tx.Search.Index(2)
		})
		c.Must(err)
		return done == 2
	}
	if asksForMore() || len(c.column(`SELECT id FROM indexed`)) != 2 {
		t.Error("in a flood it should index one batch, and stop")
	}
	if c.Work(); !asksForMore() {
		t.Error("after the flood it should catch up")
	}
}

func TestASearchThatStopsEarlySaysSoAndGoesOn(t *testing.T) {
	c := newConsole(t)
	b := c.staff("reader", gate.Support)
	c.Submit(ticket.Ticket{ID: "T-1", Body: "red blue"})
	c.Pass(0)
	c.Must(c.DB.As(t.Context(), c.ID, func(tx *db.Tx) error {
		return tx.Exec(`INSERT INTO terms (term, kind, at, id)
			SELECT CASE n % 2 WHEN 0 THEN 'red' ELSE 'blue' END, 't', $1::timestamptz + n * interval '1 second', 'S-' || n FROM generate_series(1, 5000) n`, tx.Now)
	}))
	b.get("/tickets?q=red+blue").is(http.StatusOK, "There may be more")
	if got, pages := b.pages("/tickets?q=red+blue"); !slices.Equal(got, []string{"T-1"}) || pages != 2 {
		t.Errorf("found %v in %d pages", got, pages)
	}
}

func TestACustomersPageAddsUpEachCurrencyAndShowsNobodyElse(t *testing.T) {
	c := newConsole(t)
	b := c.staff("reader", gate.Finance)
	c.Connect()
	c.Import(shoptest.Lamps(shoptest.Delivered), orderOf("2", "Ana Example", "ana@example.com"), orderOf("4", "Nameless", ""), orderOf("5", "Stranger", ""),
		orderOf("3", "Ana Example", "ana@example.com", `"currency": "EUR", "refunds": [{"id": "r1", "payment": "pay_1", "status": "pending", "amount": "12.50", "goodwill": true}]`))
	c.Submit(damaged("T-1", "1", "")).Approve()
	c.Submit(ticket.Ticket{ID: "T-2", Body: "Hello"})
	c.Submit(ticket.Ticket{ID: "T-3", From: "bo@example.com", Body: "Hello"})
	for _, from := range []string{"/tickets/T-1", "/tickets?show=all", "/tickets?q=1001"} {
		b.get(from).is(http.StatusOK, `href="/tickets/T-1/customer"`)
	}
	for _, path := range []string{"/tickets/T-1/customer", "/tickets/T-2/customer", "/orders/ord_3/customer"} {
		b.get(path).is(http.StatusOK, "3 orders", "330.00 USD", "−60.00 USD", "270.00 USD", "165.00 EUR", "−12.50 EUR", "152.50 EUR", "On ticket T-1", "Elsewhere")
		b.lists(path, "T-2 T-1")
	}
	b.lists("/tickets/T-3/customer", "T-3")
	b.get("/orders/ord_4/customer").is(http.StatusOK, "Nameless", "1 order ")
	b.get("/orders/none/customer").is(http.StatusNotFound)
}
