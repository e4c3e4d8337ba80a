// Package eml reads one raw mail message as a ticket. It is pure, and imports only the other pure packages.
package eml

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/jhillyerd/enmime/v2"
	"github.com/jhillyerd/enmime/v2/mediatype"

	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
)

// MaxSize is how much of a message is read. A longer one is still a ticket, with a note that its end is missing.
const MaxSize = 50 << 20

// SentHeader is on all mail that the desk sends.
const SentHeader = "X-Refundry-Sent"

// LetterHeader is also on mail to the shop's own people.
// That mail may hold a password link, which support must not read in a bounce.
const LetterHeader = "X-Refundry-Letter"

// ErrOurs refuses mail that the desk itself sent, and mail that encloses a letter.
var ErrOurs = refusal.Invalid(words.Of("imports.own_mail", nil))

// A declared charset is believed: detection misreads short texts.
var parser = enmime.NewParser(
	enmime.DisableTextConversion(true),
	enmime.DisableCharacterDetection(true),
	enmime.MaxMIMEParts(1000),
	enmime.SetCustomParseMediaType(mediaType),
)

// mediaType drops the charset us-ascii, as if none were given. It is usually decoded as Windows-1252, which damages
// text that is really UTF-8.
func mediaType(value string) (string, map[string]string, []string, error) {
	name, params, invalid, err := mediatype.Parse(value)
	if strings.EqualFold(params["charset"], "us-ascii") {
		delete(params, "charset")
	}
	return name, params, invalid, err
}

// preamble is what some programs save above the header: a byte order mark, empty lines, an mbox separator.
var preamble = regexp.MustCompile(`^\x{feff}?\s*(From [^:\s].*\n)?`)

// Reader holds a shop's settings for incoming mail. Without a Checker, every sender is unverified.
type Reader struct {
	Checker AuthServer
	Relays  Relays
}

// Parse returns a checked ticket, or a fault.Invalid. received is when the mailbox got the message.
// If that is zero it is taken from the topmost Received header, and only failing that from the sender's own Date.
func (r Reader) Parse(raw []byte, received time.Time) (ticket.Ticket, error) {
	cut := len(raw) > MaxSize
	raw = raw[len(preamble.Find(raw)):min(len(raw), MaxSize)]
	header, body, err := open(raw, cut)
	if err != nil {
		return ticket.Ticket{}, refusal.Invalid(words.Of("imports.not_mail", nil))
	}
	if header.Get(SentHeader) != "" || body.enclosesLetter() {
		return ticket.Ticket{}, ErrOurs
	}
	senders, err := enmime.ParseAddressList(header.Get("From"))
	if err != nil || len(senders) == 0 {
		// Some programs leave a name unquoted, or in a charset of their own.
		found := bracketed.FindStringSubmatch(header.Get("From"))
		if found == nil {
			return ticket.Ticket{}, refusal.Invalid(words.Of("imports.no_sender", nil))
		}
		senders = []*mail.Address{{Address: found[1]}}
	}
	received = cmp.Or(received, arrival(header))
	if received.IsZero() {
		return ticket.Ticket{}, refusal.Invalid(words.Of("imports.no_mail_time", nil))
	}
	from := strings.ToLower(senders[0].Address)
	oneSender := len(senders) == 1 && len(header["From"]) == 1
	verified := oneSender && r.Checker.verified(header.Get("Authentication-Results"), from)
	t := ticket.Ticket{
		From: from, ReceivedAt: received, Subject: strings.TrimSpace(enmime.DecodeRFC2047(header.Get("Subject"))),
		Attachments: body.files, Automatic: automatic(header, from), Unverified: !verified,
	}
	conversation := exchangeOf(header, from, t.Subject)
	footer := ""
	if customer := replyTo(header, from); customer != "" && slices.Contains(r.Relays, from) {
		// Anyone can type any address into a form, however well the relay's own mail is signed.
		t.From = customer
		t.Unverified = true
		// A machine sends a form's mail, but a person wrote it.
		t.Automatic = firstValue(header, "Auto-Submitted") == "auto-replied"
		conversation.quotesNothing = len(answered(header)) == 0
		footer = "\n\n> Sent through " + from
	} else if customer != "" {
		// Anyone can set Reply-To, so from any other sender it is only quoted, and finds no orders.
		footer = "\n\n> Reply-To: " + customer
	}
	if body.enclosed != nil && !t.Automatic {
		body.text += body.forwarded()
	}
	t.Body = conversation.markHistory(body.text) + footer
	thread(&t, header, raw)
	return t.Fitted(body.missing...).Checked()
}

var bracketed = regexp.MustCompile(`<([^<>@\s]+@[^<>@\s]+)>\s*$`)

// open falls back to the body as it stands when its MIME structure is broken, so that a person still sees the message.
func open(raw []byte, cut bool) (mail.Header, content, error) {
	envelope, broken := parser.ReadEnvelope(bytes.NewReader(raw))
	if broken == nil {
		return mail.Header(envelope.Root.Header), contentOf(envelope, cut), nil
	}
	message, err := mail.ReadMessage(bytes.NewReader(raw))
	if err != nil {
		return nil, content{}, errors.Join(broken, err)
	}
	text, err := io.ReadAll(io.LimitReader(message.Body, ticket.MaxBody))
	body := content{text: string(text), missing: []string{"Any files: the message's structure is broken"}}
	return message.Header, body, err
}

func arrival(header mail.Header) time.Time {
	hop := header.Get("Received")
	for _, date := range []string{hop[strings.LastIndexByte(hop, ';')+1:], header.Get("Date")} {
		if at, err := mail.ParseDate(strings.TrimSpace(date)); err == nil && order.Plausible(at) {
			return at
		}
	}
	return time.Time{}
}

// firstValue is a header's value in lower case, without its parameters.
func firstValue(header mail.Header, name string) string {
	first, _, _ := strings.Cut(header.Get(name), ";")
	return strings.ToLower(strings.TrimSpace(first))
}

// automatic recognises automatic replies (RFC 3834) and bounces. Mail through a list or a group still counts as a
// person's.
func automatic(header mail.Header, from string) bool {
	value := func(name string) string { return firstValue(header, name) }
	return strings.HasPrefix(value("Auto-Submitted"), "auto") ||
		value("Precedence") == "auto_reply" ||
		value("X-Autoreply") != "" ||
		value("Return-Path") == "<>" ||
		value("Content-Type") == "multipart/report" ||
		strings.HasPrefix(from, "mailer-daemon@")
}
