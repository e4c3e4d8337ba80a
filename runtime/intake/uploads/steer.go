package uploads

import (
	"context"
	"fmt"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
)

// change locks an upload that has not ended, calls apply, and saves the result.
func (u Uploads) change(ctx context.Context, id imports.UploadID, apply func(*db.Tx, *imports.Upload) error) error {
	return u.as(ctx, func(tx *db.Tx) error {
		row, err := tx.Uploads.Get(db.ForUpdate, id)
		if err != nil {
			return err
		}
		if !row.State.Live() {
			return fault.Conflict.Errorf("This import has ended. Choose the file again.")
		}
		if err := apply(tx, &row); err != nil {
			return err
		}
		return tx.Uploads.Save(row)
	})
}

var errUnderWay = fault.Conflict.Errorf("This file is being imported already.")

// asksColumns reports whether an upload waits for a mapping of this kind.
func asksColumns(row *imports.Upload, kind imports.Kind) bool {
	return row.State == imports.Asking && row.Kind == kind && row.Sample.Readings == nil
}

// ChooseEncoding says how an upload's text is encoded. That is not kept, since the next file may be someone else's.
func (u Uploads) ChooseEncoding(ctx context.Context, id imports.UploadID, chosen imports.Encoding) error {
	return u.change(ctx, id, func(tx *db.Tx, row *imports.Upload) error {
		if row.State != imports.Asking || row.Sample.Readings == nil {
			return fault.Conflict.Errorf("This file's encoding has been chosen already.")
		}
		if chosen == "" {
			return fault.Invalid.Errorf("Choose the encoding under which the text reads right.")
		}
		if err := chosen.Check(); err != nil {
			return err
		}
		row.State = imports.Ready
		row.Mapping = nil
		return tx.Uploads.SaveSample(id, &imports.Sample{Chosen: chosen})
	})
}

// Try asks the server that holds an upload to count its records by a mapping. The answer comes in its Sample.
func (u Uploads) Try(ctx context.Context, id imports.UploadID, m imports.Mapping) error {
	if err := m.Check(); err != nil {
		return err
	}
	return u.change(ctx, id, func(_ *db.Tx, row *imports.Upload) error {
		if !asksColumns(row, m.Kind) {
			return errUnderWay
		}
		row.Mapping = &m
		return nil
	})
}

// Confirm says how to read an upload, and keeps that for files with the same headings.
func (u Uploads) Confirm(ctx context.Context, id imports.UploadID, m imports.Mapping) error {
	return u.change(ctx, id, func(tx *db.Tx, row *imports.Upload) error {
		if !asksColumns(row, m.Kind) {
			return errUnderWay
		}
		preview, err := row.Sample.Preview(m, tx.Tenant.Settings.Zone.Location())
		if err != nil {
			return err
		}
		if preview.Rejected > 0 && preview.Good() == 0 {
			return fault.Invalid.Errorf("None of the first rows can be read in this way. The preview says why.")
		}
		m.Header = imports.HeaderOf(row.Sample.Header)
		row.State, row.Mapping = imports.Ready, &m
		// Shopify's mapping is not saved. Its dates and decimals change only when a spreadsheet saves the file, and the
		// next person's spreadsheet may differ.
		if m.Shopify {
			return nil
		}
		if err := tx.Uploads.KeepMapping(row.Name, m); err != nil {
			return err
		}
		after := fmt.Sprint(m.Kind, " ", m.Header)
		return tx.Audit(ticket.AuditEntry{Actor: u.By.ID, Event: "mapping.saved", After: after})
	})
}

// Stop ends an import. What it has stored stays.
func (u Uploads) Stop(ctx context.Context, id imports.UploadID) error {
	return u.change(ctx, id, func(_ *db.Tx, row *imports.Upload) error {
		row.State, row.Outcome.Why = imports.Stopped, words.Of("imports.stopped_by_person", nil)
		return nil
	})
}
