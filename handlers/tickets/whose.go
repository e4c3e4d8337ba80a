package tickets

import (
	"strconv"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

// The forms with which a person says whose refund a reported one is.
var (
	AnswerWhose = onTicket(Recorded, func(r *handlers.Request, ref desk.Ref) error {
		answer, err := TypedAnswer(r)
		if err != nil {
			return err
		}
		return r.Desk().Answer(r.Ctx(), ref, answer)
	})
	LowerTotal = onTicket(Recorded, func(r *handlers.Request, ref desk.Ref) error {
		if r.Form.Text("total") == "" {
			return fault.Invalid.Errorf("Give the refunded total that the shop shows. That may be 0.")
		}
		total, err := typedAmount(r, "total", order.ID(r.Form.Text("order")))
		if err != nil {
			return err
		}
		return r.Desk().LowerTotal(r.Ctx(), ref, total)
	})
)

// TypedAnswer reads whether a reported refund is one that the desk already knows.
func TypedAnswer(r *handlers.Request) (order.Answer, error) {
	stood, err := strconv.ParseInt(r.Form.Text("stood"), 10, 64)
	if same := r.Form.Text("same"); err != nil || same != "yes" && same != "no" {
		return order.Answer{}, fault.Invalid.Errorf("Say whether it is the same refund, or another.")
	}
	answer := order.Answer{Same: r.Form.Text("same") == "yes", Pairing: order.Pairing{
		Reporter: order.Reporter(r.Form.Text("reporter")), Row: order.RefundID(r.Form.Text("row")),
		Stood: money.Amount(stood), Refund: order.RefundID(r.Form.Text("refund")),
	}}
	if answer.Same {
		answer.Part, err = typedAmount(r, "part", order.ID(r.Form.Text("order")))
	}
	return answer, err
}
