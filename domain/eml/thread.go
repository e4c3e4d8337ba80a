package eml

import (
	"bytes"
	"encoding/hex"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/domain/ticket"
)

// maxEarlier bounds the messages of a thread that are looked up.
const maxEarlier = 20

var (
	// messageID is printable ASCII in angle brackets, so one is always safe in a header.
	messageID = regexp.MustCompile(`<[!-;=?-~]{1,600}>`)
	ourID     = regexp.MustCompile(`^<refundry\.[^.@]+\.([0-9a-f]+)@`)
)

// MessageID makes the id of a message that the desk sends about a ticket. An answer to it joins that ticket.
func MessageID(key string, about ticket.ID, domain string) string {
	return "<refundry." + key + "." + hex.EncodeToString([]byte(about)) + "@" + domain + ">"
}

// Answers is the Message-ID that a notice about the ticket answers, or "" if its Thread is not one.
func Answers(t ticket.Ticket) string {
	id := "<" + strings.Trim(t.Thread, "<>") + ">"
	if messageID.FindString(id) != id || !strings.Contains(id, "@") {
		return ""
	}
	return id
}

// thread gives a ticket its id, and lists the messages that it answers. An id includes the sender. So only that sender
// can add to the ticket, and two senders' mail with the same Message-ID stays apart.
func thread(t *ticket.Ticket, header mail.Header, raw []byte) {
	idOf := func(name string) ticket.ID {
		return ticket.ID("M-" + strings.ToUpper(string(sha.Of([]byte(t.From + "\n" + name))[:16])))
	}
	own := messageID.FindString(header.Get("Message-Id"))
	if own == "" {
		own = messageID.FindString("<" + header.Get("Message-Id") + ">")
	}
	if own != "" {
		t.ID = idOf(own)
	} else {
		t.ID = idOf(string(bytes.TrimSpace(bytes.ReplaceAll(raw, []byte("\r"), nil))))
	}
	if len(own) <= 2*order.MaxIDLength {
		t.Thread = own
	}

	// The latest of our own notices is the surest link.
	// Any other message may be one that we never saw, such as an order's confirmation.
	var ours, others []ticket.ID
	for _, id := range answered(header) {
		if about := noticeAbout(id); about != "" {
			ours = append(ours, about)
		} else if id != own {
			others = append(others, idOf(id))
		}
	}
	slices.Reverse(ours)
	if all := slices.Concat(slices.Compact(ours), slices.Compact(others)); len(all) > 0 {
		t.InReplyTo, t.Earlier = all[0], all[1:min(len(all), maxEarlier)]
	}
}

// answered lists the ids of the earlier messages of a mail's thread.
func answered(header mail.Header) []string {
	return messageID.FindAllString(header.Get("References")+header.Get("In-Reply-To"), -1)
}

func noticeAbout(id string) ticket.ID {
	found := ourID.FindStringSubmatch(id)
	if found == nil {
		return ""
	}
	about, err := hex.DecodeString(found[1])
	if err != nil || len(about) > order.MaxIDLength || !utf8.Valid(about) || bytes.ContainsRune(about, 0) {
		return ""
	}
	return ticket.ID(about)
}
