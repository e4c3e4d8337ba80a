package handlers

import (
	"fmt"
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/runtime/desk"
	"github.com/refundry/refundry/runtime/fault"
	"github.com/refundry/refundry/runtime/ticket"
	"github.com/refundry/refundry/views"
)

// Tickets lists the person's queue, or tickets by status or by a search.
func Tickets(r *Request) error {
	tab := views.Tabs[max(0, slices.IndexFunc(views.Tabs, func(t views.Tab) bool { return t.Name == r.QueryParam("show") }))]
	filter := read.Filter{Search: r.QueryParam("q"), Statuses: tab.Statuses, After: ticket.ID(r.QueryParam("after"))}
	if tab.Statuses == nil {
		filter.Turn = read.Turn(r.Person)
	}
	return r.page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		rows, more, err := read.Tickets(tx, filter)
		return views.Tickets(f, views.TicketList{Tab: tab, Search: filter.Search, Rows: rows, More: more}), err
	})
}

// BulkTickets closes or releases the selected tickets, each by itself.
func BulkTickets(r *Request) error {
	ids := fields[ticket.ID](r, "ticket")
	if len(ids) == 0 || len(ids) > read.PageSize {
		return r.finish(fault.New(fault.Invalid, "Select from 1 to %d tickets.", read.PageSize), Tickets, "", "")
	}
	verb, apply := "released", func(ref desk.Ref) error { return r.Desk().Release(r.Ctx(), ref) }
	if r.field("do") == "close" {
		verb, apply = "closed", func(ref desk.Ref) error { return r.Desk().Close(r.Ctx(), ref, ticket.Why(r.field("why"))) }
	}
	done, refusals := 0, ""
	for _, id := range ids {
		switch err := apply(desk.Ref{ID: id}); {
		case err == nil:
			done++
		case fault.CodeOf(err) == fault.Internal:
			return err
		default:
			refusals += fmt.Sprintf(" %s: %s", id, err)
		}
	}
	summary := fmt.Sprintf("%d of %d %s.", done, len(ids), verb)
	if refusals != "" {
		return r.finish(fault.New(fault.Conflict, "%s%s", summary, refusals), Tickets, "", "")
	}
	return r.redirect("/tickets?show="+url.QueryEscape(r.QueryParam("show")), summary)
}

// NewTicketPage asks for a ticket that came by phone or by hand.
func NewTicketPage(r *Request) error {
	return r.page(func(_ *db.Tx, f views.Frame) (templ.Component, error) { return views.NewTicket(f), nil })
}

// NewTicket stores it, and opens it.
func NewTicket(r *Request) error {
	t := ticket.Ticket{From: r.field("from"), Order: r.field("order"), Subject: r.field("subject"), Body: r.field("body")}
	var err error
	if t.ReceivedAt, err = r.day("received"); t.ReceivedAt.IsZero() || t.ReceivedAt.After(r.DB.Clock()) {
		t.ReceivedAt = r.DB.Clock().UTC()
	}
	if err == nil {
		t.Attachments, err = r.attachments()
	}
	if err == nil {
		t.ID, err = r.Desk().Type(r.Ctx(), t)
	}
	return r.finish(err, NewTicketPage, views.TicketURL(t.ID), "")
}
