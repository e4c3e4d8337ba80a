package zendesk_test

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/connectors/effect"
	zd "github.com/refundry/refundry/runtime/connectors/zendesk/zendesktest"
)

const put = "PUT /api/v2/tickets/1"

var reply = effect.Step{
	StepArgs: ticket.StepArgs{Capability: gate.SendMessage, Key: "act_1-2"},
	Personal: ticket.Personal{Recipient: "ana@example.com", Text: "Hello Ana,\n\nWe refunded 60.00 USD."},
	Ticket:   ticket.Ticket{Thread: "1", Origin: "zendesk:1"},
}

func withTicket(t *testing.T) *desk {
	d := newDesk(t)
	d.Open(zd.Ana, "It broke.")
	d.pass(time.Minute)
	return d
}

// replies does the step, and checks its outcome and how many replies the customer then has.
func (d *desk) replies(outcome string, count int) {
	d.t.Helper()
	receipt, err := d.Do(d.t.Context(), reply)
	got := string(receipt.Status)
	if errors.Is(err, effect.ErrNotSent) {
		got = "not sent"
	} else if err != nil {
		got = "unknown"
	}
	if written := d.Written(1, true); got != outcome || !slices.Equal(written, slices.Repeat([]string{"Hello Ana,<br><br>We refunded 60.00 USD."}, count)) {
		d.t.Fatalf("got %s (%s%v) and %q, want %s and %d", got, receipt.Problem, err, written, outcome, count)
	}
}

func TestAReplyIsPostedOnceWhateverBecomesOfItsAnswer(t *testing.T) {
	d := withTicket(t)
	d.Next(put, zd.Answer(http.StatusTooManyRequests))
	d.replies("not sent", 0)
	d.Next("GET /api/v2/tickets/1/comments", zd.Answer(http.StatusBadGateway))
	d.replies("not sent", 0)
	d.Next(put, zd.Answer(http.StatusInternalServerError))
	d.replies("unknown", 0)
	if _, found, err := d.Find(t.Context(), reply); found || err != nil {
		t.Fatalf("found %v, %v", found, err)
	}
	d.Revoke()
	d.Next(put, zd.Lose)
	d.replies("unknown", 1)
	d.Change(1, set("closed"))
	if receipt, found, err := d.Find(t.Context(), reply); !found || err != nil || receipt.Status != order.Succeeded {
		t.Fatalf("got %+v, %v, %v", receipt, found, err)
	}
	d.replies("succeeded", 1)
}

func TestAnAttemptThatIsOvertakenPostsNothing(t *testing.T) {
	d := withTicket(t)
	d.Next(put, func(w http.ResponseWriter, serve func(http.ResponseWriter)) {
		if _, err := d.Do(t.Context(), reply); err != nil {
			t.Error(err)
		}
		serve(w)
	})
	d.replies("succeeded", 1)
}

func TestAReplyGoesOnlyToItsApprovedRecipient(t *testing.T) {
	d := withTicket(t)
	d.Next(put, func(w http.ResponseWriter, serve func(http.ResponseWriter)) {
		d.Change(1, func(t *zd.Ticket) { t.Requester = zd.Bo })
		serve(w)
	})
	d.replies("failed", 0)
}

func TestAClosedOrDeletedTicketLeavesTheReplyToAPerson(t *testing.T) {
	for _, status := range []string{"closed", "deleted"} {
		d := withTicket(t)
		d.Change(1, set(status))
		d.replies("failed", 0)
		if err := d.Announce(t.Context(), effect.Event{ID: "e1", Ticket: reply.Ticket, Draft: "Hello"}); err != nil {
			t.Errorf("a note would be tried for ever: %v", err)
		}
	}
}

func TestADraftIsOnePrivateNoteOfPlainText(t *testing.T) {
	d := withTicket(t)
	event := effect.Event{ID: "e1", Ticket: reply.Ticket, Draft: "Hello <img src=x> {{ticket.assignee.email}},", Link: "https://desk.example/tickets/ZD-127-1"}
	d.Next(put, zd.Lose)
	if d.Announce(t.Context(), event) == nil {
		t.Error("a lost answer passed")
	}
	elsewhere := reply
	elsewhere.Ticket.Origin = "zendesk:2"
	for _, e := range []effect.Event{event, event, {ID: "e2", Ticket: reply.Ticket}, {ID: "e3", Ticket: elsewhere.Ticket, Draft: "Hello"}} {
		if err := d.Announce(t.Context(), e); err != nil {
			t.Fatal(err)
		}
	}
	notes := d.Written(1, false)
	if len(notes) != 1 || len(d.Written(1, true)) > 0 || !strings.Contains(notes[0], `href="`+event.Link) ||
		!strings.Contains(strings.ReplaceAll(notes[0], "\u200b", ""), "Hello &lt;img src=x&gt; {{ticket.assignee.email}},") {
		t.Errorf("got %q", notes)
	}
	if !d.Does(reply) || d.Does(elsewhere) {
		t.Error("a reply is not for exactly this account's tickets")
	}
	d.brings("It broke.")
}
