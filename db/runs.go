package db

import (
	"slices"
	"time"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/trace"
)

// RunStore gathers a run's evidence, and keeps its result.
type RunStore struct{ tx *Tx }

// Run is one investigation. Its evidence leaves out the ticket, which never changes.
type Run struct {
	ID       trace.ID       `json:"id"`
	Ticket   ticket.ID      `json:"ticket_id"`
	At       time.Time      `json:"at"`
	Release  string         `json:"release"`
	Policy   policy.Version `json:"policy,omitempty"`
	Evidence agent.Evidence `json:"evidence"`
	Result   agent.Result   `json:"result"`
	// NamedOrder is the id that the ticket named for this run.
	// A person may have linked it in place of the ticket's own.
	NamedOrder order.ID `json:"named_order,omitempty"`
	// Expired is set once retention has removed the trace and the evidence.
	Expired bool `json:"expired,omitempty"`
}

// Insert stores runs. Their traces are saved with their tickets.
func (s RunStore) Insert(runs []Run) error {
	for i := range runs {
		run := &runs[i]
		named := order.ID(run.Evidence.Ticket.Order)
		if slices.ContainsFunc(run.Evidence.Orders, func(c agent.Candidate) bool { return c.Order.ID == named }) {
			run.NamedOrder = named
		}
		if run.Evidence.Edit != nil {
			edit := *run.Evidence.Edit
			edit.Note = trace.Redact(edit.Note)
			run.Evidence.Edit = &edit
		}
	}
	return write(s.tx, `
		INSERT INTO runs (id, ticket_id, at, release, policy, evidence, result, named_order)
		SELECT id, ticket_id, at, release, policy, evidence, result, named_order
		FROM json_populate_recordset(NULL::runs, $1)`, runs)
}

// Get loads a run.
func (s RunStore) Get(id trace.ID) (Run, error) {
	return Row[Run](s.tx, `
		SELECT id, ticket_id, at, release, policy, evidence, result, named_order, expired FROM runs WHERE id = $1`, id)
}

// WholeEvidence gives a run's evidence back its ticket, and its policy with that version's skill.
// The shop's name and templates are today's.
func (s RunStore) WholeEvidence(run Run) (e agent.Evidence, err error) {
	record, err := First(s.tx.Tickets.Alone(ForReading, []ticket.ID{run.Ticket}))
	if err != nil {
		return e, err
	}
	e = run.Evidence
	e.Ticket = record.Stated()
	if run.NamedOrder != "" {
		e.Ticket.Order = string(run.NamedOrder)
	}
	if e.Policy, err = s.tx.Policies.Get(run.Policy); err != nil {
		return e, err
	}
	if e.Skill, err = s.tx.Policies.Skill(run.Policy); err != nil {
		return e, err
	}
	e.Writer, err = s.tx.Policies.Writer()
	return e, err
}
