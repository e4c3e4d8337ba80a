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
	var form struct {
		Same     string         `form:"same"`
		Reporter order.Reporter `form:"reporter"`
		Row      order.RefundID `form:"row"`
		Stood    string         `form:"stood"`
		Refund   order.RefundID `form:"refund"`
		Order    order.ID       `form:"order"`
	}
	if err := r.Form.Decode(&form); err != nil {
		return order.Answer{}, err
	}
	stood, err := strconv.ParseInt(form.Stood, 10, 64)
	if err != nil || form.Same != "yes" && form.Same != "no" {
		return order.Answer{}, fault.Invalid.Errorf("Say whether it is the same refund, or another.")
	}
	pairing := order.Pairing{Reporter: form.Reporter, Row: form.Row, Stood: money.Amount(stood), Refund: form.Refund}
	answer := order.Answer{Same: form.Same == "yes", Pairing: pairing}
	if answer.Same {
		answer.Part, err = typedAmount(r, "part", form.Order)
	}
	return answer, err
}
