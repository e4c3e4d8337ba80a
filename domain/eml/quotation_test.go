package eml_test

import (
	"strings"
	"testing"
)

const (
	thanks  = "Thanks for your help, Sam."
	request = "The lamp arrived cracked. Please refund it."
)

// ownWords parses a mail from Ana to the shop, and returns the lines in which a Maker looks for a request.
func ownWords(t *testing.T, subject, mediaType, body string) string {
	t.Helper()
	header := ana + "To: Acme Help <help@shop.example>\nSubject: " + subject + "\nContent-Type: " + mediaType + "; charset=utf-8\n\n"
	var own []string
	for line := range strings.Lines(parse(t, header+body).Body) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, ">") {
			own = append(own, line)
		}
	}
	return strings.Join(own, "\n")
}

// headings are the ways in which mail programs introduce a quotation.
var headings = map[string]string{
	"Gmail":             "On Sat, Jun 6, 2026 at 8:10\u202fAM Ana <ana@example.com> wrote:",
	"Gmail, wrapped":    "El sáb, 6 jun 2026 a las 8:10, Ana Example (<\nana@example.com>)\nescribió:",
	"Gmail, no words":   "2026-06-06 8:10 GMT+02:00 Ana <ana@example.com>:",
	"Gmail, Japanese":   "2026年6月6日(土) 8:10 Ana <ana@example.com>:",
	"Gmail, Korean":     "2026년 6월 6일 (토) 오전 8:10, Ana <ana@example.com>님이 작성:",
	"Gmail, Chinese":    "Ana <ana@example.com> 於 2026年6月6日 週六 上午8:10寫道：",
	"Gmail, Russian":    "сб, 6 июн. 2026 г. в 08:10, Ana <ana@example.com>:",
	"Gmail, Turkish":    "Ana <ana@example.com>, 6 Haz 2026 Cmt, 08:10 tarihinde şunu\nyazdı:",
	"Gmail, Polish":     "sob., 6 cze 2026 o 08:10 Ana <ana@example.com> napisał(a):",
	"Gmail, Finnish":    "la 6. kesäk. 2026 klo 8.10 Ana (ana@example.com) kirjoitti:",
	"Gmail, Hebrew":     "\u202bבתאריך שבת, 6 ביוני 2026 ב-8:10 מאת \u202aAna\u202c\u200f <\u202aana@example.com\u202c\u200f>:\u202c",
	"Gmail, Arabic":     "في السبت، ٦ يونيو ٢٠٢٦ في ٨:١٠ ص، كتب Ana <ana@example.com>:",
	"Apple, Swedish":    "6 juni 2026 kl. 08:10 skrev Ana <ana@example.com>:",
	"Thunderbird":       "Am 06.06.26 um 08:10 schrieb Ana:",
	"Thunderbird, name": "W dniu 6.06.2026 o 08:10, Acme Help pisze:",
	"Thunderbird, verb": "Den 2026-06-06 kl. 08:10, skrev Ana Example:",
	"Horde":             "Zitat von Ana <ana@example.com>:",
	"Gnus":              "Ana Example <ana@example.com> writes:",
	"Mutt":              "* Ana <ana@example.com> [2026-06-06 08:10]:",
	"Notes":             "Ana <ana@example.com> wrote on 06/06/2026 08:10:00 AM:",
	"Yandex":            `06.06.2026, 08:10, "Ana" <ana@example.com>:`,
	"Zoho":              "---- On Sat, 06 Jun 2026 08:10:00 +0000 Ana <ana@example.com> wrote ---",
	"with a link":       "Dne 6. 6. 2026 v 8:10 Ana <ana@example.com<mailto:ana@example.com>> napsal(a):",
	"Outlook, French":   "De\u00a0: Ana <ana@example.com>\nEnvoyé le\u00a0:samedi 6 juin 2026 08:10\nÀ\u00a0: help@shop.example\nObjet\u00a0:Order #2001",
	"Outlook, Swedish":  "________________________________\nFrån: Ana <ana@example.com>\nSkickat: den 6 juni 2026 08:10\nTill: Acme\nÄmne: Lamp",
	"Outlook, Japanese": "差出人: Ana <ana@example.com>\n送信日時: 2026年6月6日 8:10\n宛先: Acme\n件名: Lamp",
	"Outlook, old":      "-----Oryginalna wiadomość-----\nOd: Ana [mailto:ana@example.com]\nWysłano: 6 czerwca 2026 08:10\nDo: Acme\nTemat: Lamp",
	"Outlook, names":    "От: Ana\nОтправлено: 6 июня 2026 г. 8:10\nКому: Acme\nТема: Order #2001",
	"GMX":               "Gesendet: Samstag, 06. Juni 2026 um 08:10 Uhr\nVon: \"Ana\" <ana@example.com>\nAn: help@shop.example\nBetreff: Lampe",
	"Samsung":           "-------- Messaggio originale --------\nDa: Ana <ana@example.com>\nData: 06/06/26 08:10 (GMT+01:00)\nA: Acme\nOggetto: Lamp",
	"QQ":                "------------------ 原始邮件 ------------------\n发件人: \"Ana\" <ana@example.com>;\n发送时间: 2026年6月6日(星期六) 上午8:10\n主题: Lamp",
}

func TestARequestIsReadWhereverItIsWrittenAndNeverInAQuotation(t *testing.T) {
	html := strings.NewReplacer("<", "&lt;", ">", "&gt;", "\n", "<br>")
	for name, heading := range headings {
		for layout, c := range map[string]struct{ mediaType, body, want string }{
			"thanks above":         {"text/plain", thanks + "\n\n" + heading + "\n\n" + request, thanks},
			"thanks right above":   {"text/plain", thanks + "\n" + heading + "\n\n" + request, thanks},
			"thanks above marks":   {"text/plain", thanks + "\n\n" + heading + "\n> " + request, thanks},
			"thanks above HTML":    {"text/html", "<p>" + thanks + "</p><div>" + html.Replace(heading) + "</div><p>" + request, thanks},
			"request above":        {"text/plain", request + "\n\n" + heading + "\n\nHow was it?", request},
			"request below marks":  {"text/plain", heading + "\n> How was it?\n\n" + request, request},
			"request among marks":  {"text/plain", "Hi\n" + heading + "\n> How was it?\n" + request + "\n> Bye", "Hi\n" + request},
			"request below":        {"text/plain", heading + "\n\nHow was it?\n\n" + request, "How was it?\n" + request},
			"request within marks": {"text/plain", heading + "\n\n> How was it?\n> " + request, "How was it?\n" + request},
		} {
			if got := ownWords(t, "Re: Order #2001", c.mediaType, c.body); got != c.want {
				t.Errorf("%s, %s: got %q", name, layout, got)
			}
		}
	}
}

func TestACustomersOwnListsAndDatesAreNoQuotation(t *testing.T) {
	for _, own := range []string{
		"I ordered on 1 June 2026 at 10:00 the following:",
		"On 1 June 2026 at 10:00 I ordered these things from Acme Help with my card:",
		"I wrote to help@shop.example on 2026-06-06 at 08:10 about this:",
		"My account is ana@example.com<mailto:ana@example.com>, since 2020:",
		"Order: #2001\nEmail: ana@example.com\nDelivered: 5 June 2026 10:00",
		"Name: Ana\nEmail: ana@example.com\nSubject: Order #2001",
		"------ My order ------",
	} {
		want := "Hello,\n" + own + "\n" + request
		if got := ownWords(t, "Re: Order #2001", "text/plain", want); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAForwardedMailIsReadUnlessTheShopWroteIt(t *testing.T) {
	block := func(author string) string {
		return "Von: <" + author + ">\nDatum: 6. Juni 2026 um 08:10\nAn: <someone@else.example>\n\n" + request +
			"\n\nOn 5 Jun 2026 at 09:00, Acme <help@shop.example> wrote:\nAsk us for any refund."
	}
	marked := func(text string) string { return "> " + strings.ReplaceAll(text, "\n", "\n> ") }
	for name, c := range map[string]struct {
		subject, quotation string
		read               bool
	}{
		"her own":           {"WG: Lamp", "-------- Weitergeleitete Nachricht --------\n" + block("ana@example.com"), true},
		"another's":         {"Fwd: Lamp", block("bo@example.org"), true},
		"with marks":        {"Fwd: Lamp", marked("Anfang der weitergeleiteten Nachricht:\n\n" + block("ana@example.com")), true},
		"a subject of hers": {"Help", "---------- Forwarded message ---------\n" + block("ana@example.com"), true},
		"the shop's":        {"Fwd: Your order", block("orders@mail.shop.example"), false},
	} {
		got := ownWords(t, c.subject, "text/plain", "See below.\n\n"+c.quotation)
		if strings.Contains(got, request) != c.read || strings.Contains(got, "Ask us") || !strings.HasPrefix(got, "See below.") {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestOurOwnNoticeIsNeverTheCustomersWords(t *testing.T) {
	if got := parse(t, ana+"In-Reply-To: <refundry.k.5431@shop.example>\n\n> We will refund it.").Body; got != "> We will refund it." {
		t.Errorf("got %q", got)
	}
}

func TestAMailThatIsForwardedAsAnAttachmentIsRead(t *testing.T) {
	got := parse(t, multipart("\nSee the attached.", "Content-Type: message/rfc822\n\n"+ana+"Subject: Lamp\n\n"+request))
	if !strings.HasSuffix(got.Body, "> Subject: Lamp\n\n"+request) || len(got.Attachments) != 1 {
		t.Errorf("got %q, and %d files", got.Body, len(got.Attachments))
	}
}
