package handlers

import (
	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/workflow/desk"
	"github.com/refundry/refundry/views"
)

func closeInBulk(r *Request, ref desk.Ref) error {
	return r.Desk().CloseInBulk(r.Ctx(), ref, ticket.Why(r.Form.Text("why")))
}

// confirmClosing lists the selected tickets that would be closed, and those that are left out.
func confirmClosing(r *Request, refs []desk.Ref) error {
	page := views.ClosingPage{Back: listQuery(r).URL(), Why: ticket.Why(r.Form.Text("why"))}
	closings, err := r.Desk().PreviewClosing(r.Ctx(), refs, page.Why)
	if err != nil {
		return r.Answer.Finish(err, Tickets, "", "")
	}
	for _, closing := range closings {
		if closing.Obstacle == nil {
			page.Closable = append(page.Closable, views.Closing(closing))
		} else {
			page.LeftOut = append(page.LeftOut, views.Closing(closing))
		}
	}
	return r.Answer.Preview(func(r *Request) error {
		return r.Answer.Page(func(_ *db.Tx, f views.Frame) (templ.Component, error) {
			return views.ConfirmClosing(f, page), nil
		})
	})
}
