package handlers

import (
	"github.com/refundry/refundry/runtime/workflow/desk"
)

func onTask(change func(*Request, desk.Task) error) Handler {
	return onTicket("", func(r *Request, ref desk.Ref) error {
		task, err := r.Task()
		if err != nil {
			return err
		}
		task.Revision = ref.Revision
		task.Route = typedRoute(r)
		return change(r, task)
	})
}

// StopPayment keeps the ticket's approved money from being paid.
var StopPayment = onTicket("Stopped.", func(r *Request, ref desk.Ref) error {
	return r.Desk().StopPayment(r.Ctx(), ref, r.Form.Text("note"))
})

// The forms of a step that a person carries out.
var (
	Claim   = onTask(func(r *Request, t desk.Task) error { return r.Desk().Claim(r.Ctx(), t, r.Form.Text("refunded")) })
	Unclaim = onTask(func(r *Request, t desk.Task) error { return r.Desk().Unclaim(r.Ctx(), t) })
	Paid    = onTask(func(r *Request, t desk.Task) error {
		return r.Desk().RecordPaid(r.Ctx(), t, r.Form.Text("reference"), false)
	})
	AlreadyPaid = onTask(func(r *Request, t desk.Task) error {
		return r.Desk().RecordPaid(r.Ctx(), t, r.Form.Text("reference"), true)
	})
	Failed   = onTask(func(r *Request, t desk.Task) error { return r.Desk().RecordFailed(r.Ctx(), t, r.Form.Text("note")) })
	Complete = onTask(func(r *Request, t desk.Task) error { return r.Desk().Complete(r.Ctx(), t) })
	GiveUp   = onTask(func(r *Request, t desk.Task) error { return r.Desk().GiveUp(r.Ctx(), t, r.Form.Text("note")) })

	CorrectRoute     = onTask(func(r *Request, t desk.Task) error { return r.Desk().CorrectRoute(r.Ctx(), t) })
	CorrectReference = onTask(func(r *Request, t desk.Task) error {
		return r.Desk().CorrectReference(r.Ctx(), t, r.Form.Text("reference"))
	})
)
