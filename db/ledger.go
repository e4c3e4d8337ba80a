package db

import (
	"slices"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/ledger"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// LedgerStore reads the books, and corrects an entry.
type LedgerStore struct{ tx *Tx }

// entriesAtATime is how many entries are loaded together, each with its action.
const entriesAtATime = 500

// withAction joins each entry e to its action a and its approval p.
const withAction = `, LATERAL (SELECT args, args_hash FROM actions WHERE id = e.action_id LIMIT 1) a,
	LATERAL (SELECT * FROM approvals WHERE id = e.action_id LIMIT 1) p`

// Entries loads the next entries of a period. The first call passes a zero Entry.
func (s LedgerStore) Entries(p ledger.Period, after ledger.Entry) ([]ledger.Entry, error) {
	if after.At.IsZero() {
		after.At = p.From
	}
	return Rows[ledger.Entry](s.tx, `
		SELECT e.seq, e.kind, e.at, e.n, e.via, e.reference, a.args, a.args_hash, `+approvalColumns+`
		FROM (SELECT * FROM ledger WHERE (at, seq) > ($1, $2) AND at < $3 ORDER BY at, seq LIMIT $4) e`+withAction+`
		ORDER BY e.at, e.seq`, after.At, after.Seq, p.To, entriesAtATime)
}

// Tender names one step of one action.
type Tender struct {
	Action ticket.ActionID `json:"action_id"`
	Step   int             `json:"n"`
}

// OwedAt lists the tenders that were approved before a time, and neither paid nor given up by then, in batches for
// Owed. Such a tender is either still unpaid or was settled later, and indexes find both kinds.
func (s LedgerStore) OwedAt(cutoff time.Time) ([][]Tender, error) {
	tenders, err := Rows[Tender](s.tx, `
		SELECT p.id AS action_id, s.n - 1 AS n FROM (
			SELECT id FROM approvals WHERE holds AND status = 'approved' AND decided_at < $1
			UNION SELECT action_id FROM steps WHERE money AND with_person
			UNION SELECT action_id FROM ledger WHERE at >= $1
			UNION SELECT action_id FROM given_up WHERE at >= $1) c,
		LATERAL (SELECT id, decided_at FROM approvals WHERE id = c.id AND decided_at < $1 LIMIT 1) p,
		json_array_elements((SELECT args->'steps' FROM actions WHERE id = p.id)) WITH ORDINALITY s (args, n)
		WHERE s.args->>'capability' = ANY($2)
			AND (SELECT coalesce(sum(amount) FILTER (WHERE at < $1), 0)
				FROM ledger WHERE action_id = p.id AND n = s.n - 1) = 0
			AND (SELECT count(*) FILTER (WHERE at < $1 AND (n IS NULL OR n = s.n - 1))
				FROM given_up WHERE action_id = p.id) = 0
		ORDER BY p.decided_at, p.id, s.n`, cutoff, Texts(gate.Remedying))
	return slices.Collect(slices.Chunk(tenders, entriesAtATime)), err
}

// Owed loads tenders as entries, dated by their approval.
func (s LedgerStore) Owed(tenders []Tender) ([]ledger.Entry, error) {
	return Rows[ledger.Entry](s.tx, `
		SELECT $2::text AS kind, p.decided_at AS at, e.n, a.args, a.args_hash, `+approvalColumns+`
		FROM json_to_recordset($1) e (action_id text, n int)`+withAction+`
		ORDER BY p.decided_at, p.id, e.n`, JSON(tenders), ledger.Owed)
}

// Calendar loads the shop's periods, from the month in which it was set up to the one that is running.
func (s LedgerStore) Calendar() (ledger.Calendar, error) {
	// A Zone can be read from JSON, but not from plain text.
	cut, err := Rows[ledger.Period](s.tx, `
		SELECT month, to_json(zone) AS zone, starts_at, ends_at, true AS cut,
			EXISTS (SELECT FROM closings WHERE month = c.month) AS closed
		FROM cutoffs c ORDER BY month`)
	if err != nil {
		return nil, err
	}
	first, err := First(Column[time.Time](s.tx, `
		SELECT least((SELECT min(at) FROM ledger), (SELECT min(at) FROM audit WHERE ticket_id IS NULL), $1)`, s.tx.Now))
	if err != nil {
		return nil, err
	}
	return ledger.Calendar(cut).Until(s.tx.Now, first, s.tx.Tenant.Settings.Zone), nil
}

// Closing is the record of a closed month.
type Closing struct {
	By      shop.UserID    `json:"closed_by"`
	At      time.Time      `json:"closed_at"`
	Summary ledger.Summary `json:"summary"`
}

// Closing loads a month's closing.
func (s LedgerStore) Closing(month ledger.Month) (Closing, error) {
	return Row[Closing](s.tx, `SELECT closed_by, closed_at, summary FROM closings WHERE month = $1`, month)
}
