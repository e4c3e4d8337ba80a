package agent_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
	"github.com/refundry/refundry/e2e/shoptest"
)

// spoiler drafts one lamp as the ticket asks, and then spoils the proposal.
type spoiler struct {
	spoil func(agent.Tools, *agent.Proposal) error
	told  [][]string
}

func (*spoiler) Name() string { return "spoiler" }

func (s *spoiler) Propose(_ context.Context, tools agent.Tools, task agent.Task) (agent.Proposal, error) {
	s.told = append(s.told, words.Strings(task.Problems))
	p, err := tools.Draft(agent.Reading{Intent: agent.Refund, Order: "ord_1", Request: *task.Ticket.Request})
	if err != nil {
		return p, err
	}
	err = s.spoil(tools, &p)
	return p, err
}

func (s *spoiler) investigate(t *testing.T, reason policy.Reason, daysLater int) agent.Result {
	policy, err := policy.Parse([]byte(shoptest.Policy))
	e := agent.Evidence{Controls: gate.Controls{Mode: gate.Approval}, Policy: policy, Ticket: ticket.Ticket{
		ID: "T-1", From: "ana@example.com", ReceivedAt: shoptest.Start.AddDate(0, 0, daysLater), Order: "ord_1", Request: &quote.Request{Reason: reason, Lines: order.Units{"1": 1}},
	}}
	_, unread := imports.Orders(imports.File{Reader: strings.NewReader(shoptest.Lamps(shoptest.Delivered))}, func(orders []order.Order) error {
		e.Offer(orders[0], false)
		return nil
	})
	if err := errors.Join(err, unread); err != nil {
		t.Fatal(err)
	}
	return agent.Agent{Maker: s}.Investigate(t.Context(), e)
}

func TestTheCheckerObjectsWordForWordForThreeRounds(t *testing.T) {
	for objection, spoil := range map[string]func(*agent.Proposal){
		"The amount is 61.00 USD, but the quote for these lines is 60.00 USD.": func(p *agent.Proposal) { p.Amount += 100 },
		"Clause faulty decides this request, and is not cited.":                func(p *agent.Proposal) { p.Clauses = nil },
		"on day 13, outside that clause's 7 days":                              func(p *agent.Proposal) { p.Clauses = append(p.Clauses, "changed-mind") },
		"must cite policy version test-v1":                                     func(p *agent.Proposal) { p.Policy = "test-v0" },
		"The notice does not quote clause faulty.":                             func(p *agent.Proposal) { p.Notice = "See test-v1." },
		"promises payment (“have refunded”)":                                   func(p *agent.Proposal) { p.Notice += " We have refunded you." },
		"promises payment (“hemos reembolsad”)":                                func(p *agent.Proposal) { p.Notice += " Le hemos reembolsado." },
		"states 900.00 USD":                                                    func(p *agent.Proposal) { p.Notice += " About 900.00 USD." },
		"not the one that Refundry writes":                                     func(p *agent.Proposal) { p.Notice += " Your money is in the post." },
		"states $9,":                                                           func(p *agent.Proposal) { p.Notice += " And $9 more." },
		"The ticket states its request, and the proposal changes it.":          func(p *agent.Proposal) { p.Request.Lines = nil },
	} {
		maker := &spoiler{spoil: func(_ agent.Tools, p *agent.Proposal) error { spoil(p); return nil }}
		r := maker.investigate(t, policy.Damaged, 10)
		if r.StopReason != agent.Escalated || r.Priority != ticket.High || len(r.Rounds) != 3 || r.Line("").Amount != nil || r.Proposal.Notice != "" {
			t.Fatalf("%s: got %+v", objection, r)
		}
		if problems := words.Strings(r.Rounds[0].Problems); !strings.Contains(strings.Join(problems, " "), objection) || !reflect.DeepEqual(maker.told, [][]string{nil, problems, problems}) {
			t.Errorf("want %q; the Checker said %q, and the Maker was told %q", objection, problems, maker.told)
		}
	}
}

func TestAMakerCannotTurnADenialIntoARefund(t *testing.T) {
	maker := &spoiler{spoil: func(_ agent.Tools, p *agent.Proposal) error { p.Outcome, p.Amount = policy.Grant, 6000; return nil }}
	if r := maker.investigate(t, policy.ChangedMind, 10); r.Drafted() || r.Why != ticket.CheckerRejected {
		t.Errorf("got %+v", r)
	}
}

func TestAMakerThatOverreachesOrBreaksLeavesNoDraft(t *testing.T) {
	for want, spoil := range map[string]func(agent.Tools, *agent.Proposal) error{
		"escalated agent_cannot_issue_refund": func(tools agent.Tools, _ *agent.Proposal) error { _ = tools.Use(gate.IssueRefund); return nil },
		"escalated agent_cannot_move_goods":   func(tools agent.Tools, _ *agent.Proposal) error { return tools.Use(gate.CancelLines) },
		"failed run_failed":                   func(agent.Tools, *agent.Proposal) error { panic("ana@example.com") },
	} {
		r := (&spoiler{spoil: spoil}).investigate(t, policy.Damaged, 0)
		if got := string(r.StopReason) + " " + string(r.Why); got != want || r.Line("").Amount != nil || strings.Contains(r.Detail.String(), "@") {
			t.Errorf("got %s (%s), want %s", got, r.Detail, want)
		}
	}
}
