package eml_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/eml"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/ticket"
)

const ana = "From: Ana Example <Ana@Example.com>\nDate: Sun, 8 Mar 2026 09:00:00 +0100\n"

func parse(t *testing.T, raw string) ticket.Ticket {
	t.Helper()
	got, err := eml.Reader{}.Parse([]byte(strings.ReplaceAll(raw, "\n", "\r\n")), time.Time{})
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func multipart(parts ...string) string {
	return ana + "Content-Type: multipart/mixed; boundary=b\n\n--b\n" + strings.Join(parts, "\n--b\n") + "\n--b--\n"
}

func file(name, content string) string {
	return "Content-Type: image/png; name=" + name + "\nContent-Disposition: inline\nContent-Transfer-Encoding: base64\n\n" + base64.StdEncoding.EncodeToString([]byte(content))
}

func TestTextIsReadInEveryEncoding(t *testing.T) {
	for name, c := range map[string]struct{ raw, subject, body string }{
		"Latin-1":        {ana + "Subject: =?iso-8859-1?q?L=E1mpara?=\nContent-Type: text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\nLleg=F3 ro=\nta.", "Lámpara", "Llegó rota."},
		"GBK":            {ana + "Subject: =?gb2312?B?zcu/7g==?=\nContent-Type: text/plain; charset=gb2312\nContent-Transfer-Encoding: base64\n\nzcu/7g==", "退款", "退款"},
		"HTML":           {ana + "Content-Type: text/html; charset=utf-8\n\n<style>p{}</style><p>Lamp &amp; scarf</p><blockquote>We refund</blockquote>", "", "Lamp & scarf\n\n>\n> We refund"},
		"around a photo": {multipart("\nIt broke:", file("a.png", "x"), "\nRefund it."), "", "It broke:\nRefund it."},
		"saved by mbox":  {"\ufeffFrom ana@example.com Sun Mar  8 09:00:00 2026\n" + ana + "\nHello", "", "Hello"},
		"no charset":     {ana + "\n台灯坏了, llegó rota.", "", "台灯坏了, llegó rota."},
		"broken MIME":    {ana + "Content-Type: multipart/mixed\n\nHello", "", "Hello"},
		"a card number":  {ana + "\n4242 4242 4242 4242", "", ticket.Text("4242 4242 4242 4242")},
	} {
		if got := parse(t, c.raw); got.From != "ana@example.com" || got.Subject != c.subject || got.Body != c.body {
			t.Errorf("%s: got %q, %q, %q", name, got.From, got.Subject, got.Body)
		}
	}
}

func TestHistoryIsMarkedAndTheCustomersWordsAreNot(t *testing.T) {
	for text, want := range map[string]string{
		"No.\n\nFrom: Shop\nSent: Monday\n\nRefund?":                               "No.\n\n> From: Shop\n> Sent: Monday\n>\n> Refund?",
		"No.\n-----Original Message-----\nRefund?":                                 "No.\n> -----Original Message-----\n> Refund?",
		"On 2 Mar, 10:00, Shop <\nhelp@shop.example> wrote:\n> Which?\nThe lamp.":  "> On 2 Mar, 10:00, Shop <\n> help@shop.example> wrote:\n> Which?\nThe lamp.",
		"On Monday it broke.\nOn 2 Mar, 10:00, Shop wrote:\nRefund?":               "On Monday it broke.\n> On 2 Mar, 10:00, Shop wrote:\n> Refund?",
		"不要了。\n在 2026-03-02 10:00:00，商店 写道：\n退款":                                   "不要了。\n> 在 2026-03-02 10:00:00，商店 写道：\n> 退款",
		"On Monday your colleague wrote:\nwait. I have waited, so refund the lamp": "On Monday your colleague wrote:\nwait. I have waited, so refund the lamp",
		"Refund it.\nSent from my iPhone":                                          "Refund it.\n--\nSent from my iPhone",
	} {
		if got := parse(t, ana+"Content-Type: text/plain; charset=utf-8\n\n"+text).Body; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := parse(t, ana+"\n"+strings.Repeat("> Earlier mail\n", 20_000)+"The lamp.").Body; len(got) > 9000 || !strings.HasSuffix(got, "> […]\nThe lamp.") {
		t.Errorf("a long history left %d bytes", len(got))
	}
}

func TestTheSendersDateIsTheLastResort(t *testing.T) {
	raw := "Received: by mx.shop.example; Mon, 9 Mar 2026 12:00:00 +0000 (UTC)\nReceived: by forged; Mon, 2 Mar 2026 12:00:00 +0000\n" + ana + "\nHi"
	mailbox, err := eml.Reader{}.Parse([]byte(raw), time.Date(2026, 3, 10, 0, 0, 0, 0, time.UTC))
	if days := []int{mailbox.ReceivedAt.Day(), parse(t, raw).ReceivedAt.Day(), parse(t, ana+"\nHi").ReceivedAt.Day()}; err != nil || !slices.Equal(days, []int{10, 9, 8}) {
		t.Errorf("got %v, %v", days, err)
	}
}

func TestIdsAreStableAndTheSendersOwn(t *testing.T) {
	first := parse(t, ana+"Message-ID: <1@example.com>\n\nHi")
	if again := parse(t, "Received: x\n"+ana+"Message-Id:\n <1@example.com>\n\nHi"); again.ID != first.ID || first.Thread != "<1@example.com>" {
		t.Errorf("got %s and %s in %s", first.ID, again.ID, first.Thread)
	}
	if other := parse(t, strings.ReplaceAll(ana, "Ana@", "bo@")+"Message-ID: <1@example.com>\n\nHi"); other.ID == first.ID {
		t.Error("another sender took the id")
	}
	unix, _ := eml.Reader{}.Parse([]byte(ana+"\nHi\n"), time.Time{})
	if id := parse(t, ana+"\nHi").ID; id != unix.ID || id == parse(t, ana+"\nHo").ID {
		t.Error("without a Message-ID, the id does not follow the content")
	}
}

func TestAReplyNamesItsTicket(t *testing.T) {
	first := parse(t, ana+"Message-ID: <1@example.com>\n\nHi")
	notice := eml.MessageID("act_1-2", "T 1/é", "shop.example")
	for headers, want := range map[string]ticket.ID{
		"In-Reply-To: <1@example.com>":                                       first.ID,
		"References: <1@example.com> <staff@shop.example>":                   first.ID,
		"References: <1@example.com>\nIn-Reply-To: " + notice:                "T 1/é",
		"References: " + notice + "\nIn-Reply-To: <rewritten@relay.example>": "T 1/é",
		"X-None: 1": "",
	} {
		if got := parse(t, ana+headers+"\n\nHi"); got.InReplyTo != want {
			t.Errorf("%s: got %q", headers, got.InReplyTo)
		}
	}
	if got := parse(t, ana+"References: <confirmation@shop.example> <1@example.com>\n\nHi"); !slices.Contains(got.Earlier, first.ID) {
		t.Errorf("a thread that the shop began: got %v", got.Earlier)
	}
}

func TestMachinesAreKnown(t *testing.T) {
	for header, want := range map[string]bool{
		"Auto-Submitted: auto-replied": true, "Return-Path: <>": true, "Content-Type: multipart/report; boundary=b": true,
		"Auto-Submitted: no": false, "Precedence: list": false,
	} {
		if got := parse(t, ana+header+"\n\nHi"); got.Automatic != want {
			t.Errorf("%s: got %v", header, got.Automatic)
		}
	}
}

func TestWhatDoesNotFitIsNotedAndTheTicketKept(t *testing.T) {
	parts := []string{"\nIt broke.", file("video.png", strings.Repeat("x", ticket.MaxAttachment+1))}
	for i := range 25 {
		parts = append(parts, file(fmt.Sprint(i, ".png"), fmt.Sprint(i)))
	}
	got := parse(t, multipart(parts...))
	note := got.Attachments[len(got.Attachments)-1]
	if text := string(note.Content); got.Body != "It broke." || len(got.Attachments) != 20 || string(got.Attachments[3].Content) != "3" ||
		note.Name != ticket.LeftOut || !strings.Contains(text, "video.png: larger than 10 MiB") || !strings.Contains(text, "\n19.png") {
		t.Errorf("got %q, %d files, and %q", got.Body, len(got.Attachments), text)
	}
	if broken := parse(t, ana+"Content-Type: multipart/mixed; boundary=b\n\nHi\n--b--\n"); len(broken.Attachments) != 1 {
		t.Errorf("a message with no readable part does not say so: %+v", broken)
	}
	if long := parse(t, ana+"Content-Type: text/plain; charset=utf-8\n\n"+strings.Repeat("退款\n", 40_000)); len(long.Body) < ticket.MaxBody-3 || len(long.Attachments) != 1 {
		t.Errorf("a long text left %d bytes and %d files", len(long.Body), len(long.Attachments))
	}
}

func TestWhatIsNoTicketIsRefused(t *testing.T) {
	for _, raw := range []string{"", "id,from\n1,a@example.com", "Subject: Hi\n\nHi", "From: a@example.com\n\nNo time"} {
		if _, err := (eml.Reader{}).Parse([]byte(raw), time.Time{}); fault.CodeOf(err) != fault.Invalid {
			t.Errorf("%q: got %v", raw, err)
		}
	}
	if _, err := (eml.Reader{}).Parse([]byte(ana+eml.SentHeader+": yes\n\nHi"), time.Time{}); !errors.Is(err, eml.ErrOurs) {
		t.Errorf("our own mail: got %v", err)
	}
}

func FuzzATicketThatIsReadCanBeStored(f *testing.F) {
	f.Add(multipart("\nHi", file("a.png", "x")))
	f.Add(ana + "References: <refundry.k.00@x>\nContent-Type: text/html\n\n<p>\xff")
	f.Fuzz(func(t *testing.T, raw string) {
		got, err := eml.Reader{}.Parse([]byte(raw), time.Time{})
		if err != nil {
			return
		}
		if _, err := got.Checked(); err != nil || strings.ContainsRune(fmt.Sprint(got.From, got.Body, got.Thread, got.InReplyTo, got.Earlier), 0) {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}

func TestHTMLIsPassedOverOnlyForItsOwnPlainText(t *testing.T) {
	const html, footer = "Content-Type: text/html\n\n<p>Refund the lamp</p>", "Content-Type: text/plain\n\nSent to the list"
	either := func(plain string) string {
		return "Content-Type: multipart/alternative; boundary=c\n\n--c\nContent-Type: text/plain\n\n" + plain + "\n--c\n" + html + "\n--c--"
	}
	for _, raw := range []string{multipart(html, footer), multipart(either("Refund the lamp"), footer), multipart(either(""), footer)} {
		if got := parse(t, raw).Body; got != "Refund the lamp\nSent to the list" {
			t.Errorf("%s\ngives %q", raw, got)
		}
	}
}
