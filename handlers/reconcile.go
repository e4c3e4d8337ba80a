package handlers

import (
	"strings"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/views"
)

func chosenList(r *Request) read.Concern { return read.Concern(r.Form.Text("list")) }

// Reconcile lists where approvals, payments and the provider's record disagree.
func Reconcile(r *Request) error {
	return r.Answer.Page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		page, err := read.Reconcile(tx, chosenList(r), order.ID(r.Form.Text("after")))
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
	return r.Answer.Finish(r.Desk().Accept(r.Ctx(), keys), Reconcile, views.ConcernURL(chosenList(r)), "Accepted.")
}

// ExplainOnOrder says what a refund that was made elsewhere was for.
func ExplainOnOrder(r *Request) error {
	purpose, err := typedPurpose(r)
	if err == nil {
		orderID := order.ID(r.Form.Text("order"))
		err = r.Desk().ExplainOnOrder(r.Ctx(), orderID, order.RefundID(r.Form.Text("refund")), purpose)
	}
	return r.Answer.Finish(err, Reconcile, views.ConcernURL(chosenList(r)), recorded)
}
