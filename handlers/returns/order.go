package returns

import (
	"errors"
	"net/http"

	"github.com/refundry/refundry/domain/returns"
	"github.com/refundry/refundry/runtime/workflow/customer"
	view "github.com/refundry/refundry/views/returns"
)

// The screens on which a customer chooses, reviews and sends a request.
var (
	Order  = public(orderPage)
	Review = public(reviewPage)
	Submit = public(submit)

	WritePage = public(writePage)
	Write     = public(func(v *visit) error {
		message, err := v.message()
		if err != nil {
			return err
		}
		pass, err := v.customer.Write(v.Ctx(), v.pass, message)
		return v.finish(err, writePage, v.page.StatusURL(pass, view.Sent))
	})
)

// withBasket draws a screen about the order that the pass opens.
func (v *visit) withBasket(screen func(returns.Basket) error) error {
	basket, err := v.customer.Basket(v.Ctx(), v.pass)
	if errors.Is(err, returns.ErrAnswered) {
		return v.Redirect(http.StatusSeeOther, v.page.StatusURL(v.pass, ""))
	}
	if err != nil {
		return err
	}
	v.page.Pass, v.page.Preview = v.pass, basket.Proof == returns.Preview
	return screen(basket)
}

func orderPage(v *visit) error {
	return v.withBasket(func(basket returns.Basket) error {
		v.page.Here.Path = returns.OrderPath(v.customer.Tenant, v.pass)
		return v.Answer.Draw(view.Order(v.page, basket))
	})
}

func reviewPage(v *visit) error {
	return v.withBasket(func(basket returns.Basket) error {
		review, err := basket.Review(view.ChoiceIn(v.QueryParams()), v.page.Language)
		if err != nil {
			return v.refuse(err, orderPage)
		}
		return v.Answer.Draw(view.Review(v.page, basket, review))
	})
}

func submit(v *visit) (err error) {
	sent := customer.Submission{Choice: view.ChoiceIn(v.QueryParams()), Seen: v.Form.Text("review")}
	if sent.Message, err = v.message(); err != nil {
		return err
	}
	if err := v.Form.Decode(&sent.Sender); err != nil {
		return err
	}
	pass, err := v.customer.Submit(v.Ctx(), v.pass, sent)
	return v.finish(err, reviewPage, v.page.StatusURL(pass, ""))
}

func writePage(v *visit) error {
	return v.withBasket(func(basket returns.Basket) error { return v.Answer.Draw(view.Write(v.page, basket)) })
}
