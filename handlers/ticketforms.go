package handlers

import (
	"maps"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/workflow/desk"
	"github.com/refundry/refundry/views"
)

// onTicket makes a handler of a change to the ticket in the path. It ends on the ticket's page either way.
func onTicket(flash string, change func(*Request, desk.Ref) error) Handler {
	return func(r *Request) error {
		revision, err := r.number("revision")
		if err == nil {
			err = change(r, desk.Ref{ID: r.TicketID(), Revision: revision})
		}
		return r.finish(err, Ticket, views.TicketURL(r.TicketID()), flash)
	}
}

// The forms of a ticket's page.
var (
	Rerun      = onTicket("", func(r *Request, ref desk.Ref) error { return r.Desk().Rerun(r.Ctx(), ref) })
	Release    = onTicket("", func(r *Request, ref desk.Ref) error { return r.Desk().Release(r.Ctx(), ref) })
	StopGoods  = onTicket("", func(r *Request, ref desk.Ref) error { return r.Desk().StopGoods(r.Ctx(), ref) })
	MarkRead   = onTicket("", func(r *Request, ref desk.Ref) error { return r.Desk().MarkRead(r.Ctx(), ref) })
	SendStatus = onTicket("", func(r *Request, ref desk.Ref) error { return r.Desk().SendStatus(r.Ctx(), ref) })
	Propose    = onTicket("", propose)

	Void = onTicket("Sent to finance.", func(r *Request, ref desk.Ref) error {
		return r.Desk().Void(r.Ctx(), ref)
	})
	Ask = onTicket("", func(r *Request, ref desk.Ref) error {
		return r.Desk().Ask(r.Ctx(), ref, r.field("note"))
	})
	Refuse = onTicket("", func(r *Request, ref desk.Ref) error {
		return r.Desk().Refuse(r.Ctx(), ref, r.field("note"))
	})
	AddReply = onTicket("", func(r *Request, ref desk.Ref) error {
		return r.Desk().AddReply(r.Ctx(), ref, r.field("note"))
	})
	Link = onTicket("", func(r *Request, ref desk.Ref) error {
		return r.Desk().Link(r.Ctx(), ref, r.field("order"), r.field("note"))
	})
	Close = onTicket("Closed without a notice.", func(r *Request, ref desk.Ref) error {
		return r.Desk().Close(r.Ctx(), ref, ticket.Why(r.field("why")))
	})
	AddNote = onTicket("Added to the ticket.", func(r *Request, ref desk.Ref) error {
		files, err := r.attachments()
		if err != nil {
			return err
		}
		return r.Desk().AddNote(r.Ctx(), ref, r.field("note"), files)
	})
)

func propose(r *Request, ref desk.Ref) error {
	edit := ticket.Edit{Order: order.ID(r.field("order")), Note: r.field("note")}
	lines, err := r.units("units")
	if err != nil {
		return err
	}
	goodwill, err := r.amount("goodwill", edit.Order)
	if err != nil {
		return err
	}
	addOns, err := r.units("add_ons")
	if err != nil {
		return err
	}
	maps.Copy(lines, addOns)
	edit.Request = quote.Request{
		Reason:   policy.Reason(r.field("reason")),
		Lines:    lines,
		HasGoods: r.ticked("has_goods"),
	}
	exception := quote.Exception{
		Override:  r.ticked("override"),
		WaiveFees: r.ticked("waive_fees"),
		NoWait:    r.ticked("no_wait"),
		Shipping:  r.ticked("shipping"),
		Goodwill:  goodwill,
	}
	exception.AddOns = len(addOns) > 0
	for _, charge := range order.Charges {
		exception.SetCharge(charge, r.ticked(string(charge)))
	}
	// In a request, no lines means the whole order. A form of zeros must never come to that.
	exception.NoLines = len(lines) == 0 && exception.AddsMoney()
	if len(lines) == 0 && !exception.NoLines && edit.Request.Reason != policy.DuplicateCharge {
		return fault.Invalid.Errorf("Give at least one unit, or make an exception for shipping or goodwill.")
	}
	if exception != (quote.Exception{}) {
		edit.Exception = &exception
	}
	return r.Desk().Propose(r.Ctx(), ref, edit)
}
