package zendesk

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/connectors"
)

// flag is one of Zendesk's remarks on a comment.
type flag int

const (
	unsure      flag = 0
	stranger    flag = 2
	notSignedIn flag = 3
	generated   flag = 4
)

type attachment struct {
	Name    string `json:"file_name"`
	URL     string `json:"content_url"`
	Size    int    `json:"size"`
	Deleted bool   `json:"deleted"`
	Scan    string `json:"malware_scan_result"`
}

// What one message's files may take, and how long all of a ticket's may.
const (
	maxFiles  = 50 << 20
	filesTime = 45 * time.Second
)

func (h *helpdesk) wants(r record) bool {
	return !r.over() && (h.tag == "" || slices.Contains(r.Tags, h.tag))
}

// Fetch implements connectors.Fetcher.
func (h *helpdesk) Fetch(ctx context.Context, name string) (connectors.News, error) {
	id, ok := numberOf(name)
	if !ok {
		return connectors.News{}, nil
	}
	return h.fetch(ctx, id)
}

// fetch makes a ticket of the requester's first public comment, and a reply of each later one.
func (h *helpdesk) fetch(ctx context.Context, id number) (news connectors.News, _ error) {
	skip := func(why string) connectors.News {
		return connectors.News{Skipped: []string{fmt.Sprintf("Zendesk ticket %d was skipped: %s.", id, why)}}
	}
	t, err := h.thread(ctx, id)
	switch {
	case refused(err, http.StatusNotFound):
		return news, nil
	case refused(err, http.StatusForbidden):
		return skip("the OAuth client's owner may not see it"), nil
	case err != nil:
		return news, err
	case !h.wants(t.record) || t.requester.Role == "agent" || t.requester.Role == "admin":
		return news, nil
	case t.requester.Email == "":
		return skip("its requester has no email address"), nil
	}
	filesCtx, cancel := context.WithTimeout(ctx, filesTime)
	defer cancel()
	for i, c := range t.comments {
		if !c.Public || c.Author != t.Requester || c.Metadata.Custom.Key != "" {
			continue
		}
		flags := c.Metadata.Flags
		untrusted := c.Metadata.Trusted != nil && !*c.Metadata.Trusted
		doubted := slices.ContainsFunc(flags, func(f flag) bool {
			return f == unsure || f == stranger || f == notSignedIn
		})
		message := ticket.Ticket{
			ID: ticket.ID(fmt.Sprint(h.prefix, id)), Thread: fmt.Sprint(id), From: t.requester.Email,
			ReceivedAt: c.CreatedAt, Subject: t.Subject, Body: c.Body, Automatic: slices.Contains(flags, generated),
			Unverified: untrusted || doubted,
		}
		// Only the very first comment has the bare id, so that a new requester's first one is not taken for it.
		if i > 0 {
			message.ID += ticket.ID(fmt.Sprint("-", c.ID))
		}
		if len(news.Tickets) > 0 {
			message.InReplyTo = news.Tickets[0].ID
		}
		missing, err := h.attach(filesCtx, &message, c.Attachments)
		if err != nil {
			return connectors.News{}, err
		}
		news.Tickets = append(news.Tickets, message.Fitted(missing...))
	}
	return news, ctx.Err()
}

// attach downloads files. One that cannot be had is listed, rather than holding up this ticket and all that follow.
func (h *helpdesk) attach(ctx context.Context, message *ticket.Ticket, files []attachment) (missing []string, _ error) {
	room := maxFiles
	for _, file := range files {
		switch {
		case file.Deleted:
		case file.Scan == "malware_found":
			missing = append(missing, file.Name+": Zendesk found malware in it")
		case file.Size > ticket.MaxAttachment:
			missing = append(missing, ticket.TooLarge(file.Name))
		case file.Size > room || len(message.Attachments) == ticket.MaxAttachments:
			missing = append(missing, ticket.TooMany(file.Name))
		default:
			content, err := h.download(ctx, file.URL)
			if _, throttled := connectors.Pause(err); throttled {
				return nil, err
			} else if err != nil {
				missing = append(missing, file.Name+": it could not be downloaded")
				continue
			}
			message.Attachments = append(message.Attachments, ticket.Attachment{Name: file.Name, Content: content})
			room -= len(content)
		}
	}
	return missing, nil
}
