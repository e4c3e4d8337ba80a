package db

import (
	"cmp"
	"database/sql"
	"time"

	"github.com/riverqueue/river"

	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// SyncStore keeps how far each connector has read, and what it must read again.
type SyncStore struct{ tx *Tx }

const (
	syncQueue    = "sync"
	deliverQueue = "deliver"
	// deliveriesKept is longer than any service goes on repeating a webhook.
	deliveriesKept = 7 * 24 * time.Hour
	maxSkipped     = 20
)

// SyncJob prompts a connector's reads. Like every job, it finds in the rows whether there is anything to do.
type SyncJob struct {
	Tenant shop.TenantID `json:"tenant"`
	Slot   shop.Slot     `json:"slot"`
}

// Kind implements river.JobArgs.
func (SyncJob) Kind() string { return syncQueue }

// Prompt inserts a SyncJob.
func (s SyncStore) Prompt(slot shop.Slot) error {
	return s.tx.Jobs.prompt(SyncJob{s.tx.Tenant.ID, slot})
}

func (s JobStore) prompt(job river.JobArgs) error {
	_, err := s.tx.db.jobs.InsertTx(s.tx.ctx, s.tx.tx.Tx, job, &river.InsertOpts{Queue: job.Kind(), MaxAttempts: 1})
	return err
}

// PromptDue queues a job for each connector that has something to read or deliver. It also deletes up to limit old
// webhook ids, and returns how many.
func (s SyncStore) PromptDue(limit int) (int, error) {
	if len(s.tx.Tenant.Connectors) == 0 {
		return 0, nil
	}
	due, err := Rows[struct {
		Slot    shop.Slot `db:"slot"`
		Read    bool      `db:"read"`
		Deliver bool      `db:"deliver"`
	}](s.tx, `
		SELECT slot, coalesce(pull_at <= $1, false)
				OR EXISTS (SELECT FROM rereads r WHERE r.slot = c.slot AND retry_at <= $1) AS read,
			EXISTS (SELECT FROM outbox o WHERE o.slot = c.slot AND retry_at <= $1) AS deliver
		FROM connectors c`, s.tx.Now)
	if err != nil {
		return 0, err
	}
	for _, c := range due {
		if c.Read {
			if err := s.Prompt(c.Slot); err != nil {
				return 0, err
			}
		}
		if c.Deliver {
			if err := s.tx.Outbox.Prompt(c.Slot); err != nil {
				return 0, err
			}
		}
	}
	forgotten, err := Column[bool](s.tx, `
		DELETE FROM deliveries
		WHERE (id, slot) IN (SELECT id, slot FROM deliveries WHERE at < $1 LIMIT $2 FOR UPDATE SKIP LOCKED)
		RETURNING true`,
		s.tx.Now.Add(-deliveriesKept), limit)
	return len(forgotten), err
}

// Taken is a process's lease on the pull, the rereads or the outbox rows that one transaction took. The rows are
// recognised by their due time, so a row that was finished or postponed is no longer part of the lease.
type Taken struct {
	slot  shop.Slot
	until []string
}

// Taken returns the lease on whatever this transaction takes of a slot.
func (s SyncStore) Taken(slot shop.Slot) *Taken {
	return &Taken{slot, []string{s.tx.Now.Add(ticket.Lease).Format(time.RFC3339Nano)}}
}

// Renew extends the lease. It remembers the earlier due times too, because this transaction may fail.
func (t *Taken) Renew(tx *Tx) error {
	t.until = append(t.until, tx.Syncs.Taken(t.slot).until...)
	return tx.Exec(`
		WITH pull AS (UPDATE connectors SET pull_at = $3 WHERE slot = $1 AND pull_at = ANY($2::timestamptz[])),
		reread AS (UPDATE rereads SET retry_at = $3 WHERE slot = $1 AND retry_at = ANY($2))
		UPDATE outbox SET retry_at = $3 WHERE slot = $1 AND retry_at = ANY($2)`,
		t.slot, Texts(t.until), tx.Now.Add(ticket.Lease))
}

// TakePull gives this caller the connector's next page, if that is due, and returns its cursor.
func (s SyncStore) TakePull(c Connector) (cursor string, taken bool, _ error) {
	cursors, err := Column[string](s.tx, `
		UPDATE connectors SET pull_at = $4
		WHERE slot = $1 AND setup = $2 AND pull_at <= $3 AND coalesce(paused_until <= $3, true)
		RETURNING cursor`, c.Slot, c.Setup, s.tx.Now, s.tx.Now.Add(ticket.Lease))
	return cmp.Or(cursors...), len(cursors) > 0, err
}

// Pulled advances the cursor, unless another process has already done so.
func (s SyncStore) Pulled(c Connector, from, to string, next time.Time) error {
	return s.tx.Exec(`
		UPDATE connectors SET cursor = $4, pull_at = $5, synced_at = $6 WHERE slot = $1 AND via = $2 AND cursor = $3`,
		c.Slot, c.Via, from, to, next, s.tx.Now)
}

// PullAt says when to pull next. The zero time means never.
func (s SyncStore) PullAt(c Connector, next time.Time) error {
	pullAt := sql.NullTime{Time: next, Valid: !next.IsZero()}
	return s.tx.Exec(`UPDATE connectors SET pull_at = $3 WHERE slot = $1 AND setup = $2`, c.Slot, c.Setup, pullAt)
}

// Pause stops all reads from a connector for the given time.
func (s SyncStore) Pause(slot shop.Slot, wait time.Duration) error {
	return s.tx.Exec(`
		UPDATE connectors SET paused_until = $2, pull_at = CASE WHEN pull_at > $2 THEN $2 ELSE pull_at END
		WHERE slot = $1`, slot, s.tx.Now.Add(wait))
}

// NoteSkipped keeps the latest reasons for which records could not be read.
func (s SyncStore) NoteSkipped(slot shop.Slot, reasons []string) error {
	if len(reasons) == 0 {
		return nil
	}
	return s.tx.Exec(`
		UPDATE connectors SET skipped = ($2::text[] || ARRAY(SELECT s FROM unnest(skipped) s WHERE s <> ALL($2)))[:$3]
		WHERE slot = $1`,
		slot, Texts(reasons), maxSkipped)
}

// FirstDelivery notes a webhook's id, and reports whether it is new.
func (s SyncStore) FirstDelivery(slot shop.Slot, id string) (bool, error) {
	added, err := Column[bool](s.tx, `
		INSERT INTO deliveries (slot, id, at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING true`,
		slot, id, s.tx.Now)
	return len(added) > 0, err
}

// Reread is one record, or one payment, that a connector is to read again.
type Reread struct {
	Payment  bool   `db:"payment"`
	Record   string `db:"record"`
	Hints    int    `db:"hints"`
	Attempts int    `db:"attempts"`
}

// WantRereads queues records and payments to be read again. It skips a payment that belongs to no order.
func (s SyncStore) WantRereads(slot shop.Slot, records, payments []string) error {
	if len(records)+len(payments) == 0 {
		return nil
	}
	err := s.tx.Exec(`
		INSERT INTO rereads AS r (slot, payment, record, retry_at)
		SELECT $1, payment, record, $4 FROM (
			SELECT false AS payment, unnest($2::text[]) AS record
			UNION SELECT true, wanted FROM unnest($3::text[]) wanted,
				LATERAL (SELECT FROM payment_references WHERE reference = wanted LIMIT 1) known
			ORDER BY 1, 2) hinted
		ON CONFLICT (record, payment, slot, tenant) DO UPDATE SET hints = r.hints + 1, retry_at = $4`,
		slot, Texts(records), Texts(payments), s.tx.Now)
	if err != nil {
		return err
	}
	return s.Prompt(slot)
}

// TakeRereads gives this caller some of the rereads that are due.
func (s SyncStore) TakeRereads(slot shop.Slot, limit int) ([]Reread, error) {
	return Rows[Reread](s.tx, `
		WITH due AS MATERIALIZED (
			SELECT record, payment FROM rereads WHERE slot = $1 AND retry_at <= $2
				AND NOT EXISTS (SELECT FROM connectors WHERE slot = $1 AND paused_until > $2)
			ORDER BY retry_at LIMIT $4 FOR UPDATE SKIP LOCKED)
		UPDATE rereads r SET retry_at = $3, attempts = attempts + 1
		FROM due WHERE (r.record, r.payment, r.slot) = (due.record, due.payment, $1)
		RETURNING r.payment, r.record, hints, attempts`, slot, s.tx.Now, s.tx.Now.Add(ticket.Lease), limit)
}

// EndReread deletes a reread, unless it was asked for again in the meantime.
func (s SyncStore) EndReread(slot shop.Slot, r Reread) error {
	return s.tx.Exec(`DELETE FROM rereads WHERE (record, payment, slot, hints) = ($1, $2, $3, $4)`,
		r.Record, r.Payment, slot, r.Hints)
}

// DelayReread postpones a reread after a failure.
func (s SyncStore) DelayReread(slot shop.Slot, r Reread) error {
	return s.tx.Exec(`UPDATE rereads SET retry_at = $5 WHERE (record, payment, slot, hints) = ($1, $2, $3, $4)`,
		r.Record, r.Payment, slot, r.Hints, s.tx.Now.Add(ticket.Backoff(r.Attempts)))
}
