package handlers

import (
	"io"
	"iter"
	"mime/multipart"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
)

// form is what was posted. The web app has parsed it already, within the route's limit.
func (r *Request) form() url.Values { return r.Request().Form }

func (r *Request) field(name string) string { return strings.TrimSpace(r.form().Get(name)) }

func (r *Request) ticked(name string) bool { return r.field(name) != "" }

func fields[T ~string](r *Request, name string) []T {
	var values []T
	for _, value := range r.form()[name] {
		values = append(values, T(value))
	}
	return values
}

// under yields the fields named prefix.REST, each as its REST and its whole name.
func (r *Request) under(prefix string) iter.Seq2[string, string] {
	return func(yield func(rest, name string) bool) {
		for name := range r.form() {
			if rest, ok := strings.CutPrefix(name, prefix+"."); ok && !yield(rest, name) {
				return
			}
		}
	}
}

// number reads a whole number. An empty field is zero.
func (r *Request) number(name string) (int, error) {
	if r.field(name) == "" {
		return 0, nil
	}
	n, err := strconv.Atoi(r.field(name))
	if err != nil || n < 0 {
		return 0, fault.Invalid.Errorf("%q is not a whole number.", r.field(name))
	}
	return n, nil
}

// units reads the fields named prefix.LINE, leaving out zeros.
func (r *Request) units(prefix string) (order.Units, error) {
	units := order.Units{}
	for line, name := range r.under(prefix) {
		n, err := r.number(name)
		if err != nil {
			return nil, err
		}
		if n > 0 {
			units[order.LineID(line)] = n
		}
	}
	return units, nil
}

// amount reads a field in the currency of an order.
func (r *Request) amount(name string, orderID order.ID) (money.Amount, error) {
	if r.field(name) == "" {
		return 0, nil
	}
	return Read(r, func(tx *db.Tx) (money.Amount, error) {
		orders, err := tx.Orders.Load(db.ForReading, []order.ID{orderID})
		if err != nil {
			return 0, err
		}
		if orders[orderID] == nil {
			return 0, fault.Invalid.Errorf("Choose an order.")
		}
		return orders[orderID].Snapshot.Currency.ParseTyped(r.field(name))
	})
}

// day reads a date as noon in the zone of the shop's policy, in which windows are counted. An empty field is zero.
func (r *Request) day(name string) (time.Time, error) {
	if r.field(name) == "" {
		return time.Time{}, nil
	}
	return Read(r, func(tx *db.Tx) (time.Time, error) {
		policy, err := tx.Policies.Get(tx.Tenant.Policy)
		if err != nil {
			return time.Time{}, err
		}
		noon, err := time.ParseInLocation("2006-01-02 15", r.field(name)+" 12", policy.TimeZone.Location())
		if err != nil {
			return noon, fault.Invalid.Errorf("%q is not a date written like 2026-03-08.", r.field(name))
		}
		return noon.UTC(), nil
	})
}

// files are those that were chosen in a field.
func (r *Request) files(name string) []*multipart.FileHeader {
	if r.Request().MultipartForm == nil {
		return nil
	}
	return r.Request().MultipartForm.File[name]
}

// attachments reads the files of the field "files".
func (r *Request) attachments() ([]ticket.Attachment, error) {
	var files []ticket.Attachment
	for _, header := range r.files("files") {
		file, err := header.Open()
		if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(io.LimitReader(file, ticket.MaxAttachment+1))
		file.Close()
		if err != nil {
			return nil, err
		}
		files = append(files, ticket.Attachment{Name: header.Filename, Content: content})
	}
	return files, nil
}
