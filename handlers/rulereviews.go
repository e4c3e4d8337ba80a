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
	return r.page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		page, err := read.Samples(tx)
		return views.Reviews(f, page), err
	})
}

// ReviewSound records that a sampled refund was right.
func ReviewSound(r *Request) error {
	err := r.settings().Review(r.Ctx(), ticket.ActionID(r.Part("id")), true, "")
	return r.finish(err, Reviews, "/rule/reviews", "Recorded as sound.")
}

// ReviewWrong records that it was not, which suspends the rule.
func ReviewWrong(r *Request) error {
	err := r.settings().Review(r.Ctx(), ticket.ActionID(r.Part("id")), false, r.field("note"))
	return r.finish(err, Reviews, "/rule", "Recorded as wrong.")
}
