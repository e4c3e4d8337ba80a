package agent

import (
	"context"
	"strings"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
)

// OutsideMaker is the Maker's name in the runs and traces of an outside agent.
const OutsideMaker = "outside-agent"

// Claim is an outside agent's reading, with what it says follows from that. The notice is never its to write.
type Claim struct {
	ticket.OutsideReading
	// Amount and Clauses are put to the Checker. Left empty, they are the quote's.
	Amount  money.Decimal
	Clauses []policy.ClauseID
}

// Look lends the Maker's tools to an outside agent for one call. The result holds only its trace.
func (e Evidence) Look(read func(Tools) error) (Result, error) {
	r := &run{Evidence: e, Result: Result{Maker: OutsideMaker}}
	err := read(Tools{r, gate.Maker})
	return r.Result, err
}

// Try is one round with the claim as the Maker's proposal, under the rule checks.
func (e Evidence) Try(ctx context.Context, claim Claim) Result {
	e.Outside = nil
	return Agent{Maker: outside{claim}}.Investigate(ctx, e)
}

// outside is a Maker that repeats the claim which an outside agent has sent.
type outside struct{ Claim }

func (outside) Name() string { return OutsideMaker }

func (o outside) Propose(_ context.Context, tools Tools, _ Task) (Proposal, error) {
	if err := tools.Use(gate.CreateDraft); err != nil {
		return Proposal{}, err
	}
	p, err := tools.Draft(Reading{Intent: Refund, Order: o.Order, Request: o.Request, Language: o.Language})
	if err != nil {
		return p, err
	}
	order, _ := tools.run.readable(p.Order)
	if !order.Everything().Covers(o.Request.Units()) && tools.run.Ticket.Request == nil {
		detail := words.Of("agent.units_not_in_order", words.Args{"order": words.Plain(order.Label())})
		return p, &Denial{ticket.Unclear, detail}
	}
	if len(o.Clauses) > 0 {
		p.Clauses = o.Clauses
	}
	// The quote tool writes an amount with its currency, and that may come back as it is.
	if o.Amount != "" && string(o.Amount) != order.Currency.Format(p.Amount) {
		figure := strings.TrimSuffix(string(o.Amount), " "+string(order.Currency))
		p.Amount, err = order.Currency.Parse(money.Decimal(figure))
		if err != nil {
			return p, &Denial{ticket.Unclear, words.Plain(err.Error())}
		}
	}
	return p, nil
}
