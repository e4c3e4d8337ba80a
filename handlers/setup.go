package handlers

import (
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/views"
)

// SetupPage asks for the first shop and its admin.
func SetupPage(r *Request) error {
	return r.Answer.Draw(views.Setup(r.Answer.BareFrame(), accounts.MinPassword))
}

// Setup creates them.
func Setup(r *Request) error {
	first := accounts.FirstShop{
		Shop:     r.Form.Text("shop"),
		Email:    r.Form.Text("email"),
		Name:     r.Form.Text("name"),
		Password: r.Form.Values().Get("password"),
	}
	var session accounts.Secret
	var err error
	first.Policy, err = policy.Pack(r.Form.Text("pack")).Source()
	if err == nil && r.Form.Text("limit") != "" {
		err = first.Settings.AllowSelfApproval(r.Form.Text("currency"), r.Form.Text("limit"))
	}
	if err == nil {
		session, err = visitorAccounts(r).SetUp(r.Ctx(), accounts.Secret(r.Part("code")), first)
	}
	return startSession(r, session, err, SetupPage, "/")
}
