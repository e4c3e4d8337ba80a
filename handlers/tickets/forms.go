package tickets

import (
	"maps"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/workflow/desk"
	"github.com/refundry/refundry/views/ui"
)

// onTicket makes a handler of a change to the ticket in the path. It ends on the ticket's page either way.
func onTicket(flash string, change func(*handlers.Request, desk.Ref) error) handlers.Handler {
	return func(r *handlers.Request) error {
		revision, err := r.Form.Number("revision")
		if err == nil {
			err = change(r, desk.Ref{ID: r.TicketID(), Revision: revision})
		}
		return r.Answer.Finish(err, Ticket, ui.TicketURL(r.TicketID()), flash)
	}
}

// The forms of a ticket's page.
var (
	Rerun      = onTicket("", func(r *handlers.Request, ref desk.Ref) error { return r.Desk().Rerun(r.Ctx(), ref) })
	Release    = onTicket("", func(r *handlers.Request, ref desk.Ref) error { return r.Desk().Release(r.Ctx(), ref) })
	StopGoods  = onTicket("", func(r *handlers.Request, ref desk.Ref) error { return r.Desk().StopGoods(r.Ctx(), ref) })
	MarkRead   = onTicket("", func(r *handlers.Request, ref desk.Ref) error { return r.Desk().MarkRead(r.Ctx(), ref) })
	SendStatus = onTicket("", func(r *handlers.Request, ref desk.Ref) error { return r.Desk().SendStatus(r.Ctx(), ref) })
	Propose    = onTicket("", propose)

	Void = onTicket("Sent to finance.", func(r *handlers.Request, ref desk.Ref) error {
		return r.Desk().Void(r.Ctx(), ref)
	})
	Ask = onTicket("", func(r *handlers.Request, ref desk.Ref) error {
		return r.Desk().Ask(r.Ctx(), ref, r.Form.Text("note"))
	})
	Refuse = onTicket("", func(r *handlers.Request, ref desk.Ref) error {
		return r.Desk().Refuse(r.Ctx(), ref, r.Form.Text("note"))
	})
	AddReply = onTicket("", func(r *handlers.Request, ref desk.Ref) error {
		return r.Desk().AddReply(r.Ctx(), ref, r.Form.Text("note"))
	})
	Link = onTicket("", func(r *handlers.Request, ref desk.Ref) error {
		return r.Desk().Link(r.Ctx(), ref, r.Form.Text("order"), r.Form.Text("note"))
	})
	Close = onTicket("Closed without a notice.", func(r *handlers.Request, ref desk.Ref) error {
		return r.Desk().Close(r.Ctx(), ref, ticket.Why(r.Form.Text("why")))
	})
	AddNote = onTicket("Added to the ticket.", func(r *handlers.Request, ref desk.Ref) error {
		files, err := uploadedAttachments(r)
		if err != nil {
			return err
		}
		return r.Desk().AddNote(r.Ctx(), ref, r.Form.Text("note"), files)
	})
)

func propose(r *handlers.Request, ref desk.Ref) error {
	edit := ticket.Edit{Order: order.ID(r.Form.Text("order")), Note: r.Form.Text("note")}
	lines, err := typedUnits(r, "units")
	if err != nil {
		return err
	}
	goodwill, err := typedAmount(r, "goodwill", edit.Order)
	if err != nil {
		return err
	}
	addOns, err := typedUnits(r, "add_ons")
	if err != nil {
		return err
	}
	maps.Copy(lines, addOns)
	edit.Request = quote.Request{
		Reason:   policy.Reason(r.Form.Text("reason")),
		Lines:    lines,
		HasGoods: r.Form.Ticked("has_goods"),
	}
	exception := quote.Exception{
		Override:  r.Form.Ticked("override"),
		WaiveFees: r.Form.Ticked("waive_fees"),
		NoWait:    r.Form.Ticked("no_wait"),
		Shipping:  r.Form.Ticked("shipping"),
		Goodwill:  goodwill,
	}
	exception.AddOns = len(addOns) > 0
	for _, charge := range order.Charges {
		exception.SetCharge(charge, r.Form.Ticked(string(charge)))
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
