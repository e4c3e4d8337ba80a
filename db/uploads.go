package db

import (
	"time"

	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/words"
)

// UploadStore keeps the files that are being imported, and the mappings of their columns.
type UploadStore struct{ tx *Tx }

const (
	// UploadKept is how long an upload's outcome and rejected records are kept.
	UploadKept = 24 * time.Hour
	// UploadLease is how long an upload may go without a heartbeat before it counts as cut short.
	UploadLease = 20 * time.Second
	// MaxMappings is how many mappings a shop keeps. Beyond that, the oldest are deleted.
	MaxMappings = 100
)

// Add stores uploads in their order.
func (s UploadStore) Add(uploads []imports.Upload) error {
	return write(s.tx, `
		INSERT INTO uploads (id, kind, name, state, outcome, sample, mapping, started_at, alive_until)
		SELECT id, kind, name, state, outcome, sample, mapping, $2, $3
		FROM json_populate_recordset(NULL::uploads, $1)`,
		uploads, s.tx.Now, s.tx.Now.Add(UploadLease))
}

// uploadColumns read an upload as it stands at the time $1.
// The column why has the sentences that earlier releases stored. Today the reason is part of the outcome.
const uploadColumns = `id, kind, name, started_at, records, percent,
	jsonb_build_object('why', why) || coalesce(outcome::jsonb, '{}') AS outcome,
	CASE WHEN state IN ('done', 'stopped') OR alive_until > $1 THEN state ELSE 'cut_short' END AS state`

// Get loads one upload, with its sample and mapping.
func (s UploadStore) Get(locking Locking, id imports.UploadID) (imports.Upload, error) {
	return Row[imports.Upload](s.tx, `
		SELECT `+uploadColumns+`, sample, mapping
		FROM uploads WHERE id = $2`+string(locking), s.tx.Now, id)
}

// Latest lists the latest uploads first, without their samples.
func (s UploadStore) Latest(limit int) ([]imports.Upload, error) {
	return Rows[imports.Upload](s.tx,
		`SELECT `+uploadColumns+` FROM uploads ORDER BY seq DESC LIMIT $2`, s.tx.Now, limit)
}

// CountLive counts the uploads that are not finished, and whose lease has not expired.
func (s UploadStore) CountLive() (int, error) {
	return First(Column[int](s.tx, `
		SELECT count(*) FROM uploads WHERE state NOT IN ('done', 'stopped') AND alive_until > $1`, s.tx.Now))
}

// Renew extends the leases of uploads whose files a server still holds.
func (s UploadStore) Renew(ids []imports.UploadID) error {
	return s.tx.Exec(`UPDATE uploads SET alive_until = $2 WHERE id = ANY($1)`, Texts(ids), s.tx.Now.Add(UploadLease))
}

// Save stores how far an upload is. Its sample goes once the import starts or is stopped.
func (s UploadStore) Save(u imports.Upload) error {
	return s.tx.Exec(`
		UPDATE uploads SET (state, records, percent, outcome, mapping, sample) =
			($2, $3, $4, $5, $6, CASE WHEN $2 IN ('asking', 'ready') THEN sample END)
		WHERE id = $1`, u.ID, u.State, u.Read, u.Percent, JSON(u.Outcome), JSON(u.Mapping))
}

// SaveSample replaces an upload's sample.
func (s UploadStore) SaveSample(id imports.UploadID, sample *imports.Sample) error {
	return s.tx.Exec(`UPDATE uploads SET sample = $2 WHERE id = $1`, id, JSON(sample))
}

// AddRejects stores the nth piece of an upload's rejected records.
func (s UploadStore) AddRejects(id imports.UploadID, n int, content []byte) error {
	return s.tx.Exec(`INSERT INTO rejects (upload_id, n, content) VALUES ($1, $2, $3)`, id, n, content)
}

// Rejects loads the nth piece of an upload's rejected records.
func (s UploadStore) Rejects(id imports.UploadID, n int) ([]byte, error) {
	return First(Column[[]byte](s.tx, `SELECT content FROM rejects WHERE upload_id = $1 AND n = $2`, id, n))
}

// Expire removes up to limit uploads whose time is up, with their rejected records, and says how many.
func (s UploadStore) Expire(limit int) (int, error) {
	gone, err := Column[string](s.tx, `
		DELETE FROM uploads
		WHERE id IN (
			SELECT id FROM uploads WHERE started_at < $1 AND alive_until < $2 LIMIT $3 FOR UPDATE SKIP LOCKED)
		RETURNING id`,
		s.tx.Now.Add(-UploadKept), s.tx.Now, limit)
	return len(gone), err
}

// Mappings lists the shop's mappings, the latest first.
func (s UploadStore) Mappings() ([]imports.SavedMapping, error) {
	return Rows[imports.SavedMapping](s.tx, `
		SELECT kind, header, name, mapping, saved_at FROM mappings ORDER BY saved_at DESC`)
}

// KeepMapping replaces the mapping for the same headings, if there is one.
func (s UploadStore) KeepMapping(name string, m imports.Mapping) error {
	err := s.tx.Exec(`
		INSERT INTO mappings (kind, header, name, mapping, saved_at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (kind, header, tenant) DO UPDATE SET (name, mapping, saved_at) = ($3, $4, $5)`,
		m.Kind, m.Header, name, JSON(m), s.tx.Now)
	if err != nil {
		return err
	}
	return s.tx.Exec(`
		DELETE FROM mappings
		WHERE (kind, header) IN (SELECT kind, header FROM mappings ORDER BY saved_at DESC OFFSET $1)`, MaxMappings)
}

// ForgetMapping removes a mapping.
func (s UploadStore) ForgetMapping(m imports.Mapping) error {
	_, err := First(Column[string](s.tx, `
		DELETE FROM mappings WHERE kind = $1 AND header = $2 RETURNING name`, m.Kind, m.Header))
	return err
}

// Forget removes all that the shop's uploads quote from their files, and leaves their counts.
func (s UploadStore) Forget() error {
	return s.tx.Exec(`
		WITH gone AS (DELETE FROM rejects)
		UPDATE uploads SET name = 'A file', sample = NULL, why = NULL,
			state = CASE state WHEN 'asking' THEN 'stopped' ELSE state END,
			outcome = (coalesce(outcome::jsonb, '{}') - 'problems' - 'rejects' || $1::jsonb)::json`,
		JSON(map[string]words.Text{"why": words.Of("imports.erased", nil)}))
}
