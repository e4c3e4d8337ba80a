package db

import (
	"slices"

	"github.com/lib/pq"

	"github.com/refundry/refundry/domain/chain"
)

// ChainStore seals the audit record, and reads it back.
type ChainStore struct{ tx *Tx }

// SealBatch is how many records the sweep seals in one transaction, and SealSize how many go into one seal.
const (
	SealBatch = 25_000
	SealSize  = 1000
)

// AuditCursor is how far a tenant's audit record is sealed. The migration says what its numbers mean.
type AuditCursor struct {
	Through chain.Seq  `json:"through"`
	Settled chain.Seq  `json:"settled"`
	Marked  chain.Seq  `json:"marked"`
	Writers []string   `json:"writers"`
	Head    chain.Head `json:"head"`
	Topics  []string   `json:"topics"`
}

// Cursor loads the tenant's cursor.
func (s ChainStore) Cursor() (AuditCursor, error) {
	stored, err := Rows[AuditCursor](s.tx, `
		SELECT through, settled, marked, writers, head, topics FROM audit_cursors`)
	if len(stored) == 0 {
		return AuditCursor{Head: chain.Start(string(s.tx.Tenant.ID))}, err
	}
	return stored[0], err
}

// LastSeq is the last number that any tenant's record has drawn, committed or not.
func (s ChainStore) LastSeq() (chain.Seq, error) {
	return First(Column[chain.Seq](s.tx, `SELECT CASE WHEN is_called THEN last_value ELSE 0 END FROM audit_seq_seq`))
}

// settle finds the highest number below which no record can still commit. A writer locks the table before it takes a
// number, and keeps the lock until it ends. So a number is final once all who held the lock just after it was taken
// have ended.
func (s ChainStore) settle(c *AuditCursor) error {
	last, err := s.LastSeq()
	if err != nil || last <= c.Settled {
		return err
	}
	writers, err := Column[string](s.tx, `
		SELECT virtualtransaction FROM pg_locks WHERE relation = 'audit'::regclass AND mode = 'RowExclusiveLock'
			AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`)
	switch {
	case err != nil:
		return err
	case len(writers) == 0:
		c.Settled = last
		c.Marked = last
		c.Writers = nil
	case !slices.ContainsFunc(writers, func(writer string) bool { return slices.Contains(c.Writers, writer) }):
		// Everyone who was writing when the last mark was set has finished.
		c.Settled = c.Marked
		c.Marked = last
		c.Writers = writers
	}
	return nil
}

// Seal adds up to limit records to the tenant's chain, in the order of their numbers, and says how many.
func (s ChainStore) Seal(limit int) (sealed int, err error) {
	if mine, err := s.tx.tryLock(sealing); !mine {
		return 0, err
	}
	was, err := s.Cursor()
	if err != nil {
		return 0, err
	}
	c := was
	if err := s.settle(&c); err != nil {
		return 0, err
	}
	for c.Through < c.Settled && sealed < limit {
		size := min(SealSize, limit-sealed)
		records, err := s.Records(c.Through, c.Settled, size)
		if err != nil {
			return 0, err
		}
		c.Through = c.Settled
		if len(records) == size {
			c.Through = records[size-1].Seq
		}
		if err := s.seal(&c, records); err != nil {
			return 0, err
		}
		sealed += len(records)
	}
	if c.Through == was.Through && c.Marked == was.Marked {
		return 0, nil
	}
	return sealed, s.tx.Exec(`
		INSERT INTO audit_cursors (through, settled, marked, writers, head, topics) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (tenant) DO UPDATE
		SET (through, settled, marked, writers, head, topics) = ($1, $2, $3, $4, $5, $6)`,
		c.Through, c.Settled, c.Marked, Texts(c.Writers), c.Head, Texts(c.Topics))
}

type (
	auditFilter struct {
		Actor string `json:"actor"`
		Topic string `json:"topic"`
	}
	auditIndexRow struct {
		auditFilter
		Seqs []chain.Seq `json:"seqs"`
	}
)

func (s ChainStore) seal(c *AuditCursor, records []chain.Record) error {
	if len(records) == 0 {
		return nil
	}
	seal, found := c.Head.Seal(records), map[auditFilter][]chain.Seq{}
	earliest := slices.MinFunc(records, func(a, b chain.Record) int { return a.At.Compare(b.At) }).At
	for _, r := range records {
		for _, filter := range [...]auditFilter{{}, {Actor: r.Actor}, {Topic: r.Topic()}, {r.Actor, r.Topic()}} {
			if seqs := found[filter]; len(seqs) == 0 || seqs[len(seqs)-1] != r.Seq {
				found[filter] = append(seqs, r.Seq)
			}
		}
		if !slices.Contains(c.Topics, r.Topic()) {
			c.Topics = append(c.Topics, r.Topic())
		}
	}
	var index []auditIndexRow
	for filter, seqs := range found {
		index = append(index, auditIndexRow{filter, seqs})
	}
	c.Head = seal.Head
	err := s.tx.Exec(`INSERT INTO audit_seals (last_seq, earliest, seqs, digests, head) VALUES ($1, $2, $3, $4, $5)`,
		records[len(records)-1].Seq, earliest, pq.Int64Array(seal.Seqs), seal.Digests, seal.Head)
	if err != nil {
		return err
	}
	return write(s.tx, `
		INSERT INTO audit_index (actor, topic, first_seq, seqs)
		SELECT actor, topic, seqs[1], seqs FROM json_populate_recordset(NULL::audit_index, $1)`, index)
}

// Records loads up to limit records whose numbers are above after, and at most through.
func (s ChainStore) Records(after, through chain.Seq, limit int) ([]chain.Record, error) {
	return Rows[chain.Record](s.tx, `
		SELECT seq, at, actor, event, ticket_id, action_id, args_hash, before, after
		FROM audit WHERE seq > $1 AND seq <= $2 ORDER BY seq LIMIT $3`, after, through, limit)
}

// StoredSeal is a seal with the number at which its run of records ends.
type StoredSeal struct {
	Last    chain.Seq     `db:"last_seq"`
	Seqs    pq.Int64Array `db:"seqs"`
	Digests []byte        `db:"digests"`
	Head    chain.Head    `db:"head"`
}

// Seals loads the next seals of the chain.
func (s ChainStore) Seals(after chain.Seq, limit int) ([]StoredSeal, error) {
	return Rows[StoredSeal](s.tx, `
		SELECT last_seq, seqs, digests, head FROM audit_seals
		WHERE last_seq > $1 ORDER BY last_seq LIMIT $2`, after, limit)
}
