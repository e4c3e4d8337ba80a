// Package migrations holds the steps of the schema that SQL cannot take. It imports only pure packages.
package migrations

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"

	"github.com/lib/pq"
	"github.com/pressly/goose/v3"

	"github.com/refundry/refundry/domain/notice"
)

// Notices takes the amounts out of shops' own templates. A template keeps what it was until a lead saves it again.
func Notices() *goose.Migration {
	return goose.NewGoMigration(17, &goose.GoFunc{RunTx: upgradeTemplates}, nil)
}

func upgradeTemplates(ctx context.Context, tx *sql.Tx) error {
	if _, err := tx.ExecContext(ctx, `ALTER TABLE templates ADD before_upgrade json`); err != nil {
		return err
	}
	var tenants pq.StringArray
	if err := tx.QueryRowContext(ctx, `SELECT ARRAY(SELECT id FROM tenants ORDER BY id)`).Scan(&tenants); err != nil {
		return err
	}
	for _, tenant := range tenants {
		if err := upgradeTenant(ctx, tx, tenant); err != nil {
			return fmt.Errorf("upgrade the templates of %s: %w", tenant, err)
		}
	}
	return nil
}

func upgradeTenant(ctx context.Context, tx *sql.Tx, tenant string) error {
	// Row security shows one tenant's rows at a time, to a migration too.
	if _, err := tx.ExecContext(ctx, `SELECT set_config('app.tenant', $1, true)`, tenant); err != nil {
		return err
	}
	var rows []byte
	err := tx.QueryRowContext(ctx, `
		SELECT coalesce(json_agg(t ORDER BY kind, language), '[]') FROM templates t`).Scan(&rows)
	if err != nil {
		return err
	}
	var templates []notice.Template
	if err := json.Unmarshal(rows, &templates); err != nil {
		return err
	}
	for _, stored := range templates {
		if err := upgradeTemplate(ctx, tx, stored); err != nil {
			return err
		}
	}
	return nil
}

func upgradeTemplate(ctx context.Context, tx *sql.Tx, stored notice.Template) error {
	upgraded := stored.Upgraded()
	if upgraded == stored {
		return nil
	}
	before, _ := json.Marshal(stored)
	after, _ := json.Marshal(upgraded)
	_, err := tx.ExecContext(ctx, `
		UPDATE templates SET (text, approved_by, before_upgrade) = ($3, nullif($4, ''), $5)
		WHERE kind = $1 AND language = $2`,
		stored.Kind, stored.Language, upgraded.Text, upgraded.ApprovedBy, string(before))
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `
		INSERT INTO audit (at, actor, event, before, after) VALUES (now(), 'operator', 'template.upgraded', $1, $2)`,
		string(before), string(after))
	return err
}
