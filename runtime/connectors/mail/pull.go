package mail

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"github.com/refundry/refundry/domain/eml"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/connectors"
)

// A page ends at pageMessages, or with the message that takes it past pageBytes.
const (
	firstDays    = 7
	pageMessages = 50
	pageBytes    = 20 << 20
)

// position is the cursor: every message up to Last has been read.
type position struct {
	Validity uint32   `json:"validity"`
	Last     imap.UID `json:"last"`
	// Messages up to Backlog were there before, and are read only if they arrived after Since.
	// A later one is read whatever its age, since someone may have moved it here on purpose.
	Backlog imap.UID  `json:"backlog"`
	Since   time.Time `json:"since"`
}

// Pull implements connectors.Puller.
func (m *mailbox) Pull(ctx context.Context, cursor json.RawMessage) (page connectors.Page, err error) {
	now := m.env.Now()
	at := position{Since: now.Add(-ticket.Days(firstDays))}
	if err := connectors.Resume(cursor, &at); err != nil {
		return page, err
	}
	err = m.examine(ctx, func(client *imapclient.Client, folder *imap.SelectData) error {
		uids, err := at.unread(client, folder)
		if err != nil {
			return fmt.Errorf("searching the folder: %w", err)
		}
		size := 0
		for i, uid := range uids {
			page.More = i == pageMessages || size > pageBytes
			if page.More {
				return nil
			}
			read, err := m.fetch(client, uid, &page.News)
			page.More = err != nil
			if err != nil && i > 0 {
				return nil //nolint:nilerr // what was read is kept, and the next page begins with this message
			} else if err != nil {
				return fmt.Errorf("reading message %d: %w", uid, err)
			}
			at.Last = uid
			size += read
		}
		// A renumbered folder is read again from Since.
		// The margin covers the server's time zone, in which it searches by day.
		at.Last = max(at.Last, at.Backlog)
		at.Since = now.Add(-ticket.Days(2))
		return nil
	})
	if err != nil {
		return connectors.Page{}, err
	}
	page.Cursor, err = json.Marshal(at)
	return page, err
}

// unread lists the messages to read, in order. It starts the position afresh in a folder that is new, or renumbered.
func (at *position) unread(client *imapclient.Client, folder *imap.SelectData) ([]imap.UID, error) {
	search := func(criteria imap.SearchCriteria) ([]imap.UID, error) {
		if folder.NumMessages == 0 {
			return nil, nil
		}
		found, err := client.UIDSearch(&criteria, nil).Wait()
		if err != nil {
			return nil, err
		}
		return slices.Sorted(slices.Values(found.AllUIDs())), nil
	}
	if at.Validity != folder.UIDValidity {
		*at = position{Validity: folder.UIDValidity, Since: at.Since}
		newest, err := search(imap.SearchCriteria{SeqNum: []imap.SeqSet{imap.SeqSetNum(folder.NumMessages)}})
		if err != nil {
			return nil, err
		}
		at.Backlog = slices.Max(append(newest, 0))
	}
	var old []imap.UID
	if at.Last < at.Backlog {
		var err error
		backlog := []imap.UIDSet{{{Start: at.Last + 1, Stop: at.Backlog}}}
		old, err = search(imap.SearchCriteria{UID: backlog, Since: at.Since})
		if err != nil {
			return nil, err
		}
	}
	known := max(at.Last, at.Backlog)
	fresh, err := search(imap.SearchCriteria{UID: []imap.UIDSet{{{Start: known + 1}}}})
	// An open range always matches the newest message, even one below its start.
	return append(old, slices.DeleteFunc(fresh, func(uid imap.UID) bool { return uid <= known })...), err
}

// fetch adds one message to the news, and returns its size. One that was deleted meanwhile adds nothing.
func (m *mailbox) fetch(client *imapclient.Client, uid imap.UID, news *connectors.News) (int, error) {
	whole := &imap.FetchItemBodySection{Peek: true, Partial: &imap.SectionPartial{Size: eml.MaxSize + 1}}
	options := &imap.FetchOptions{UID: true, InternalDate: true, BodySection: []*imap.FetchItemBodySection{whole}}
	found, err := client.Fetch(imap.UIDSetNum(uid), options).Collect()
	hasBody := func(message *imapclient.FetchMessageBuffer) bool { return len(message.BodySection) > 0 }
	i := slices.IndexFunc(found, hasBody)
	if err != nil || i < 0 {
		return 0, err
	}
	raw, received := found[i].BodySection[0].Bytes, found[i].InternalDate
	t, err := m.reader.Parse(raw, received)
	switch {
	case err == nil:
		news.Tickets = append(news.Tickets, t)
	case !errors.Is(err, eml.ErrOurs):
		when := received.UTC().Format("2 Jan 2006 15:04 MST")
		news.Skipped = append(news.Skipped, fmt.Sprintf("The mail of %s (UID %d) was skipped: %v.", when, uid, err))
	}
	return len(raw), nil
}
