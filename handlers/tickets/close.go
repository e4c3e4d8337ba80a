package tickets

import (
	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/workflow/desk"
	view "github.com/refundry/refundry/views/tickets"
	"github.com/refundry/refundry/views/ui"
)

func closeInBulk(r *handlers.Request, ref desk.Ref) error {
	return r.Desk().CloseInBulk(r.Ctx(), ref, ticket.Why(r.Form.Text("why")))
}

// confirmClosing lists the selected tickets that would be closed, and those that are left out.
func confirmClosing(r *handlers.Request, refs []desk.Ref) error {
	page := view.ClosingPage{Back: listQuery(r).URL(), Why: ticket.Why(r.Form.Text("why"))}
	closings, err := r.Desk().PreviewClosing(r.Ctx(), refs, page.Why)
	if err != nil {
		return r.Answer.Finish(err, Tickets, "", "")
	}
	for _, closing := range closings {
		if closing.Obstacle == nil {
			page.Closable = append(page.Closable, view.Closing(closing))
		} else {
			page.LeftOut = append(page.LeftOut, view.Closing(closing))
		}
	}
	return r.Answer.Preview(func(r *handlers.Request) error {
		return r.Answer.Page(func(_ *db.Tx, f ui.Frame) (templ.Component, error) {
			return view.ConfirmClosing(f, page), nil
		})
	})
}
