package handlers

import (
	"strconv"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/runtime/workflow/desk"
	"github.com/refundry/refundry/views"
)

// The forms with which a person says whose refund a reported one is.
var (
	AnswerWhose = onTicket(recorded, func(r *Request, ref desk.Ref) error {
		answer, err := r.whose()
		if err != nil {
			return err
		}
		return r.Desk().Answer(r.Ctx(), ref, answer)
	})
	LowerTotal = onTicket(recorded, func(r *Request, ref desk.Ref) error {
		if r.field("total") == "" {
			return fault.Invalid.Errorf("Give the refunded total that the shop shows. That may be 0.")
		}
		total, err := r.amount("total", order.ID(r.field("order")))
		if err != nil {
			return err
		}
		return r.Desk().LowerTotal(r.Ctx(), ref, total)
	})
)

// AnswerOnOrder is AnswerWhose on the page Reconcile.
func AnswerOnOrder(r *Request) error {
	answer, err := r.whose()
	if err == nil {
		err = r.Desk().AnswerOnOrder(r.Ctx(), order.ID(r.field("order")), answer)
	}
	return r.finish(err, Reconcile, views.ConcernURL(r.concern()), recorded)
}

func (r *Request) route() order.Route { return order.Route(r.field("route")) }

func (r *Request) whose() (order.Answer, error) {
	stood, err := strconv.ParseInt(r.field("stood"), 10, 64)
	if same := r.field("same"); err != nil || same != "yes" && same != "no" {
		return order.Answer{}, fault.Invalid.Errorf("Say whether it is the same refund, or another.")
	}
	answer := order.Answer{Same: r.field("same") == "yes", Pairing: order.Pairing{
		Reporter: order.Reporter(r.field("reporter")), Row: order.RefundID(r.field("row")),
		Stood: money.Amount(stood), Refund: order.RefundID(r.field("refund")),
	}}
	if answer.Same {
		answer.Part, err = r.amount("part", order.ID(r.field("order")))
	}
	return answer, err
}
