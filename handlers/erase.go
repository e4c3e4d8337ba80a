package handlers

import (
	"strings"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/views"
)

// ErasePage asks which customer to erase.
func ErasePage(r *Request) error { return r.erasePage(nil) }

func (r *Request) erasePage(preview *ticket.Erasure) error {
	return r.page(func(_ *db.Tx, f views.Frame) (templ.Component, error) { return views.Erase(f, preview), nil })
}

// PreviewErasure shows what would go.
// It is a POST, so that the address stays out of proxies' logs and the browser's history.
func PreviewErasure(r *Request) error {
	preview, err := r.Desk().PreviewErasure(r.Ctx(), r.field("email"))
	if err != nil {
		return r.finish(err, ErasePage, "", "")
	}
	return r.preview(func(r *Request) error { return r.erasePage(&preview) })
}

// Erase erases the customer, once their address is typed a second time.
func Erase(r *Request) error {
	err := fault.Invalid.Errorf("What you typed is not the customer's address, so nothing was erased.")
	if strings.EqualFold(r.field("again"), r.field("email")) {
		_, err = r.Desk().EraseCustomer(r.Ctx(), r.field("email"))
	}
	return r.finish(err, PreviewErasure, "/erase", "The customer is erased.")
}
