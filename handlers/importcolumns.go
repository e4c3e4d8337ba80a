package handlers

import (
	"net/http"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/views"
)

// ColumnsPage asks how to read an upload. Once its encoding is known, it shows what a mapping makes of it:
// at first a guess, and then the one in the form.
func ColumnsPage(r *Request) error {
	upload, err := r.upload()
	if err != nil {
		return err
	}
	if upload.State != imports.Asking {
		return r.redirect("/import", "")
	}
	return r.page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		if upload.Sample.Readings != nil {
			return views.ChooseEncoding(f, upload), nil
		}
		page := views.Columns{Upload: upload, Mapping: *upload.Mapping}
		if r.Request().Method == http.MethodPost && r.field("do") != "encoding" {
			page.Mapping = r.typedMapping(page.Mapping)
		}
		var err error
		if page.Preview, err = upload.Sample.Preview(page.Mapping, tx.Tenant.Settings.Zone.Location()); err != nil {
			page.Lacks = fault.Message(err)
		}
		return views.MapColumns(f, page), nil
	})
}

// MapColumns takes the form's encoding, previews its mapping or, once the person says so, imports by that.
func MapColumns(r *Request) error {
	upload, err := r.upload()
	if err != nil {
		return err
	}
	if upload.State != imports.Asking {
		return r.preview(ColumnsPage)
	}
	if r.field("do") == "encoding" {
		chosen := imports.Encoding(r.field("encoding"))
		return r.nextUpload(r.uploads().ChooseEncoding(r.Ctx(), upload.ID, chosen), upload.StartedAt, ColumnsPage)
	}
	mapping := r.typedMapping(*upload.Mapping)
	// The page itself says what is wrong with a mapping that cannot be tried.
	if err := r.uploads().Try(r.Ctx(), upload.ID, mapping); err != nil && fault.CodeOf(err) == fault.Internal {
		return err
	}
	if r.field("do") == "import" {
		return r.nextUpload(r.uploads().Confirm(r.Ctx(), upload.ID, mapping), upload.StartedAt, ColumnsPage)
	}
	return r.preview(ColumnsPage)
}

func (r *Request) upload() (imports.Upload, error) {
	return Read(r, func(tx *db.Tx) (imports.Upload, error) { return tx.Uploads.Get(db.ForReading, r.uploadID()) })
}

func (r *Request) typedMapping(offered imports.Mapping) imports.Mapping {
	m := imports.Mapping{
		Kind:    offered.Kind,
		Columns: map[imports.Field]string{},
		Values:  map[imports.Field]string{},
		Words:   map[imports.Field]map[string]string{},
		Spelling: imports.Spelling{
			Dates:    imports.DateOrder(r.field("dates")),
			Decimals: money.Mark(r.field("decimals")),
		},
	}
	for _, c := range m.Kind.Layout().Columns {
		if heading := r.field("column." + string(c.Field)); heading != "" {
			m.Columns[c.Field] = heading
		} else if value := r.field("value." + string(c.Field)); value != "" {
			m.Values[c.Field] = value
		}
		for word, name := range r.under("word." + string(c.Field)) {
			if r.field(name) != "" {
				if m.Words[c.Field] == nil {
					m.Words[c.Field] = map[string]string{}
				}
				m.Words[c.Field][word] = r.field(name)
			}
		}
	}
	if offered.Store() != "" {
		m.Shopify = offered.Shopify
		m.WooCommerce = offered.WooCommerce
		m.Columns = offered.Columns
	}
	return m
}
