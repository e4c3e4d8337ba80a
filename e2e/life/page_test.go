package life

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/auto"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/postal"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/returns"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/connectors/mail"
	"github.com/refundry/refundry/runtime/connectors/mail/mailtest"
	"github.com/refundry/refundry/runtime/settings"
	"github.com/refundry/refundry/runtime/workflow/customer"
)

// pageShop has an open returns page, outgoing mail, and a standing rule for damage and changes of mind.
type pageShop struct {
	autoShop
	relay   *mailtest.Relay
	visitor customer.Customer
}

func newPageShop(t *testing.T) pageShop { return pageShopUnder(t, shoptest.Policy) }

func pageShopUnder(t *testing.T, clauses string) pageShop {
	t.Parallel()
	base := shoptest.NewUnder(t, clauses)
	base.Import(shoptest.Lamps(shoptest.Delivered))
	s := pageShop{autoShop: autoShop{base, base.Connect()}, relay: mailtest.NewRelay(t, mailtest.Security{})}
	s.visitor = customer.Customer{DB: s.DB, Tenant: s.ID, From: "192.0.2.1", Language: notice.English}
	s.Set(mail.SMTP, s.relay.Values)
	depot := postal.Address{Name: "Acme Returns", Street: "1 Mill St", City: "Reno", Region: "NV", Postcode: "89501", Country: "US"}
	s.Must(s.Admin.SaveDepot(t.Context(), "", depot))
	s.Must(s.Admin.SetMode(t.Context(), gate.Auto))
	_, err := s.Admin.SetReturnsPage(t.Context(), true)
	s.Must(err)
	s.runGate()
	terms := ruleTerms(1000_00)
	terms.Clauses = append(terms.Clauses, "changed-mind")
	s.Must(s.sign(terms))
	return s
}

func (s pageShop) links() returns.Links {
	return fromShop(s.autoShop, func(tx *db.Tx) (returns.Links, error) { return tx.Returns.Links() })
}

// found is what the first screen gives to someone who knows an order's id and address.
func (s pageShop) found(id order.ID, email string) returns.Token {
	pass := returns.Pass{Proof: returns.Typed, Order: id, Expires: s.DB.Clock().Add(returns.VisitLife)}
	return s.links().Give(pass, email)
}

func choosing(line order.LineID, units int, reason policy.Reason) returns.Choice {
	return returns.Choice{Items: []quote.Item{{Line: line, Quantity: units, Reason: reason, Wish: quote.Wish{Remedy: policy.Refund}}}}
}

// reviewed is a choice whose review the customer has read.
func (s pageShop) reviewed(pass returns.Token, choice returns.Choice) customer.Submission {
	s.Helper()
	basket, err := s.visitor.Basket(s.Context(), pass)
	s.Must(err)
	review, err := basket.Review(choice, notice.English)
	s.Must(err)
	return customer.Submission{Choice: choice, Seen: review.Seen()}
}

// visit is a request that was sent from the page.
type visit struct {
	*shoptest.Ticket
	s pageShop
	// pass is the one in the sender's browser.
	pass returns.Token
}

func (s pageShop) send(pass returns.Token, sent customer.Submission) visit {
	s.Helper()
	pass, err := s.visitor.Submit(s.Context(), pass, sent)
	s.Do(err)
	status, err := s.visitor.Status(s.Context(), pass)
	s.Must(err)
	return visit{s.Ticket(status.Ticket.ID), s, pass}
}

// anaAsks sends a choice from ord_1.
func (s pageShop) anaAsks(choice returns.Choice) visit {
	s.Helper()
	pass := s.found("ord_1", "ana@example.com")
	return s.send(pass, s.reviewed(pass, choice))
}

var mailedPass = regexp.MustCompile(`rfd_c_[\w-]+`)

// lastLink is the pass in the latest letter that has one.
func (s pageShop) lastLink() (pass returns.Token) {
	s.Helper()
	for _, sent := range s.relay.Sent() {
		if found := mailedPass.FindString(sent.Text()); found != "" {
			pass = returns.Token(found)
		}
	}
	if pass == "" {
		s.Fatal("no link was mailed")
	}
	return pass
}

// confirmed follows the mailed link, and presses its button.
func (v visit) confirmed() visit {
	v.s.Helper()
	v.pass = v.s.lastLink()
	v.s.Do(v.s.visitor.Confirm(v.s.Context(), v.pass))
	return v
}

func (v visit) stands(want returns.Standing) returns.Status {
	v.s.Helper()
	status, err := v.s.visitor.Status(v.s.Context(), v.pass)
	v.s.Must(err)
	if got := returns.StandingOf(status.Record); got != want {
		v.s.Fatalf("the page says %s, want %s: the ticket is %s (%s: %s)", got, want, status.Status, status.Why, status.Detail)
	}
	return status
}

func TestARequestFromThePageCountsAsTheCustomersOnlyOnceTheyFollowTheMailedLink(t *testing.T) {
	s := newPageShop(t)
	v := s.anaAsks(choosing("1", 1, policy.Damaged))
	s.waits(v.Ticket, auto.Flagged)
	if flags := v.Offers("60.00").Flags; len(flags) != 1 || flags[0] != ticket.Unverified {
		t.Errorf("it is flagged %v", flags)
	}
	s.Refused(s.visitor.Confirm(t.Context(), v.pass), fault.Forbidden, "open the link")
	handed := s.links().Give(returns.Pass{Proof: returns.Handed, Ticket: v.ID, Expires: s.DB.Clock().Add(time.Hour)}, "ana@example.com")
	s.Refused(s.visitor.Confirm(t.Context(), handed), fault.Forbidden, "open the link")
	s.ledger.Expect(t)

	s.ledger.Answer("pending")
	v.confirmed().stands(returns.Approved)
	s.ledger.Answer("succeeded")
	s.Pass(time.Hour)
	v.stands(returns.Refunded)
	s.ran(v.Ticket)
	s.ledger.Expect(t, "60.00")
}

func TestThePageNeverSaysRefundedOfARefundThatFailed(t *testing.T) {
	s := newPageShop(t)
	s.ledger.Answer("failed")
	s.anaAsks(choosing("1", 1, policy.Damaged)).confirmed().stands(returns.Owed)
}

func TestInAShopWithNoMailThePageGivesTheInstructionsAndFinanceIsWarned(t *testing.T) {
	s := newPageShop(t)
	s.Must(s.Admin.RemoveConnector(t.Context(), shop.Mail))
	v := s.anaAsks(choosing("2", 1, policy.ChangedMind))
	v.Is(ticket.Waiting, ticket.ForReturn)
	if status := v.stands(returns.SendBack); status.AwaitsMail() || fmt.Sprint(status.ToSend()) != "[1 × Wool Scarf]" {
		t.Errorf("the page asks for %v, or for a link that cannot come", status.ToSend())
	}
	s.receives(v, order.Units{"2": 1}, nil)
	v.Offers("34.00")
	s.waits(v.Ticket, auto.Flagged)
}

func TestAnAmountThatChangesAfterTheReviewSendsNothing(t *testing.T) {
	s := newPageShop(t)
	pass := s.found("ord_1", "ana@example.com")
	sent := s.reviewed(pass, choosing("2", 1, policy.Damaged))
	s.Import(shoptest.Lamps(shoptest.Delivered, `"updated_at": "2026-03-08T09:00:00Z",
		"lines": [{"id": "1", "title": "Desk Lamp", "quantity": 2, "unit_price": "65.00"}, {"id": "2", "title": "Wool Scarf", "quantity": 1, "unit_price": "30.00"}]`))
	_, err := s.visitor.Submit(t.Context(), pass, sent)
	s.Refused(err, fault.Conflict, "has just changed")
	s.send(pass, s.reviewed(pass, sent.Choice)).Offers("30.00")
}

func TestRequestsThatAreSentAtOnceTakeEachUnitOnce(t *testing.T) {
	s := newPageShop(t)
	pass := s.found("ord_1", "ana@example.com")
	sent := s.reviewed(pass, choosing("2", 1, policy.Damaged))
	var taps sync.WaitGroup
	for range 6 {
		taps.Go(func() { _, _ = s.visitor.Submit(t.Context(), pass, sent) })
	}
	taps.Wait()
	basket, err := s.visitor.Basket(t.Context(), pass)
	if s.Must(err); len(basket.Requests) != 1 || basket.Open()["2"] != 0 || basket.Open()["1"] != 2 {
		t.Errorf("%d requests were made, and %v is open", len(basket.Requests), basket.Open())
	}
}

func TestSomeoneWhoOnlyKnowsTheNumberCannotEndTheCustomersOwnRequest(t *testing.T) {
	s := newPageShop(t)
	typed := s.anaAsks(choosing("2", 1, policy.ChangedMind))
	own := typed.confirmed()
	s.Refused(s.visitor.GiveUp(t.Context(), typed.pass), fault.Forbidden, "open the link")
	s.Do(s.visitor.GiveUp(t.Context(), own.pass))
	own.Is(ticket.Done, ticket.Withdrawn)

	// Its goods can be asked for again.
	s.anaAsks(choosing("2", 1, policy.ChangedMind)).stands(returns.SendBack)
}

func TestAReplyOnThePageHoldsThePaymentUntilItIsRead(t *testing.T) {
	s := newPageShop(t)
	v := s.anaAsks(choosing("2", 1, policy.ChangedMind)).confirmed()
	s.Do(s.visitor.Reply(t.Context(), v.pass, returns.Message{Text: "Credit, please.", Photos: []ticket.Attachment{shoptest.Photo()}}))
	s.receives(v, order.Units{"2": 1}, nil)
	if s.ledger.Expect(t); !v.Load().Handling.Unread {
		t.Error("the reply is not marked as unread")
	}
	s.Refused(s.visitor.Reply(t.Context(), v.pass, returns.Message{}), fault.Invalid, "Write a message")
}

func TestAnUnclearMailIsSettledByTheCustomersOwnChoiceOnTheSameTicket(t *testing.T) {
	unclear := ticket.Ticket{ID: "T-1", Body: "I want to return one of the things from order #1001."}
	for name, ask := range map[string]func(pageShop) *shoptest.Ticket{
		"support sends it": func(s pageShop) *shoptest.Ticket {
			tk := s.Submit(unclear)
			tk.Is(ticket.NeedsPerson, ticket.Unclear)
			s.Do(s.Support.SendGuess(s.Context(), tk.Ref))
			return tk
		},
		"a lead approved it in advance": func(s pageShop) *shoptest.Ticket {
			builtIn := notice.Templates{}.Find(notice.Guess, notice.English)
			s.Must(settings.Settings(s.Lead).SaveTemplate(s.Context(), notice.Guess, notice.English, builtIn.Text, true))
			return s.Submit(unclear)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newPageShop(t)
			tk := ask(s)
			tk.Is(ticket.Waiting, ticket.ForAnswer)
			link := s.lastLink()
			sent := s.reviewed(link, choosing("2", 1, policy.Damaged))
			if v := s.send(link, sent); v.ID != tk.ID {
				t.Fatalf("the answer made the ticket %s", v.ID)
			}
			s.ran(tk)
			s.ledger.Expect(t, "40.00")
			_, err := s.visitor.Submit(t.Context(), link, sent)
			s.Refused(err, fault.Conflict, "moved on")
		})
	}
}

func TestNoGuessGoesToSomeoneWhoIsNotTheOrdersCustomer(t *testing.T) {
	s := newPageShop(t)
	tk := s.Submit(ticket.Ticket{ID: "T-1", From: "bo@example.com", Body: "About order #1001. I would like a refund."})
	s.Do(s.Support.Link(t.Context(), tk.Ref, "ord_1", "A friend", false))
	s.Refused(s.Support.SendGuess(t.Context(), tk.Ref), fault.Conflict, "an order of their own")
}

func TestTheCustomersLinkIsStoredNowhereAndMaskedWhenTheyQuoteIt(t *testing.T) {
	s := newPageShop(t)
	v := s.anaAsks(choosing("2", 1, policy.ChangedMind)).confirmed()
	s.Submit(ticket.Ticket{ID: "R-1", InReplyTo: v.ID, Body: "Is this it? " + string(v.pass)})
	stored := fromShop(s.autoShop, func(tx *db.Tx) ([]string, error) {
		return db.Column[string](tx, `
			SELECT t::text FROM tickets t UNION ALL SELECT m::text FROM messages m UNION ALL SELECT a::text FROM actions a`)
	})
	if all := strings.Join(stored, "\n"); !strings.Contains(all, "Is this it?") || mailedPass.MatchString(all) {
		t.Error("staff can read a link that proves who the customer is")
	}
}

func TestClosingThePageKeepsARequestsLinkAndEndsTheOrders(t *testing.T) {
	s := newPageShop(t)
	pass := s.found("ord_1", "ana@example.com")
	v := s.anaAsks(choosing("2", 1, policy.ChangedMind)).confirmed()
	_, err := s.Admin.SetReturnsPage(t.Context(), false)
	s.Must(err)
	if _, err := s.visitor.Basket(t.Context(), pass); fault.CodeOf(err) != fault.NotFound {
		t.Errorf("the order still opens: %v", err)
	}
	v.stands(returns.SendBack)
}

func TestOpeningThePageNeedsASecondPersonAndAModeThatSends(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	visitor := customer.Customer{DB: s.DB, Tenant: s.ID}
	s.Must(s.Admin.SetMode(t.Context(), gate.DraftOnly))
	_, err := s.Admin.SetReturnsPage(t.Context(), true)
	s.Refused(err, fault.Conflict, "can only preview")

	preview, err := s.Admin.PreviewPass(t.Context())
	s.Must(err)
	pass, err := visitor.Find(t.Context(), "1001", "ana@example.com", preview)
	s.Must(err)
	_, err = visitor.Basket(t.Context(), pass)
	s.Must(err)
	_, err = visitor.Submit(t.Context(), pass, customer.Submission{Choice: choosing("2", 1, policy.Damaged)})
	s.Refused(err, fault.Forbidden, "only a preview")

	s.Must(s.Admin.SetMode(t.Context(), gate.Approval))
	s.Join()
	_, err = s.Admin.SetReturnsPage(t.Context(), true)
	s.Must(err)
	if _, err := visitor.Admit(t.Context(), ""); fault.CodeOf(err) != fault.NotFound {
		t.Fatalf("one admin opened it: %v", err)
	}
	s.Must(s.Confirm(s.Finance.By))
	_, err = visitor.Admit(t.Context(), "")
	s.Must(err)
}

func TestAnOrderWhoseCancellationIsApprovedCannotBeCancelledAgain(t *testing.T) {
	s := newPageShop(t)
	s.Import(shoptest.Lamps(`"id": "ord_2", "number": "#1002"`))
	pass := s.found("ord_2", "ana@example.com")
	s.send(pass, s.reviewed(pass, returns.Choice{Everything: true})).Approve().Task(gate.CancelLines)
	basket, err := s.visitor.Basket(t.Context(), pass)
	if s.Must(err); basket.Cancellable() || len(basket.Open()) > 0 {
		t.Errorf("%v can be asked for again", basket.Open())
	}
}

func TestAQuestionFromThePageIsNotShownAsAClaim(t *testing.T) {
	s := newPageShop(t)
	pass, err := s.visitor.Write(t.Context(), s.found("ord_1", "ana@example.com"), returns.Message{Text: "Which bulb fits the lamp?"})
	s.Do(err)
	if (visit{s: s, pass: pass}).stands(returns.Written).MayGiveUp() {
		t.Error("it can be dropped")
	}
}

func TestInstructionsStayOnThePageWhileTheirLabelAwaitsApproval(t *testing.T) {
	s := newPageShop(t)
	tk := s.Request("T-1", policy.ChangedMind, lamp).Approve()
	v := visit{tk, s, s.lastLink()}
	s.Do(s.Support.AttachLabel(t.Context(), tk.Ref, []ticket.Attachment{{Name: "label.pdf", Content: []byte("%PDF-1.4")}}, ""))
	tk.Pending()
	v.stands(returns.SendBack)
}
