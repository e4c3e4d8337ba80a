package agent

import (
	"context"
	"strings"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
)

// Why a model did not read a ticket. NoUsableAnswer affects one ticket, and the others affect later ones too.
const (
	ModelUnavailable ticket.Why = "model_unavailable"
	BudgetSpent      ticket.Why = "model_budget_spent"
	NoUsableAnswer   ticket.Why = "no_usable_answer"
)

// Outage is a model's failure to answer. Returned by a Maker or a Reviewer, it hands the ticket to the Fallback.
type Outage struct {
	Why    ticket.Why `json:"why"`
	Detail words.Text `json:"detail"`
}

func (o *Outage) Error() string { return o.Detail.String() }

// OutageLine is an outage in the public format.
type OutageLine struct {
	Why    ticket.Why `json:"why"`
	Detail string     `json:"detail"`
}

// NeedsReading reports whether a ticket leaves anything for a model to read.
func NeedsReading(t ticket.Ticket) bool {
	switch {
	case strings.TrimSpace(t.Subject) == "" && strings.TrimSpace(t.Body) == "":
		return false
	case t.Request == nil:
		return !t.IsAutomatic()
	}
	return t.Order == "" || t.Request.MainReason() == ""
}

// Consults reports whether a run on this evidence may wait for a model, or for a slow Maker.
func (a Agent) Consults(e Evidence) bool {
	return (a.Fallback != nil || a.Slow) && e.Edit == nil && e.Kept == nil && NeedsReading(e.Ticket)
}

// fallBack starts again with the built-in reader. The ticket goes to a person instead if the Checker has already
// objected to a round, or if the built-in reader disagrees with what the model had proposed.
func (a Agent) fallBack(ctx context.Context, r *run, outage *Outage) error {
	unchecked := r.Proposal
	r.Outage = outage
	if a.Fallback == nil || len(r.Rounds) > 0 {
		r.escalate(outage.Why, outage.Detail, ticket.Normal)
		return nil
	}
	r.Maker = a.Fallback.Name()
	err := Agent{Maker: a.Fallback}.loop(ctx, r, Tools{r, gate.Maker}, Tools{r, gate.Checker})
	if p := r.Proposal; unchecked.Order != "" && (p.Order != unchecked.Order || p.Notice != unchecked.Notice) {
		r.Proposal = unchecked
		r.Maker = a.Maker.Name()
		r.Rounds = nil
		r.escalate(outage.Why, outage.Detail, ticket.Normal)
		return nil
	}
	return err
}
