package metrics

import (
	"cmp"
	"time"

	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
)

// TicketMetrics is the summary of all of one ticket's moves. The ticket's figures are computed from it.
type TicketMetrics struct {
	Stage ticket.Status `json:"stage,omitempty"`
	Since time.Time     `json:"since,omitzero"`
	// Spent is the milliseconds in each stage that the ticket has left.
	Spent map[ticket.Status]int64 `json:"spent,omitempty"`
	// Escalated is why the ticket first went to a person.
	Escalated ticket.Why `json:"escalated,omitempty"`
	Request   bool       `json:"request,omitempty"`
	// Draft is the agent's first draft. Unaided says whether it came before any person helped.
	Draft      *Money        `json:"draft,omitempty"`
	Unaided    bool          `json:"unaided,omitempty"`
	Caught     bool          `json:"caught,omitempty"`
	Finance    Finance       `json:"finance,omitzero"`
	Remedy     policy.Remedy `json:"remedy,omitempty"`
	Finer      []string      `json:"finer,omitempty"`
	ModelCalls int           `json:"model_calls,omitempty"`
	CostMicros int64         `json:"cost_micros,omitempty"`
}

// Stages are the statuses in which time is counted. Time as a new ticket counts as investigating.
var Stages = []ticket.Status{
	ticket.Investigating, ticket.Drafted, ticket.NeedsPerson, ticket.Waiting, ticket.AwaitingApproval, ticket.Executing,
}

// Add applies the ticket's next move.
func (t *TicketMetrics) Add(m Move) {
	if m.Ran != nil {
		t.addRun(*m.Ran)
	}
	if m.Status == ticket.NeedsPerson {
		t.Escalated = cmp.Or(t.Escalated, m.Why)
	}
	t.Finance = m.Finance
	t.Remedy, t.Finer = m.Remedy, m.Finer
	if m.Status == ticket.New {
		m.Status = ticket.Investigating
	}
	if m.Status == t.Stage {
		return
	}
	if t.Stage != "" && t.Stage != ticket.Done {
		if t.Spent == nil {
			t.Spent = map[ticket.Status]int64{}
		}
		// Two processes' clocks may disagree.
		t.Spent[t.Stage] += max(0, m.At.Sub(t.Since).Milliseconds())
	}
	t.Stage, t.Since = m.Status, m.At
}

func (t *TicketMetrics) addRun(ran RunSummary) {
	t.Request = t.Request || ran.Request
	t.Caught = t.Caught || ran.Caught
	t.ModelCalls += ran.ModelCalls
	t.CostMicros += ran.CostMicros
	if t.Draft == nil && ran.Draft != nil {
		// A typed fact is help only if the agent was stuck without it.
		helped := ran.Linked || ran.TypedFacts && t.Escalated != ""
		t.Draft, t.Unaided = ran.Draft, !helped
	}
}
