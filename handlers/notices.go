package handlers

import (
	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/views"
)

// Notices lists every template.
func Notices(r *Request) error {
	return r.page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		writer, err := tx.Policies.Writer()
		return views.Notices(f, writer.Templates), err
	})
}

func (r *Request) template() (notice.Kind, notice.Language) {
	return notice.Kind(r.Part("kind")), notice.Language(r.Part("language"))
}

// Template shows one template beside its preview: of what was typed, if anything was.
func Template(r *Request) error {
	kind, language := r.template()
	spec, known := kind.Spec()
	if !known || language.Known() != language {
		return db.ErrNotFound
	}
	return r.page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		writer, err := tx.Policies.Writer()
		if err != nil {
			return nil, err
		}
		page := views.TemplatePage{Spec: spec, Saved: writer.Templates.Find(kind, language)}
		page.Shown = page.Saved
		if r.form().Has("text") {
			page.Shown = notice.Typed(kind, language, r.field("text"))
		}
		page.Preview = writer.Preview(page.Shown)
		page.People, err = read.AllPeople(tx)
		return views.Template(f, page), err
	})
}

// SaveTemplate previews, saves, approves or resets a template, as its button says.
func SaveTemplate(r *Request) error {
	kind, language := r.template()
	here := views.TemplateURL(kind, language)
	switch r.field("do") {
	case "save":
		err := r.settings().SaveTemplate(r.Ctx(), kind, language, r.field("text"), false)
		return r.finish(err, Template, here, "Saved.")
	case "approve":
		err := r.settings().SaveTemplate(r.Ctx(), kind, language, r.field("text"), true)
		return r.finish(err, Template, here, "Saved, and approved in advance.")
	case "reset":
		err := r.settings().ResetTemplate(r.Ctx(), kind, language)
		return r.finish(err, Template, here, "The built-in text is back.")
	}
	if err := notice.Typed(kind, language, r.field("text")).Check(); err != nil {
		return r.finish(err, Template, "", "")
	}
	return r.preview(Template)
}
