package handlers

import (
	"io"
	"net/http"
	"strings"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/views"
)

const draftSaved = "The draft is saved."

// seenDraft is the hash of the draft, which is its version.
func (r *Request) seenDraft() sha.Hash { return sha.Hash(r.seen()) }

func (r *Request) draftPage(draw func(*db.Tx, views.Frame, views.DraftPage) (templ.Component, error)) error {
	return r.page(func(tx *db.Tx, f views.Frame) (_ templ.Component, err error) {
		var page views.DraftPage
		if page.Draft, err = tx.Policies.Draft(); err != nil {
			return nil, err
		}
		// A form that comes back still rests on the draft that it began from, until its lead is told of the newer one.
		page.Seen = page.Draft.Hash()
		if r.seenDraft() != "" && !r.refused.Stale {
			page.Seen = r.seenDraft()
		}
		if page.People, err = read.AllPeople(tx); err != nil {
			return nil, err
		}
		return draw(tx, f, page)
	})
}

// DraftForm shows the draft field by field.
func DraftForm(r *Request) error { return r.draftForm("") }

// draftForm unfolds the clause with the key open.
func (r *Request) draftForm(open string) error {
	return r.draftPage(func(_ *db.Tx, f views.Frame, page views.DraftPage) (templ.Component, error) {
		values := r.form()
		if r.Request().Method == http.MethodGet {
			values = draftValues(page.Draft)
		}
		return views.DraftForm(f, page, values, open), nil
	})
}

// SaveDraftForm saves the form. A button that adds, removes or moves a clause only draws it again.
func SaveDraftForm(r *Request) error {
	if open, rearranged := r.rearrange(); rearranged {
		return r.preview(func(r *Request) error { return r.draftForm(open) })
	}
	source, err := r.typedPolicy()
	if err == nil {
		err = r.settings().SaveDraft(r.Ctx(), r.seenDraft(), string(source), r.field("skill"))
	}
	return r.finish(err, DraftForm, views.ReviewURL, draftSaved)
}

// DraftYAML shows the draft as text, and the packs.
func DraftYAML(r *Request) error {
	return r.draftPage(func(_ *db.Tx, f views.Frame, page views.DraftPage) (templ.Component, error) {
		return views.DraftYAML(f, page), nil
	})
}

// SaveDraftYAML saves what was pasted or uploaded.
func SaveDraftYAML(r *Request) error {
	source, err := r.uploadedOrTyped("source")
	if err != nil {
		return err
	}
	skill, err := r.uploadedOrTyped("skill")
	if err != nil {
		return err
	}
	err = r.settings().SaveDraft(r.Ctx(), r.seenDraft(), source, skill)
	return r.finish(err, DraftYAML, views.ReviewURL, draftSaved)
}

// uploadedOrTyped prefers a file to the text field of the same name, and puts it there, to be mended after a refusal.
func (r *Request) uploadedOrTyped(name string) (string, error) {
	chosen := r.files(name + "_file")
	if len(chosen) == 0 {
		return r.form().Get(name), nil
	}
	file, err := chosen[0].Open()
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(imports.Text(file))
	r.form().Set(name, strings.ToValidUTF8(string(text), "�"))
	return string(text), err
}

// StartFromPack replaces the draft's policy with a pack, and keeps its SKILL.md.
func StartFromPack(r *Request) error {
	draft, err := Read(r, func(tx *db.Tx) (db.Draft, error) { return tx.Policies.Draft() })
	if err != nil {
		return err
	}
	source, err := policy.Pack(r.field("pack")).Source()
	if err == nil {
		err = r.settings().SaveDraft(r.Ctx(), r.seenDraft(), string(source), draft.Skill)
	}
	return r.finish(err, DraftYAML, views.YAMLURL, draftSaved)
}

// DiscardDraft throws the draft away.
func DiscardDraft(r *Request) error {
	err := r.settings().DiscardDraft(r.Ctx(), r.seenDraft())
	return r.finish(err, ReviewDraft, "/policy", "The draft is discarded.")
}

// ReviewDraft shows what the draft changes, and replays it.
func ReviewDraft(r *Request) error {
	return r.draftPage(func(tx *db.Tx, f views.Frame, page views.DraftPage) (_ templ.Component, err error) {
		var review views.Review
		if page.Draft.EditedBy != "" {
			review, err = r.review(tx, page.Draft.Policy, page.Draft.Skill)
		}
		return views.DraftReview(f, page, review), err
	})
}

// SubmitDraft hands the draft to finance.
func SubmitDraft(r *Request) error {
	version, err := r.settings().SubmitDraft(r.Ctx(), r.seenDraft())
	return r.finish(err, ReviewDraft, views.VersionURL(version), "Submitted to finance.")
}
