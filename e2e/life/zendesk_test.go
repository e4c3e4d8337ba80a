package life

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/connectors/mail"
	"github.com/refundry/refundry/runtime/connectors/mail/mailtest"
	"github.com/refundry/refundry/runtime/connectors/zendesk"
	"github.com/refundry/refundry/runtime/connectors/zendesk/zendesktest"
)

const brokenLamp = "One of the desk lamps in order #1001 arrived broken. Please refund it."

func TestAZendeskTicketGetsOneNoteAndOneReply(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	account, relay := zendesktest.New(t, s.DB.Clock), mailtest.NewRelay(t, mailtest.Security{})
	s.Set(zendesk.Kind, account.Values)
	s.Set(mail.SMTP, relay.Values)
	s.Work()
	id := account.Open(zendesktest.Ana, brokenLamp, account.File("lamp.png"))
	header, body := account.Webhook("event-1", id)
	account.Next("PUT /api/v2/tickets/1", zendesktest.Lose)
	for range 2 {
		s.Do(s.Hear(shop.Helpdesk, header, body))
	}
	tk := onlyTicket(s, 0)
	tk.Offers("60.00")
	s.Pass(time.Hour)
	if notes := account.Written(id, false); len(notes) != 1 || !strings.Contains(notes[0], "60.00") || !strings.Contains(notes[0], "/tickets/"+string(tk.ID)) {
		t.Fatalf("got notes %q", notes)
	}

	account.Revoke()
	account.Next("PUT /api/v2/tickets/1", zendesktest.Lose)
	tk.Approve()
	s.Pass(time.Hour)
	header, body = account.Webhook("late", id)
	s.Do(s.Hear(shop.Helpdesk, header, body))
	onlyTicket(s, 0).Is(ticket.Done, ticket.Refunded)
	balance(t, tk, 10500, 0)
	if replies := account.Written(id, true); len(replies) != 1 || !strings.Contains(replies[0], "60.00") || len(account.Written(id, false)) != 1 || len(relay.Sent()) > 0 {
		t.Fatalf("got replies %q, notes %q and %d mails", replies, account.Written(id, false), len(relay.Sent()))
	}

	account.Say(id, zendesktest.Comment{Author: zendesktest.Ana, Body: "The other lamp broke too.", Public: true})
	account.Next("GET /api/v2/incremental/tickets/cursor", zendesktest.Answer(http.StatusTooManyRequests))
	s.Pass(2 * time.Minute)
	s.Pass(2 * time.Minute)
	onlyTicket(s, 1).Is(ticket.NeedsPerson, ticket.CustomerReplied)
}

func TestANewZendeskRequesterIsNotSentAnothersNotice(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	account := zendesktest.New(t, s.DB.Clock)
	s.Set(zendesk.Kind, account.Values)
	id := account.Open(zendesktest.Ana, brokenLamp)
	s.Pass(2 * time.Minute)
	account.Change(id, func(t *zendesktest.Ticket) { t.Requester = zendesktest.Bo })
	onlyTicket(s, 0).Approve().Task(gate.SendMessage)
	if replies := account.Written(id, true); len(replies) > 0 {
		t.Errorf("got %q", replies)
	}
}

func TestAZendeskTicketFromBeforeStaysADraftWithNoNote(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	account := zendesktest.New(t, s.DB.Clock)
	id := account.Open(zendesktest.Ana, brokenLamp)
	s.Tick(time.Hour)
	s.Set(zendesk.Kind, account.Values)
	s.Pass(time.Minute)
	onlyTicket(s, 0).Is(ticket.Drafted, ticket.DraftOnly)
	if notes := account.Written(id, false); len(notes) > 0 {
		t.Errorf("got %q", notes)
	}
}
