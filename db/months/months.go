// Package months holds the SQL that closes a month of the books, and reads a closed one back.
// It imports db and the domain.
package months

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/ledger"
	"github.com/refundry/refundry/domain/shop"
)

// AddCutoff fixes when a month starts and ends, and in which zone.
func AddCutoff(tx *db.Tx, p ledger.Period) error {
	return tx.Exec(`INSERT INTO cutoffs (month, zone, starts_at, ends_at) VALUES ($1, $2, $3, $4)`,
		p.Month, p.Zone.Location().String(), p.From, p.To)
}

// AddPart stores some rows of a month's export. Parts are numbered from 1.
func AddPart(tx *db.Tx, month ledger.Month, part int, rows []ledger.Row) error {
	return tx.Exec(`INSERT INTO closed_rows (month, part, cells) VALUES ($1, $2, $3)`, month, part, db.JSON(rows))
}

// Part reads the rows that AddPart stored. It returns one list of rows, or none past the last part.
func Part(tx *db.Tx, month ledger.Month, part int) ([][]ledger.Row, error) {
	return db.Documents[[]ledger.Row](tx, `SELECT cells FROM closed_rows WHERE month = $1 AND part = $2`, month, part)
}

// AddClosing records who closed a month, and its summary.
func AddClosing(tx *db.Tx, month ledger.Month, by shop.UserID, summary ledger.Summary) error {
	return tx.Exec(`INSERT INTO closings (month, closed_by, closed_at, summary) VALUES ($1, $2, $3, $4)`,
		month, by, tx.Now, db.JSON(summary))
}
