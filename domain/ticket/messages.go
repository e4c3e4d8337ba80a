package ticket

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
)

// NoteKind says who wrote a message, and to whom.
type NoteKind string

// An Internal note is never shown to the customer.
const (
	Reply     NoteKind = "reply"
	AutoReply NoteKind = "auto_reply"
	Internal  NoteKind = "note"
)

// Note is a message on a ticket after the first.
type Note struct {
	ID     string    `json:"id"`
	Kind   NoteKind  `json:"kind"`
	Author string    `json:"author"` // a user's id, or the customer's address
	At     time.Time `json:"at"`
	Body   string    `json:"body"`
}

// Note keeps a person's words beside the ticket, apart from the audit record.
func (r *Record) Note(by shop.UserID, text string) {
	if text != "" {
		note := Note{ID: NewID[string]("msg", r.Now), Kind: Internal, Author: string(by), At: r.Now, Body: Text(text)}
		r.Changes.Messages = append(r.Changes.Messages, note)
	}
}

// Subjects that mail programs give to automatic answers.
var automaticSubjects = []string{
	"automatic reply", "auto-reply", "autoreply", "auto reply", "auto:", "out of office", "out of the office",
	"undeliverable", "delivery status notification",
	"respuesta automática", "respuesta automatica", "fuera de la oficina",
	"自动回复", "自動回覆",
}

// IsAutomatic reports whether a machine sent the message.
func (t Ticket) IsAutomatic() bool {
	subject := strings.TrimLeft(strings.ToLower(t.Subject), " [【(")
	for _, prefix := range automaticSubjects {
		if strings.HasPrefix(subject, prefix) {
			return true
		}
	}
	return t.Automatic
}

// Join adds the customer's reply. Unless it is automatic, it holds any approval until someone has read it.
func (r *Record) Join(by shop.UserID, reply Ticket) {
	body := cmp.Or(reply.Body, reply.Subject)
	note := Note{ID: string(reply.ID), Kind: Reply, Author: reply.From, At: reply.ReceivedAt, Body: body}
	if reply.IsAutomatic() {
		note.Kind = AutoReply
	}
	r.Changes.Messages = append(r.Changes.Messages, note)
	if note.Kind == AutoReply {
		r.Aside(by, "ticket.reply", string(r.Status), string(note.Kind))
		return
	}
	r.Audit(by, "ticket.reply", nil, string(note.Kind))
	r.Memory.Unread = true
	if reply.Unverified {
		r.doubtSender()
	}
	if r.Status == Done || r.Why == ForAnswer {
		r.Escalate(gate.Support, CustomerReplied, "", Normal)
		r.Memory.WaitingSince = time.Time{}
	}
}

// doubtSender notes a reply that may not be the customer's. Money that awaits approval is asked for again,
// so that the action's hash covers the Unverified flag.
func (r *Record) doubtSender() {
	r.Memory.UnverifiedReply = true
	lacksFlag := func(a *Action) bool { return a.Pending() && a.Kind.Money() && !slices.Contains(a.Flags, Unverified) }
	if r.Last(lacksFlag) != nil {
		_ = r.Rerun(shop.TheRuntime) // it refuses only once money is approved, and then none is pending
	}
}
