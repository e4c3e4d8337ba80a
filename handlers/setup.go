package handlers

import (
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/views"
)

// SetupPage asks for the first shop and its admin.
func SetupPage(r *Request) error { return r.draw(views.Setup(r.frame(), accounts.MinPassword)) }

// Setup creates them.
func Setup(r *Request) error {
	first := accounts.FirstShop{
		Shop:     r.field("shop"),
		Email:    r.field("email"),
		Name:     r.field("name"),
		Password: r.form().Get("password"),
	}
	var session accounts.Secret
	var err error
	first.Policy, err = policy.Pack(r.field("pack")).Source()
	if err == nil && r.field("limit") != "" {
		err = first.Settings.AllowSelfApproval(r.field("currency"), r.field("limit"))
	}
	if err == nil {
		session, err = r.visitor().SetUp(r.Ctx(), accounts.Secret(r.Part("code")), first)
	}
	return r.enter(session, err, SetupPage, "/")
}
