package handlers

import (
	"strconv"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/runtime/desk"
	"github.com/refundry/refundry/runtime/ticket"
	"github.com/refundry/refundry/views"
)

// ToPay lists the payments that wait for a person.
func ToPay(r *Request) error {
	return r.page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		items, err := read.ToPay(tx)
		if err != nil {
			return nil, err
		}
		people, err := read.AllPeople(tx)
		return views.ToPay(f, items, people), err
	})
}

func onTask(change func(*Request, desk.Task) error) Handler {
	return onTicket("", func(r *Request, ref desk.Ref) error {
		step, err := strconv.Atoi(r.Part("step"))
		if err != nil {
			return db.ErrNotFound
		}
		return change(r, desk.Task{Ticket: ref.ID, Action: ticket.ActionID(r.Part("action")), Step: step})
	})
}

// The forms of a step that a person carries out.
var (
	Claim   = onTask(func(r *Request, t desk.Task) error { return r.Desk().Claim(r.Ctx(), t, r.field("refunded")) })
	Unclaim = onTask(func(r *Request, t desk.Task) error { return r.Desk().Unclaim(r.Ctx(), t) })
	Paid    = onTask(func(r *Request, t desk.Task) error {
		return r.Desk().RecordPaid(r.Ctx(), t, r.field("reference"), false)
	})
	AlreadyPaid = onTask(func(r *Request, t desk.Task) error {
		return r.Desk().RecordPaid(r.Ctx(), t, r.field("reference"), true)
	})
	Failed   = onTask(func(r *Request, t desk.Task) error { return r.Desk().RecordFailed(r.Ctx(), t, r.field("note")) })
	Complete = onTask(func(r *Request, t desk.Task) error { return r.Desk().Complete(r.Ctx(), t) })
	GiveUp   = onTask(func(r *Request, t desk.Task) error { return r.Desk().GiveUp(r.Ctx(), t, r.field("note")) })
)
