// Package returns is the customer's returns page. It needs no JavaScript and no cookie: a pass is in its address.
package returns

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/samber/lo"
	"golang.org/x/text/language"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/returns"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/workflow/customer"
	view "github.com/refundry/refundry/views/returns"
)

// MaxForm is the most bytes that a form with photos may have.
const MaxForm = returns.MaxUpload

// visit is one request of a customer.
type visit struct {
	*handlers.Request
	customer customer.Customer
	page     view.Page
	// pass is the one in the path, if that has one.
	pass returns.Token
}

// public makes a handler of one of the page's screens.
func public(screen func(*visit) error) handlers.Handler {
	return func(r *handlers.Request) error {
		v, err := newVisit(r)
		if err != nil {
			return err
		}
		return screen(v)
	}
}

func newVisit(r *handlers.Request) (*visit, error) {
	v := &visit{Request: r, pass: returns.Token(r.Part("pass"))}
	v.page = view.Page{Language: languageOf(r), Here: *r.Request().URL, Typed: r.Form.Values()}
	v.customer = customer.Customer{
		DB: r.DB, Tenant: shop.TenantID(r.Part("tenant")), From: r.RealIP(), Language: v.page.Language,
	}
	var err error
	v.page.Tenant, err = db.Get(r.Ctx(), r.DB, v.customer.Tenant, func(tx *db.Tx) (*shop.Tenant, error) {
		return tx.Tenant, nil
	})
	return v, err
}

// languageOf is the one that the customer chose or, with none, the first of their browser's that the page speaks.
func languageOf(r *handlers.Request) notice.Language {
	tags, _, _ := language.ParseAcceptLanguage(r.Request().Header.Get("Accept-Language")) // a bad one names none
	wanted := []notice.Language{notice.Language(r.QueryParam(view.LanguageField))}
	for _, tag := range tags {
		base, _ := tag.Base()
		wanted = append(wanted, notice.Language(base.String()))
	}
	found, _ := lo.Find(wanted, func(l notice.Language) bool { return slices.Contains(notice.Languages(), l) })
	return cmp.Or(found, notice.English)
}

// finish ends a form. It goes on to next or, after a refusal, draws a screen again with what was typed.
func (v *visit) finish(err error, again func(*visit) error, next string) error {
	switch fault.CodeOf(err) {
	case fault.Invalid, fault.Conflict, fault.Forbidden, fault.TooLarge, fault.TooMany:
		return v.refuse(err, again)
	default:
		if err != nil {
			return err
		}
	}
	return v.Redirect(http.StatusSeeOther, next)
}

func (v *visit) refuse(err error, again func(*visit) error) error {
	v.page.Refusal = returns.Explain(err)
	v.Answer.SetStatus(handlers.Status(err))
	return v.Answer.Preview(func(*handlers.Request) error { return again(v) })
}

func (v *visit) message() (returns.Message, error) {
	photos, err := v.Form.Attachments("photos")
	return returns.Message{Text: v.Form.Text("message"), Photos: photos}, err
}

// Problem answers a customer whose request went wrong. A shop whose page is closed looks like one that is not there.
func Problem(r *handlers.Request, problem error) error {
	v, err := newVisit(r)
	if err != nil || !v.page.Tenant.TakesReturns() {
		v.page.Tenant = nil
		if fault.CodeOf(problem) == fault.NotFound {
			problem = db.ErrNotFound
		}
	}
	return handlers.Draw(r.Context, handlers.Status(problem), view.Problem(v.page, returns.Explain(problem)))
}
