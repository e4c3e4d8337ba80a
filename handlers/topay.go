package handlers

import (
	"io"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/ledger"
	"github.com/refundry/refundry/domain/sheet"
	"github.com/refundry/refundry/runtime/workflow/desk"
	"github.com/refundry/refundry/views"
)

// ToPay lists the payments that wait for a person.
func ToPay(r *Request) error { return toPayPage(r, views.ToPayPage{}) }

func toPayPage(r *Request, page views.ToPayPage) error {
	return r.Answer.Page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		var err error
		if page.Items, err = read.ToPay(tx); err != nil {
			return nil, err
		}
		if page.Lists, err = read.PayLists(tx, r.Person.ID); err != nil {
			return nil, err
		}
		page.People, err = read.AllPeople(tx)
		return views.ToPay(f, page), err
	})
}

// ClaimList claims the ticked payments for paying in bulk.
func ClaimList(r *Request) error {
	var wanted []desk.Wanted
	for _, key := range fields[string](r, "key") {
		wanted = append(wanted, desk.Wanted{
			Key:         key,
			Refunded:    r.Form.Text("refunded." + key),
			FreshExport: r.Form.Ticked("fresh"),
		})
	}
	left, err := r.Desk().ClaimList(r.Ctx(), wanted)
	again := func(r *Request) error { return toPayPage(r, views.ToPayPage{Left: left}) }
	if err == nil && len(left) > 0 {
		again = partly(again)
		err = fault.Conflict.Errorf("Claimed %d of %d. Do not pay the others.", len(wanted)-len(left), len(wanted))
	}
	return r.Answer.Finish(err, again, "/to-pay", "They are yours alone. Download the list.")
}

// DownloadList returns what is left to pay of one of the person's own lists.
func DownloadList(r *Request) error {
	list := ledger.ListID(r.Part("list"))
	payments, err := Read(r, func(tx *db.Tx) ([]ledger.Listed, error) { return read.Listed(tx, r.Person.ID, list) })
	if err != nil {
		return r.Answer.Finish(err, ToPay, "", "")
	}
	return r.Answer.Sheet(string(list), func(out io.Writer, format sheet.Format) error {
		return ledger.WriteList(out, format, payments)
	})
}
