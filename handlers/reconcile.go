package handlers

import (
	"strings"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/views"
)

func (r *Request) concern() read.Concern { return read.Concern(r.field("list")) }

// Reconcile lists where approvals, payments and the provider's record disagree.
func Reconcile(r *Request) error {
	return r.page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		page, err := read.Reconcile(tx, r.concern(), order.ID(r.field("after")))
		return views.Reconcile(f, page), err
	})
}

// AcceptDifferences accepts the ticked differences. Each is a key, a space and its order.
func AcceptDifferences(r *Request) error {
	keys := map[order.ID][]string{}
	for _, ticked := range fields[string](r, "difference") {
		key, orderID, _ := strings.Cut(ticked, " ")
		keys[order.ID(orderID)] = append(keys[order.ID(orderID)], key)
	}
	return r.finish(r.Desk().Accept(r.Ctx(), keys), Reconcile, views.ConcernURL(r.concern()), "Accepted.")
}

// ExplainOnOrder says what a refund that was made elsewhere was for.
func ExplainOnOrder(r *Request) error {
	purpose, err := r.purpose()
	if err == nil {
		orderID := order.ID(r.field("order"))
		err = r.Desk().ExplainOnOrder(r.Ctx(), orderID, order.RefundID(r.field("refund")), purpose)
	}
	return r.finish(err, Reconcile, views.ConcernURL(r.concern()), recorded)
}
