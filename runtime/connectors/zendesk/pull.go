package zendesk

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/connectors"
)

// A page ends at pageTickets, or with the ticket that takes it past pageBytes or pageTime.
const (
	firstDays   = 7
	exportSize  = 500
	pageTickets = 20
	pageBytes   = 20 << 20
	pageTime    = 15 * time.Second
)

// position is the cursor. The export is called only when nothing is left Unread, and never sets More.
// That is once a minute. Zendesk allows ten calls a minute for all of an account's integrations together.
type position struct {
	Began  time.Time `json:"began"`
	After  string    `json:"after,omitempty"`
	Unread []number  `json:"unread,omitempty"`
	// Pause keeps a Retry-After that came in the middle of a page.
	Pause time.Time `json:"pause,omitzero"`
}

type changes struct {
	Tickets []record `json:"tickets"`
	After   string   `json:"after_cursor"`
	End     *bool    `json:"end_of_stream"`
}

func (h *helpdesk) export(ctx context.Context, at position, size int) (changes, error) {
	query := url.Values{"per_page": {fmt.Sprint(size)}}
	if at.After != "" {
		query.Set("cursor", at.After)
	} else {
		query.Set("start_time", fmt.Sprint(at.Began.Add(-ticket.Days(firstDays)).Unix()))
	}
	changed, err := get[changes](ctx, h, "incremental/tickets/cursor?"+query.Encode())
	if err == nil && changed.End == nil {
		err = errors.New("Zendesk's answer was not an export of tickets")
	}
	return changed, err
}

// Pull implements connectors.Puller.
func (h *helpdesk) Pull(ctx context.Context, cursor json.RawMessage) (page connectors.Page, err error) {
	now := h.env.Now()
	at := position{Began: now}
	if err := connectors.Resume(cursor, &at); err != nil {
		return page, err
	}
	if now.Before(at.Pause) {
		return page, connectors.Throttled{Wait: at.Pause.Sub(now)}
	}
	if len(at.Unread) == 0 {
		changed, err := h.export(ctx, at, exportSize)
		if err != nil {
			return page, err
		}
		at.After = cmp.Or(changed.After, at.After) // an empty export has no cursor
		for _, r := range changed.Tickets {
			if settledBefore := r.Status == solved && r.UpdatedAt.Before(at.Began); h.wants(r) && !settledBefore {
				at.Unread = append(at.Unread, r.ID)
			}
		}
	}
	size := 0
	for read := 0; len(at.Unread) > 0; read++ {
		page.More = read == pageTickets || size > pageBytes || read > 0 && h.env.Now().Sub(now) > pageTime
		if page.More {
			break
		}
		news, err := h.fetch(ctx, at.Unread[0])
		if err != nil && read == 0 {
			return page, err
		} else if err != nil {
			// What was read is kept, and the next page begins with this ticket.
			wait, _ := connectors.Pause(err)
			at.Pause = h.env.Now().Add(wait)
			break
		}
		at.Unread = at.Unread[1:]
		page.Tickets = append(page.Tickets, news.Tickets...)
		page.Skipped = append(page.Skipped, news.Skipped...)
		for _, t := range news.Tickets {
			for _, file := range t.Attachments {
				size += len(file.Content)
			}
		}
	}
	page.Cursor, err = json.Marshal(at)
	return page, err
}
