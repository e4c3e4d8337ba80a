package returns

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/returns"
	"github.com/refundry/refundry/handlers"
	view "github.com/refundry/refundry/views/returns"
)

// The two steps of a withdrawal from a contract, and its acknowledgement.
var (
	WithdrawPage = public(withdrawPage)
	Withdraw     = public(withdraw)

	Acknowledgement = public(func(v *visit) error {
		declared, err := v.customer.Acknowledgement(v.Ctx(), v.pass)
		if err != nil {
			return err
		}
		return v.Answer.Draw(view.Acknowledgement(v.page, declared))
	})
)

func withdrawPage(v *visit) error {
	if !v.page.Tenant.TakesReturns() {
		return db.ErrNotFound
	}
	var known returns.Withdrawal
	// A customer who has opened their order need not name it again.
	if pass := returns.Token(v.QueryParam(view.PassField)); pass != "" {
		if basket, err := v.customer.Basket(v.Ctx(), pass); err == nil {
			known.Order, known.Email = basket.Order.Label(), basket.Order.Customer.Email
		}
	}
	return v.Answer.Draw(view.Withdraw(v.page, known))
}

func withdraw(v *visit) error {
	var typed returns.Withdrawal
	if err := v.Form.Decode(&typed); err != nil {
		return err
	}
	statement, err := typed.Checked()
	switch step := v.Form.Text("step"); {
	case err != nil:
		return v.refuse(err, withdrawPage)
	case step == "change" || !v.page.Tenant.TakesReturns():
		return v.Answer.Preview(func(*handlers.Request) error { return withdrawPage(v) })
	case step != "confirm":
		return v.Answer.Preview(func(*handlers.Request) error {
			return v.Answer.Draw(view.ConfirmWithdrawal(v.page, statement))
		})
	}
	pass, err := v.customer.Withdraw(v.Ctx(), statement)
	return v.finish(err, withdrawPage, v.page.URL("/withdraw/"+string(pass)))
}
