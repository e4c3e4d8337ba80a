package desk

import (
	"context"
	"strings"
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/domain/ticket"
)

// Workers are the roles that read tickets, and may add to them.
var Workers = []gate.Role{gate.Support, gate.Finance, gate.Lead}

// Ask sends the customer a question, and waits for the answer.
func (d Desk) Ask(ctx context.Context, ref Ref, question string) error {
	return d.write(ctx, ref, notice.Question, question)
}

// Refuse tells the customer that the request is denied, and why.
func (d Desk) Refuse(ctx context.Context, ref Ref, reason string) error {
	return d.write(ctx, ref, notice.Denied, reason)
}

// write sends a person's own words, which that person thereby approves.
func (d Desk) write(ctx context.Context, ref Ref, kind notice.Kind, text string) error {
	text, err := typed(text, "the text for the customer")
	if err != nil {
		return err
	}
	if err := notice.CheckWords(text); err != nil {
		return err
	}
	return d.afresh(ctx, ref, func(c changing) error {
		if kind == notice.Denied && c.Order == nil {
			return fault.Conflict.Errorf("A denial names the order. Choose the order first, or close the ticket.")
		}
		writer, err := c.tx.Policies.Writer()
		if err != nil {
			return err
		}
		c.Memory.WaitingSince, c.Memory.Reminded = time.Time{}, false
		c.Memory.Arrivals.Review = ticket.Counted
		if kind == notice.Denied {
			c.Wakes = false
			c.Memory.Arrivals.Review = ticket.Dismissed
		}
		written := c.Write(writer, kind, notice.Facts{Reason: text})
		return c.Send(d.By.ID, ticket.Outgoing{Kind: kind, Text: written, ApprovedBy: d.By.ID})
	})
}

// SendStatus drafts a notice of where the order's refunds stand, from the record.
func (d Desk) SendStatus(ctx context.Context, ref Ref) error {
	return d.change(ctx, ref, ticket.Handlers, func(c changing) error {
		if !c.Answerable() {
			return fault.Conflict.Errorf("A status notice is for a ticket with nothing else open, " +
				"about an order with a refund or a request on record.")
		}
		writer, err := c.tx.Policies.Writer()
		if err != nil {
			return err
		}
		c.Wakes, c.Memory.Unread = false, false
		return c.SendStatus(d.By.ID, writer)
	})
}

// MarkRead says that someone has read the customer's reply, which frees a held approval or payment.
func (d Desk) MarkRead(ctx context.Context, ref Ref) error {
	return d.change(ctx, ref, Workers, func(c changing) error {
		c.Memory.Unread = false
		c.AuditChange(d.By.ID, "reply.read", nil, "unread", "read")
		if c.Why == ticket.Paused {
			c.Resume()
		}
		return nil
	})
}

// AddReply records a reply that reached support by another way.
func (d Desk) AddReply(ctx context.Context, ref Ref, text string) error {
	text, err := typed(text, "the customer's reply")
	if err != nil {
		return err
	}
	return d.change(ctx, Ref{ID: ref.ID}, ticket.Handlers, func(c changing) error {
		id := ticket.NewID[ticket.ID]("msg", c.Now)
		c.Join(d.By.ID, ticket.Ticket{ID: id, From: c.Ticket.From, ReceivedAt: c.Now, Body: text})
		return nil
	})
}

// AddNote keeps an internal note, or files, with the ticket.
func (d Desk) AddNote(ctx context.Context, ref Ref, text string, files []ticket.Attachment) error {
	text = strings.TrimSpace(text)
	if text != "" || len(files) == 0 {
		var err error
		if text, err = typed(text, "a note or a file"); err != nil {
			return err
		}
	}
	if err := ticket.CheckAttachments(files); err != nil {
		return err
	}
	return d.change(ctx, Ref{ID: ref.ID}, Workers, func(c changing) error {
		c.Note(d.By.ID, text)
		if text != "" {
			c.Aside(d.By.ID, "note.added", "", "")
		}
		for _, file := range files {
			c.Aside(d.By.ID, "file.attached", "", string(sha.Of(file.Content)))
		}
		return c.tx.Tickets.Attach(ref.ID, files)
	})
}
