package handlers

import (
	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/views"
)

// Reviews lists the sample of the standing rule's refunds.
func Reviews(r *Request) error {
	return r.Answer.Page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		page, err := read.Samples(tx)
		return views.Reviews(f, page), err
	})
}

// ReviewSound records that a sampled refund was right.
func ReviewSound(r *Request) error {
	err := r.Settings().Review(r.Ctx(), ticket.ActionID(r.Part("id")), true, "")
	return r.Answer.Finish(err, Reviews, "/rule/reviews", "Recorded as sound.")
}

// ReviewWrong records that it was not, which suspends the rule.
func ReviewWrong(r *Request) error {
	err := r.Settings().Review(r.Ctx(), ticket.ActionID(r.Part("id")), false, r.Form.Text("note"))
	return r.Answer.Finish(err, Reviews, "/rule", "Recorded as wrong.")
}
