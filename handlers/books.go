package handlers

import (
	"io"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/ledger"
	"github.com/refundry/refundry/domain/sheet"
	"github.com/refundry/refundry/runtime/books"
	"github.com/refundry/refundry/views"
)

func (r *Request) books() books.Books { return books.Books{DB: r.DB, By: r.Person} }

func (r *Request) month() ledger.Month { return ledger.Month(r.Part("month")) }

// Month shows the month that the path names, or else the next one to close.
func Month(r *Request) error {
	return r.page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		m, err := read.MonthOf(tx, r.month())
		return views.Month(f, m), err
	})
}

// CloseMonth closes a month.
func CloseMonth(r *Request) error {
	_, err := r.books().Close(r.Ctx(), r.month())
	return r.finish(err, Month, views.MonthURL(r.month()), r.month().Name()+" is closed.")
}

// ExportMonth downloads a month.
func ExportMonth(r *Request) error {
	return r.sheet("refunds-"+string(r.month()), func(out io.Writer, format sheet.Format) error {
		return r.books().Export(r.Ctx(), r.month(), format, out)
	})
}
