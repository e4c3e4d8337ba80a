package settings

import (
	"context"
	"encoding/json"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/setup"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/shop"
)

// SaveTemplate stores a shop's own text. An advance approval is of one text, so it lasts only if it is given again.
func (s Settings) SaveTemplate(
	ctx context.Context, kind notice.Kind, language notice.Language, text string, approve bool,
) error {
	template := notice.Typed(kind, language, text)
	event := shop.AuditEvent("template.saved")
	if approve {
		template.ApprovedBy = string(s.By.ID)
		event = "template.approved"
	}
	return s.replaceTemplate(ctx, event, template, func(tx *db.Tx) error { return setup.SaveTemplate(tx, template) })
}

// ResetTemplate goes back to the built-in text, which nobody has approved in advance.
func (s Settings) ResetTemplate(ctx context.Context, kind notice.Kind, language notice.Language) error {
	return s.replaceTemplate(ctx, "template.reset", notice.Templates{}.Find(kind, language),
		func(tx *db.Tx) error { return setup.DeleteTemplate(tx, kind, language) })
}

// replaceTemplate runs store, which puts next in force, and audits both texts.
func (s Settings) replaceTemplate(
	ctx context.Context, event shop.AuditEvent, next notice.Template, store func(*db.Tx) error,
) error {
	return s.change(ctx, event, leads, func(tx *db.Tx) (string, string, error) {
		if err := next.Check(); err != nil {
			return "", "", err
		}
		writer, err := tx.Policies.Writer()
		if err != nil {
			return "", "", err
		}
		saved := writer.Templates.Find(next.Kind, next.Language)
		if err := s.Seen.Check(saved.Seen()); err != nil {
			return "", "", err
		}
		saved.BeforeUpgrade = nil // the upgrade has its own audit record
		before, _ := json.Marshal(saved)
		after, _ := json.Marshal(next)
		return string(before), string(after), store(tx)
	})
}
