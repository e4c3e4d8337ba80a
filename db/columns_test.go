package db_test

import (
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/dbtest"
	"github.com/refundry/refundry/domain/ticket"
)

func wantErrorNaming(t *testing.T, err error, name string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), name) {
		t.Errorf("got %v, want an error that names %s", err, name)
	}
}

func TestALoadFailsIfAColumnWasRenamed(t *testing.T) {
	t.Parallel()
	s := shopWithAPaidAndAPendingRefund(t)
	for table, column := range map[string]string{
		"tenants": "halted", "tickets": "assignee", "orders": "typists", "approvals": "stopped", "steps": "reference",
	} {
		// The error rolls the renaming back.
		err := s.DB.As(t.Context(), s.ID, func(tx *db.Tx) error {
			dbtest.Must(t, tx.Exec(`ALTER TABLE `+table+` RENAME `+column+` TO renamed`))
			if err := tx.Enter(s.ID); err != nil {
				return err
			}
			_, err := tx.Tickets.Load(db.ForReading, []ticket.ID{"T-1"})
			return err
		})
		wantErrorNaming(t, err, column)
	}
}

func TestALoadFailsIfAColumnHasNoField(t *testing.T) {
	t.Parallel()
	_, err := db.Rows[ticket.Note](dbtest.Open(t).Lookup(t.Context()), `SELECT 'n-1' AS id, 'Hello' AS text`)
	wantErrorNaming(t, err, `"text"`)
}

func TestAWriteFailsIfAKeyAndAColumnDoNotMatch(t *testing.T) {
	t.Parallel()
	type row struct {
		ID    string    `json:"id"`
		Sent  time.Time `json:"sent_at"`
		Ended time.Time `json:"finished_at,omitzero"`
	}
	tx := dbtest.Open(t).Lookup(t.Context())
	rows := db.JSON([]row{{ID: "s-1", Sent: tx.Now}})
	const insert = `INSERT INTO submissions (id, sent_at, ended_at) SELECT id, sent_at, ended_at FROM `
	for source, name := range map[string]string{
		`json_populate_recordset(NULL::submissions, $1)`:                               "finished_at",
		`json_to_recordset($1) n (id text, sent_at timestamptz, ended_at timestamptz)`: "ended_at",
	} {
		for range 2 { // a statement that was refused must not count as checked
			wantErrorNaming(t, tx.Exec(insert+source, rows), name)
		}
	}
}
