package tickets

import (
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

func onTask(change func(*handlers.Request, desk.Task) error) handlers.Handler {
	return onTicket("", func(r *handlers.Request, ref desk.Ref) error {
		task, err := r.Task()
		if err != nil {
			return err
		}
		task.Revision = ref.Revision
		task.Route = TypedRoute(r)
		return change(r, task)
	})
}

// StopPayment keeps the ticket's approved money from being paid.
var StopPayment = onTicket("Stopped.", func(r *handlers.Request, ref desk.Ref) error {
	return r.Desk().StopPayment(r.Ctx(), ref, r.Form.Text("note"))
})

// The forms of a step that a person carries out.
var (
	Claim = onTask(func(r *handlers.Request, t desk.Task) error {
		return r.Desk().Claim(r.Ctx(), t, r.Form.Text("refunded"))
	})
	Unclaim = onTask(func(r *handlers.Request, t desk.Task) error { return r.Desk().Unclaim(r.Ctx(), t) })
	Paid    = onTask(func(r *handlers.Request, t desk.Task) error {
		return r.Desk().RecordPaid(r.Ctx(), t, r.Form.Text("reference"), false)
	})
	AlreadyPaid = onTask(func(r *handlers.Request, t desk.Task) error {
		return r.Desk().RecordPaid(r.Ctx(), t, r.Form.Text("reference"), true)
	})
	Failed = onTask(func(r *handlers.Request, t desk.Task) error {
		return r.Desk().RecordFailed(r.Ctx(), t, r.Form.Text("note"))
	})
	Complete = onTask(func(r *handlers.Request, t desk.Task) error { return r.Desk().Complete(r.Ctx(), t) })
	GiveUp   = onTask(func(r *handlers.Request, t desk.Task) error {
		return r.Desk().GiveUp(r.Ctx(), t, r.Form.Text("note"))
	})

	CorrectRoute     = onTask(func(r *handlers.Request, t desk.Task) error { return r.Desk().CorrectRoute(r.Ctx(), t) })
	CorrectReference = onTask(func(r *handlers.Request, t desk.Task) error {
		return r.Desk().CorrectReference(r.Ctx(), t, r.Form.Text("reference"))
	})
)
