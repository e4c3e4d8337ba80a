package mail_test

import (
	"encoding/base64"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/jhillyerd/enmime/v2"

	"github.com/refundry/refundry/domain/eml"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/connectors/effect"
	"github.com/refundry/refundry/runtime/connectors/mail"
	"github.com/refundry/refundry/runtime/connectors/mail/mailtest"
)

func notice() effect.Step {
	return effect.Step{
		StepArgs: ticket.StepArgs{Capability: gate.SendMessage, Key: "act_1-2"}, Shop: "Acme", Order: order.Order{Number: "#1001"},
		Personal: ticket.Personal{Recipient: "ana@example.com", Text: "Hola Ana,\n.\n已退款 = 60.00 USD " + strings.Repeat("long ", 300) + "end\n"},
		Ticket:   ticket.Ticket{ID: "T-1", Subject: "Lámpara rota", Thread: "<1@example.com>"},
	}
}

func delivered(t *testing.T, relay *mailtest.Relay, to string) *enmime.Envelope {
	t.Helper()
	sent := relay.Sent()
	if len(sent) != 1 || !slices.Equal(sent[0].To, []string{to}) {
		t.Fatalf("delivered %+v", sent)
	}
	if _, err := (eml.Reader{}).Parse([]byte(sent[0].Raw), now); !errors.Is(err, eml.ErrOurs) {
		t.Errorf("our own mail could come back as a ticket: %v", err)
	}
	message, err := enmime.ReadEnvelope(strings.NewReader(sent[0].Raw))
	if err != nil {
		t.Fatal(err)
	}
	return message
}

func send(t *testing.T, step effect.Step) *enmime.Envelope {
	t.Helper()
	relay := mailtest.NewRelay(t, mailtest.Security{TLS: trusted()})
	if receipt, err := open[effect.Doer](t, mail.SMTP, env(), relay.Values).Do(t.Context(), step); err != nil || receipt.Status != order.Succeeded {
		t.Fatalf("got %+v, %v", receipt, err)
	}
	return delivered(t, relay, "ana@example.com")
}

func TestTheApprovedTextAnswersTheCustomersMail(t *testing.T) {
	got := send(t, notice())
	if text := strings.ReplaceAll(got.Text, "\r\n", "\n"); text != notice().Personal.Text {
		t.Errorf("got %q", text)
	}
	for name, want := range map[string]string{
		"Subject": "Re: Lámpara rota", "From": `"Acme" <help@shop.example>`, "To": "<ana@example.com>", "In-Reply-To": "<1@example.com>",
		"Message-ID": "<refundry.act_1-2.542d31@shop.example>", "References": "<refundry.thread.542d31@shop.example> <1@example.com>",
	} {
		if got.GetHeader(name) != want {
			t.Errorf("%s is %q, want %q", name, got.GetHeader(name), want)
		}
	}
}

func TestATicketThatWasNoMailBeginsAThread(t *testing.T) {
	step := notice()
	step.Ticket.Thread = ""
	if got := send(t, step); got.GetHeader("Subject") != "Acme #1001" || got.GetHeader("In-Reply-To") != "" {
		t.Errorf("got %v", got.Root.Header)
	}
}

func TestACustomersTextAddsNoHeader(t *testing.T) {
	const more = "\r\nBcc: other@example.com"
	subject, thread, recipient := notice(), notice(), notice()
	subject.Ticket.Subject += more + strings.Repeat("x", 1900)
	subject.Shop += more
	thread.Ticket.Thread += more
	for _, step := range []effect.Step{subject, thread} {
		if got := send(t, step); got.GetHeader("Bcc") != "" || !strings.HasPrefix(got.Text, "Hola") {
			t.Errorf("got %v", got.Root.Header)
		}
	}
	relay := mailtest.NewRelay(t, mailtest.Security{})
	doer := open[effect.Doer](t, mail.SMTP, env(), relay.Values)
	for _, recipient.Personal.Recipient = range []string{"ana@example.com" + more, "ana@example.com, other@example.com", "ana", "(erased)"} {
		if receipt, _ := doer.Do(t.Context(), recipient); doer.Does(recipient) || receipt.Status != order.Failed || len(relay.Sent()) > 0 {
			t.Errorf("%q: got %+v", recipient.Personal.Recipient, receipt)
		}
	}
}

func TestOnlyWhatWasCertainlyNotTakenMayBeSentAgain(t *testing.T) {
	for _, c := range []struct {
		at      mailtest.Stage
		code    int
		changed connectors.Values
		want    string
	}{
		{at: mailtest.Sender, code: mailtest.HangUp, want: "again"},
		{at: mailtest.Recipient, code: 451, want: "again"},
		{at: mailtest.Dot, code: 451, want: "again"},
		{changed: connectors.Values{"password": "wrong"}, want: "again"},
		{changed: connectors.Values{"user": "", "password": ""}, want: "again"},
		{at: mailtest.Recipient, code: 550, want: "failed"},
		{at: mailtest.Dot, code: 554, want: "failed"},
		{at: mailtest.Dot, code: mailtest.HangUp, want: "unknown"},
	} {
		relay := mailtest.NewRelay(t, mailtest.Security{})
		relay.Fail(c.at, c.code)
		maps.Copy(relay.Values, c.changed)
		receipt, err := open[effect.Doer](t, mail.SMTP, env(), relay.Values).Do(t.Context(), notice())
		got, words := string(receipt.Status), receipt.Problem.String()
		if err != nil {
			if got, words = "unknown", err.Error(); errors.Is(err, effect.ErrNotSent) {
				got = "again"
			}
		}
		if got != c.want || len(relay.Sent()) > 0 != (got == "unknown") || words == "" || strings.Contains(words, "ana@") {
			t.Errorf("%+v: got %s (%s), and %d delivered", c, got, words, len(relay.Sent()))
		}
	}
}

func TestALetterReachesTheShopsOwnPeople(t *testing.T) {
	relay := mailtest.NewRelay(t, mailtest.Security{})
	letter := shop.Letter{To: "finance@shop.example", Subject: "3 refunds wait", Text: "60.00 USD"}
	if err := open[effect.Mailer](t, mail.SMTP, env(), relay.Values).Mail(t.Context(), letter); err != nil {
		t.Fatal(err)
	}
	if got := delivered(t, relay, letter.To); got.GetHeader("Subject") != letter.Subject || strings.TrimSpace(got.Text) != letter.Text {
		t.Errorf("got %v and %q", got.Root.Header, got.Text)
	}
}

func TestANoticesBounceIsATicketAndALettersIsNot(t *testing.T) {
	relay := mailtest.NewRelay(t, mailtest.Security{})
	_, err := open[effect.Doer](t, mail.SMTP, env(), relay.Values).Do(t.Context(), notice())
	letter := shop.Letter{To: "finance@shop.example", Text: "Set your password here"}
	if err = errors.Join(err, open[effect.Mailer](t, mail.SMTP, env(), relay.Values).Mail(t.Context(), letter)); err != nil {
		t.Fatal(err)
	}
	for i, want := range []error{nil, eml.ErrOurs} {
		sent := relay.Sent()[i].Raw
		for _, enclosed := range []string{
			"\r\n" + sent, "Content-Type: message/rfc822\r\n\r\n" + sent,
			"Content-Type: message/global\r\nContent-Transfer-Encoding: base64\r\n\r\n" + base64.StdEncoding.EncodeToString([]byte(sent)),
		} {
			bounce := "From: mailer-daemon@shop.example\r\nContent-Type: multipart/report; boundary=b\r\n\r\n--b\r\n" + enclosed + "\r\n--b--\r\n"
			if got, err := (eml.Reader{}).Parse([]byte(bounce), now); !errors.Is(err, want) || err == nil && !got.Automatic {
				t.Errorf("%.40q: got %v, want %v", enclosed, err, want)
			}
		}
	}
}
