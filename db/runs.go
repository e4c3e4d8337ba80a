package db

import (
	"time"

	"github.com/refundry/refundry/runtime/agent"
	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/ticket"
	"github.com/refundry/refundry/runtime/trace"
)

// Run is one investigation. Its evidence leaves out the ticket, which never changes.
type Run struct {
	ID       trace.ID             `json:"id"`
	Ticket   ticket.ID            `json:"ticket_id"`
	At       time.Time            `json:"at"`
	Release  string               `json:"release"`
	Policy   refund.PolicyVersion `json:"policy,omitempty"`
	Evidence agent.Evidence       `json:"evidence"`
	Result   agent.Result         `json:"result"`
}

// InsertRuns stores runs. Their traces are saved with their tickets.
func (tx *Tx) InsertRuns(runs []Run) error {
	return write(tx, `
		INSERT INTO runs (id, ticket_id, at, release, policy, evidence, result)
		SELECT id, ticket_id, at, release, policy, evidence, result FROM json_populate_recordset(NULL::runs, $1)`, runs)
}

// Run loads a run.
func (tx *Tx) Run(id trace.ID) (Run, error) {
	return Document[Run](tx, `SELECT to_json(r) FROM runs r WHERE id = $1`, id)
}
