package web_test

import (
	"fmt"
	"html"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/samber/lo"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/postal"
	"github.com/refundry/refundry/domain/returns"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/connectors/easypost"
	"github.com/refundry/refundry/runtime/connectors/easypost/easyposttest"
	"github.com/refundry/refundry/runtime/connectors/mail"
	"github.com/refundry/refundry/runtime/connectors/mail/mailtest"
	"github.com/refundry/refundry/runtime/settings"
	"github.com/refundry/refundry/runtime/workflow/desk"
	"github.com/refundry/refundry/web"
)

const home = "/returns/acme"

func (c *console) links() returns.Links {
	links, err := db.Get(c.Context(), c.DB, c.ID, func(tx *db.Tx) (returns.Links, error) { return tx.Returns.Links() })
	c.Must(err)
	return links
}

// openPage opens the returns page of a shop that has Zenobia's order.
func (c *console) openPage() {
	c.Import(herOrder)
	_, err := settings.Settings{DB: c.DB, By: shop.Operator(c.ID)}.SetReturnsPage(c.Context(), true)
	c.Must(err)
}

func (p page) location() string {
	p.t.Helper()
	return p.is(http.StatusSeeOther).Header().Get("Location")
}

const aScarf = "item=2&reason.2=changed_mind&remedy.2=refund"

// sendsBackHerScarf goes through the page, and returns the addresses of the order and of the request.
func (b *browser) sendsBackHerScarf(fields ...string) (ownOrder, ownRequest string) {
	b.Helper()
	ownOrder, _, _ = strings.Cut(b.post(home, "order", "1001", "email", zenobia).location(), "?")
	review := ownOrder + "/review?" + aScarf
	seen := b.get(review).find(`name="review" value="(\w+)"`)
	ownRequest, _, _ = strings.Cut(b.post(review, append(fields, "review", seen)...).location(), "?")
	b.Work()
	return ownOrder, ownRequest
}

func TestNoRouteOfTheReturnsPageOpensWithTheWrongPass(t *testing.T) {
	c := newConsole(t)
	c.openPage()
	ownOrder, ownRequest := c.visitor().sendsBackHerScarf()
	id := ticket.ID(c.column(`SELECT id FROM tickets`)[0])
	staff := c.staff("owner", gate.Roles...)
	neighbour := process(c.Neighbour(shop.Tenant{ID: "other"}))
	neighbour.openPage()

	now := c.DB.Clock()
	before := c.dump("relforcerowsecurity")
	tried := 0
	for _, route := range web.Table() {
		if !strings.Contains(route.Path, ":pass") {
			continue
		}
		right, other := returns.Pass{Proof: returns.Mailed, Ticket: id, Expires: now.Add(time.Hour)}, ownOrder
		if strings.Contains(route.Path, "/order/") {
			right.Ticket, right.Order, other = "", "ord_1", ownRequest
		}
		expired, receipt, nothing := right, returns.Pass{Proof: returns.Receipt, Ticket: id, Expires: right.Expires}, returns.Pass{Proof: returns.Preview, Expires: right.Expires}
		expired.Expires = now
		good := c.links().Give(right, zenobia)
		wrong := map[string]returns.Token{
			"nonsense": "0", "cut short": good[:len(good)-2], "expired": c.links().Give(expired, zenobia),
			"another address's": c.links().Give(right, "bo@example.com"), "another shop's": neighbour.links().Give(right, zenobia),
			"a preview of nothing": c.links().Give(nothing, ""), "of the other kind": returns.Token(other[strings.LastIndex(other, "/")+1:]),
		}
		if !strings.Contains(route.Path, "/withdraw/") {
			wrong["a withdrawal's"] = c.links().Give(receipt, zenobia)
		}
		for kind, pass := range wrong {
			tried++
			path := strings.NewReplacer(":tenant", "acme", ":pass", string(pass)).Replace(route.Path) + "?" + aScarf
			answer := staff.do(route.Method, path, "message=x&name=x&street=x&city=x") // a session must not help
			if strings.HasPrefix(answer.Header().Get("Location"), ownRequest+"?") && kind == "of the other kind" {
				continue // a request's pass is sent on to that request
			}
			shown := answer.Body.String()
			if answer.Code == http.StatusSeeOther {
				shown = staff.get(answer.location()).Body.String()
			}
			if answer.Code == http.StatusOK || answer.Code >= 500 || strings.Contains(shown, "Scarf") || strings.Contains(shown, "1001") {
				t.Errorf("%s %s gave %d for a pass that is %s", route.Method, route.Path, answer.Code, kind)
			}
		}
	}
	if after := c.dump("relforcerowsecurity"); tried < 100 || !maps.Equal(before, after) {
		t.Errorf("%d passes were tried, or one of them changed something", tried)
	}
}

func TestAClosedPageLooksLikeAShopThatIsNotThere(t *testing.T) {
	c := newConsole(t)
	c.Import(herOrder)
	for _, under := range []string{"", "/withdraw", "/order/0", "/request/0"} {
		for _, method := range []string{"GET", "POST"} {
			form := "order=1001&name=Z&step=confirm&email=" + zenobia
			closed, absent := c.visitor().do(method, home+under, form), c.visitor().do(method, "/returns/nobody"+under, form)
			if closed.Code != absent.Code || strings.ReplaceAll(closed.Body.String(), "acme", "nobody") != absent.Body.String() {
				t.Errorf("%s gave %d, and another shop's name %d", closed.asked, closed.Code, absent.Code)
			}
		}
	}
}

func TestAWrongNumberAndAWrongAddressGetTheSameAnswer(t *testing.T) {
	c := newConsole(t)
	c.openPage()
	answer := func(number, email string) string {
		shown := c.visitor().post(home, "order", number, "email", email).is(http.StatusUnprocessableEntity, "We found no order").Body.String()
		return regexp.MustCompile(`value="[^"]*"`).ReplaceAllString(shown, "") // what was typed, and the form's own id
	}
	if neither := answer("7777", "bo@example.com"); neither != answer("1001", "bo@example.com") || neither != answer("7777", zenobia) {
		t.Error("the answers differ")
	}
	for _, number := range []string{"#1001", " 1001 ", "＃１００１", "ord_1"} {
		c.visitor().post(home, "order", number, "email", " Zenobia@Quillfeather.example").is(http.StatusSeeOther)
	}
}

func TestGuessesAreLimitedByNetworkByOrderAndByAddress(t *testing.T) {
	for name, guess := range map[string]func(n int) (from, number, email string){
		"network": func(n int) (string, string, string) { return "192.0.2.1", fmt.Sprint(n), fmt.Sprint(n, "@example.com") },
		"order": func(n int) (string, string, string) {
			return fmt.Sprint("198.51.100.", n), "#1001", fmt.Sprint(n, "@example.com")
		},
		"address": func(n int) (string, string, string) { return fmt.Sprint("198.51.100.", n), fmt.Sprint(n), zenobia },
	} {
		t.Run(name, func(t *testing.T) {
			c := newConsole(t)
			c.openPage()
			for n := range 10 {
				from, number, email := guess(n)
				(&browser{c, http.Header{}, from}).post(home, "order", number, "email", email).is(http.StatusUnprocessableEntity)
			}
			c.visitor().post(home, "order", "1001", "email", zenobia).is(http.StatusTooManyRequests, "too many tries")
			c.Tick(5 * time.Minute)
			c.visitor().post(home, "order", "1001", "email", zenobia).is(http.StatusSeeOther)
		})
	}
}

func TestSomeoneWhoKnowsOnlyANumberAndAnAddressSeesNothingOfThePersonOrTheirPayment(t *testing.T) {
	c := newConsole(t)
	c.Import(strings.Replace(herOrder, `"method":"card"`, `"method":"card","reference":"ch_wormwood"`, 1))
	c.openPage()
	b := c.visitor()
	ownOrder, ownRequest := b.sendsBackHerScarf()
	for _, path := range []string{ownOrder, ownOrder + "/review?item=1&reason.1=damaged&remedy.1=refund", ownOrder + "/write", ownRequest, ownRequest + "/slip"} {
		shown := b.get(path).is(http.StatusOK)
		if found := planted.FindString(shown.Body.String()) + regexp.MustCompile(`pay_1|>Card`).FindString(shown.Body.String()); found != "" {
			t.Errorf("%s shows %s", path, found)
		}
		if header := shown.Header(); header.Get("Set-Cookie") != "" || header.Get("Cache-Control") != "no-store" || header.Get("Referrer-Policy") != "same-origin" {
			t.Errorf("%s may let its pass out: %v", path, header)
		}
	}
}

func TestWhatThePolicyRefusesSaysWhyAndKeepsTheChoice(t *testing.T) {
	c := newConsole(t)
	c.openPage()
	c.Tick(10 * 24 * time.Hour)
	b := c.visitor()
	ownOrder, _, _ := strings.Cut(b.post(home, "order", "1001", "email", zenobia).location(), "?")
	for choice, says := range map[string]string{
		aScarf:    "We cannot do that for Wool Scarf: The return window has closed.",
		"lang=en": "Tick at least one item.",
		"item=2&reason.2=damaged&remedy.2=store_credit":      "You can choose: My money back",
		"item=2&reason.2=damaged&remedy.2=refund&units.2=2":  "part of another request",
		"item=2&reason.2=price_adjustment&remedy.2=refund":   "Choose a reason for Wool Scarf.",
		"item=2&reason.2=damaged&remedy.2=refund&units.2=-1": "could not read",
		"item=9&reason.9=damaged&remedy.9=refund":            "part of another request",
		"everything=1": "part of another request",
	} {
		b.get(ownOrder+"/review?"+choice).is(http.StatusUnprocessableEntity, html.EscapeString(says), "/write")
	}
}

func TestAnOrderThatIsTooLongToListCanStillBeCancelled(t *testing.T) {
	c := newConsole(t)
	c.openPage()
	lines := lo.Times(101, func(i int) string {
		return fmt.Sprintf(`{"id": "%d", "title": "Bolt", "quantity": 1, "unit_price": "1.00"}`, i)
	})
	c.Import(shoptest.Lamps(`"id": "long", "number": "#2", "shipping": {"price": "64.00"}, "lines": [` + strings.Join(lines, ",") + `]`))
	b := c.visitor()
	ownOrder, _, _ := strings.Cut(b.post(home, "order", "2", "email", "ana@example.com").location(), "?")
	b.get(ownOrder).is(http.StatusOK, "too many items", "/write").lacks("Bolt")
	b.get(ownOrder+"/review?everything=yes").is(http.StatusOK, "165.00 USD")
}

func TestErasingACustomerEndsTheirLinksAndLeavesNothingOfWhatTheyTyped(t *testing.T) {
	c := newConsole(t)
	c.openPage()
	c.Set(mail.SMTP, mailtest.NewRelay(t, mailtest.Security{}).Values)
	c.Set(easypost.Kind, easyposttest.New(t).Values)
	c.Must(c.Admin.SaveDepot(t.Context(), "", postal.Address{Name: "Acme", Street: "1 Mill St", City: "Reno", Postcode: "89501", Country: "US"}))
	b := c.visitor()
	ownOrder, ownRequest := b.sendsBackHerScarf("name", "Zenobia", "street", "7 Wormwood Lane", "city", "Reno", "postcode", "89502")
	request := c.Ticket(ticket.ID(c.column(`SELECT id FROM tickets`)[0])).Approve()
	tracking := request.Load().Label().Tracking
	receipt := b.post(home+"/withdraw", "name", "Zenobia", "order", "1001", "email", zenobia, "step", "confirm").location()
	c.Work()
	for _, id := range c.column(`SELECT id FROM tickets`) {
		c.Do(c.Support.Close(t.Context(), desk.Ref{ID: ticket.ID(id)}, ticket.Withdrawn))
	}
	c.Pass(time.Minute)
	for _, path := range []string{ownOrder, ownRequest, receipt} {
		b.get(path).is(http.StatusOK)
	}

	_, err := desk.Desk{DB: c.DB, By: c.Admin.By}.EraseCustomer(t.Context(), zenobia)
	c.Must(err)
	c.Pass(0)
	for _, path := range []string{ownOrder, ownRequest, receipt} {
		b.get(path).is(http.StatusNotFound, "This link has expired")
	}
	if left := c.tablesWithHerData(); left != nil || strings.Contains(fmt.Sprint(c.dump("true")), tracking) {
		t.Errorf("her data is still in %v, or her parcel's number is kept", left)
	}
}

func TestTheWarehouseSeesNoMoneyAndNoTicketThatIsNotAReturn(t *testing.T) {
	c := newConsole(t)
	c.openPage()
	c.visitor().sendsBackHerScarf()
	id := c.column(`SELECT id FROM tickets`)[0]
	other := c.pendingRefund()
	c.Pass(0)
	warehouse := c.staff("wim", gate.Warehouse)
	warehouse.get("/").leadsTo("/receiving")
	warehouse.get("/receiving/" + string(other.ID)).is(http.StatusNotFound)
	for _, path := range []string{"/receiving", "/receiving?q=zenobia", "/receiving/" + id} {
		if found := regexp.MustCompile(`USD|\b\d+\.00\b`).FindString(warehouse.get(path).is(http.StatusOK, "Wool Scarf").Body.String()); found != "" {
			t.Errorf("%s shows %s", path, found)
		}
	}
	for _, route := range guarded() {
		if slices.Contains(route.Roles, gate.Warehouse) && !regexp.MustCompile(`^/(receiving|account|results|sign-out|pulse|$)`).MatchString(route.Path) {
			t.Errorf("the warehouse may use %s %s", route.Method, route.Path)
		}
	}
}

func TestASecondScanStartsAsMissingAndTheWarehousesPhotoIsNotTheCustomers(t *testing.T) {
	c := newConsole(t)
	c.openPage()
	c.visitor().sendsBackHerScarf()
	id := c.column(`SELECT id FROM tickets`)[0]
	both := c.staff("both", gate.Warehouse, gate.Support)
	both.get("/receiving/"+id).is(http.StatusOK, `value="sound" checked`)
	empty := desk.Contents{Expected: order.Units{"2": 1}, Message: returns.Message{Photos: []ticket.Attachment{shoptest.Photo()}}}
	c.Do(c.Hire("wim", gate.Warehouse).Receive(t.Context(), ticket.ID(id), empty))
	both.get("/receiving/"+id).is(http.StatusOK, `value="missing" checked`, "received for this return already")
	if before, after, _ := strings.Cut(both.get("/tickets/"+id).Body.String(), "Added by our own people"); strings.Contains(before, "photo-1") || !strings.Contains(after, "photo-1") {
		t.Error("the photo is not shown as the shop's")
	}
}
