package handlers

import (
	"context"
	"fmt"
	"time"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/desk"
	"github.com/refundry/refundry/runtime/fault"
	"github.com/refundry/refundry/runtime/imports"
	"github.com/refundry/refundry/views"
)

// MaxImport is the most bytes in one upload.
const MaxImport = 256 << 20

// ImportPage asks for files.
func ImportPage(r *Request) error { return r.importPage(nil) }

func (r *Request) importPage(results []views.Imported) error {
	return r.page(func(_ *db.Tx, f views.Frame) (templ.Component, error) {
		return views.Import(f, fmt.Sprintf("%d MiB", MaxImport>>20), results), nil
	})
}

// Import reads the orders and then the tickets, and says what became of each.
func Import(r *Request) error {
	zone, err := r.Zone()
	if err != nil {
		return err
	}
	orders, err := upload(r, "orders", zone, imports.Orders, r.Desk().PutOrders)
	if err != nil {
		return err
	}
	tickets, err := upload(r, "tickets", zone, imports.Tickets, r.Desk().Submit)
	if err != nil {
		return err
	}
	if len(orders)+len(tickets) == 0 {
		return r.finish(fault.New(fault.Invalid, "Choose a file of orders, one of tickets, or both."), ImportPage, "", "")
	}
	return r.importPage(append(orders, tickets...))
}

// Zone is the shop's time zone, for imported times that name none.
func (r *Request) Zone() (*time.Location, error) {
	return Read(r, func(tx *db.Tx) (*time.Location, error) { return tx.Tenant.Settings.Zone.Location(), nil })
}

func upload[T any](r *Request, field string, zone *time.Location,
	read func(imports.File, func([]T) error) (imports.Report, error), store func(context.Context, []T) (desk.Stored, error),
) ([]views.Imported, error) {
	form := r.Request().MultipartForm
	if form == nil || len(form.File[field]) == 0 {
		return nil, nil
	}
	header := form.File[field][0]
	file, err := header.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var total desk.Stored
	report, err := read(imports.File{Reader: file, Zone: zone}, func(batch []T) error { return total.Add(store(r.Ctx(), batch)) })
	result := views.Imported{Name: header.Filename + " · " + field, Added: total.Added, Updated: total.Updated, Unchanged: total.Unchanged, Rejected: report.Rejected}
	for _, problem := range report.Problems {
		result.Problems = append(result.Problems, problem.String())
	}
	if err != nil && fault.CodeOf(err) != fault.Internal {
		result.Error, err = "Stopped: "+fault.Message(err), nil
	}
	return []views.Imported{result}, err
}
