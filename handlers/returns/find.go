package returns

import (
	"github.com/refundry/refundry/domain/returns"
	view "github.com/refundry/refundry/views/returns"
)

// The first screen, which asks for an order's number and address.
var (
	FindPage = public(findPage)
	Find     = public(func(v *visit) error {
		pass, err := v.customer.Find(v.Ctx(), v.Form.Text("order"), v.Form.Text("email"), v.preview())
		return v.finish(err, findPage, v.page.OrderURL(pass, ""))
	})
)

func (v *visit) preview() returns.Token { return returns.Token(v.QueryParam(view.PreviewField)) }

func findPage(v *visit) error {
	proof, err := v.customer.Admit(v.Ctx(), v.preview())
	if err != nil {
		return err
	}
	v.page.Preview = proof == returns.Preview
	return v.Answer.Draw(view.Find(v.page))
}
