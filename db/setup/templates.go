package setup

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/notice"
)

// SaveTemplate stores a shop's own text, in place of any earlier one of that kind and language.
func SaveTemplate(tx *db.Tx, t notice.Template) error {
	return tx.Exec(`
		INSERT INTO templates (kind, language, text, approved_by) VALUES ($1, $2, $3, nullif($4, ''))
		ON CONFLICT (tenant, kind, language) DO UPDATE
		SET (text, approved_by, before_upgrade) = (excluded.text, excluded.approved_by, NULL)`,
		t.Kind, t.Language, t.Text, t.ApprovedBy)
}

// DeleteTemplate deletes a shop's own text.
func DeleteTemplate(tx *db.Tx, kind notice.Kind, language notice.Language) error {
	return tx.Exec(`DELETE FROM templates WHERE kind = $1 AND language = $2`, kind, language)
}
