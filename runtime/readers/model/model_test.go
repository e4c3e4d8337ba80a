package model_test

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/refundry/refundry/db/dbtest"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/trace"
	"github.com/refundry/refundry/e2e/shoptest"
)

type (
	question = shoptest.Question
	answer   = shoptest.Answer
)

// cracked is a ticket that the built-in Maker can read too. One lamp is worth 60.00.
const cracked = "One lamp arrived cracked. Please refund it."

func evidence(t *testing.T, body string, orders ...string) agent.Evidence {
	policy, err := policy.Parse([]byte(shoptest.Policy))
	dbtest.Must(t, err)
	e := agent.Evidence{
		Tenant: "acme", Controls: gate.Controls{Mode: gate.DraftOnly}, Policy: policy,
		Ticket: ticket.Ticket{ID: "T-1", From: "ana@example.com", ReceivedAt: shoptest.Start, Body: body},
	}
	if len(orders) == 0 {
		orders = []string{shoptest.Lamps(shoptest.Delivered)}
	}
	for _, text := range orders {
		var public order.Public
		dbtest.Must(t, json.Unmarshal([]byte(text), &public))
		order, err := order.Parse(public)
		dbtest.Must(t, err)
		e.Offer(order, false)
	}
	return e
}

func investigate(t *testing.T, e agent.Evidence, script func(question) answer) (agent.Result, *shoptest.Model) {
	m := shoptest.NewModel(t, script)
	return m.Agent().Investigate(t.Context(), e), m
}

// makerSays is a script whose Maker gives these answers in turn, and then the right one.
func makerSays(answers ...answer) func(question) answer {
	return func(q question) answer {
		if !q.ToChecker() && q.N <= len(answers) {
			return answers[q.N-1]
		}
		return shoptest.OneLamp(q)
	}
}

// drafts ends the test unless one lamp was drafted, after this outage or with none.
func drafts(t *testing.T, r agent.Result, outage ticket.Why) {
	t.Helper()
	var got ticket.Why
	if line := r.Line(""); line.Outage != nil {
		got = line.Outage.Why
	}
	if !r.Drafted() || r.Quote.Amount != 6000 || got != outage || strings.HasPrefix(r.Maker, "builtin") != (outage != "") {
		t.Fatalf("got %s (%s: %s) of %d by %s with outage %v, want 6000 with outage %q", r.StopReason, r.Why, r.Detail, r.Quote.Amount, r.Maker, r.Outage, outage)
	}
}

func escalates(t *testing.T, r agent.Result, why ticket.Why) {
	t.Helper()
	if r.StopReason != agent.Escalated || r.Why != why || r.Line("").Amount != nil || r.Proposal.Notice != "" {
		t.Fatalf("got %s (%s: %s), want an escalation (%s) with no draft", r.StopReason, r.Why, r.Detail, why)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in %s", part, text)
		}
	}
}

func TestTheUsualTicketCostsOneCallEach(t *testing.T) {
	e := evidence(t, cracked)
	e.Skill = "A chipped shade counts as damage."
	r, m := investigate(t, e, shoptest.OneLamp)
	drafts(t, r, "")
	m.Expect(1, 1)
	if want := []agent.Mark{{Decided: agent.TheReason, Start: 17, End: 24}}; !slices.Equal(r.Proposal.Marks, want) || r.Maker != "strong@refund-read-v3" {
		t.Errorf("got marks %v by %s", r.Proposal.Marks, r.Maker)
	}
	for _, q := range m.Questions() {
		contains(t, q.Messages[0].Content, e.Skill, "JSON")
		contains(t, q.Evidence(), cracked, "Desk Lamp", "#1001")
	}
	calls := slices.DeleteFunc(r.Trace, func(e trace.Event) bool { return e.Model == "" })
	for i := range calls {
		calls[i].Took, calls[i].Ended = 0, 0
	}
	call := trace.Event{Span: trace.Model, Status: trace.Succeeded, Round: 1, InputTokens: 1000, OutputTokens: 100}
	maker, checker := call, call
	maker.Actor, maker.Model, maker.Prompt, maker.CostMicros = gate.Maker, "strong", "refund-read-v3", 3000
	checker.Actor, checker.Model, checker.Prompt, checker.CostMicros = gate.Checker, "cheap", "refund-check-v3", 600
	if !slices.Equal(calls, trace.Events{maker, checker}) {
		t.Errorf("the trace has %+v", calls)
	}
}

func TestWhatNeedsNoReadingCostsNoCall(t *testing.T) {
	request := quote.Request{Reason: policy.Damaged, Lines: order.Units{"1": 1}}
	for name, change := range map[string]func(*agent.Evidence){
		"a form":          func(e *agent.Evidence) { e.Ticket.Order, e.Ticket.Request = "ord_1", &request },
		"an edit":         func(e *agent.Evidence) { e.Edit = &ticket.Edit{Order: "ord_1", Request: request} },
		"an auto-reply":   func(e *agent.Evidence) { e.Ticket.Automatic = true },
		"the agent's off": func(e *agent.Evidence) { e.Controls.Disabled = []gate.Capability{gate.Agent} },
		"no policy":       func(e *agent.Evidence) { e.Policy = nil },
	} {
		t.Run(name, func(t *testing.T) {
			e := evidence(t, cracked)
			change(&e)
			r, m := investigate(t, e, shoptest.OneLamp)
			if m.Expect(0, 0); r.Drafted() != (name == "a form" || name == "an edit") || r.Outage != nil {
				t.Errorf("got %s (%s)", r.StopReason, r.Why)
			}
		})
	}
}

func TestProblemsReachTheMakerWordForWordForThreeRounds(t *testing.T) {
	problems := [][]string{{`The customer wrote "One lamp" & <not> two.`, "围巾没有坏。"}, {"Still two."}, {"Two again."}}
	for rightIn, drafted := range map[int]bool{3: true, 4: false} {
		r, m := investigate(t, evidence(t, cracked), func(q question) answer {
			switch {
			case q.N >= rightIn:
				return shoptest.OneLamp(q)
			case q.ToChecker():
				return shoptest.Objects(problems[q.N-1]...)
			}
			return shoptest.Reads("ord_1", policy.Damaged, order.Units{"1": 2})
		})
		m.Expect(3, 3)
		for _, q := range m.Questions() {
			var sent struct{ Problems []string }
			dbtest.Must(t, json.Unmarshal([]byte(q.Evidence()), &sent))
			var want []string
			if !q.ToChecker() && q.N > 1 {
				want = problems[q.N-2]
			}
			if !slices.Equal(sent.Problems, want) || len(q.Messages) != 2 {
				t.Errorf("%s was sent %q in round %d, want %q", q.Model, sent.Problems, q.N, want)
			}
		}
		if drafted {
			drafts(t, r, "")
		} else if escalates(t, r, ticket.CheckerRejected); r.Detail.String() != "Two again." {
			t.Error(r.Detail)
		}
	}
}

func TestReadToolsAnswerThroughTheGate(t *testing.T) {
	const oneLamp = `{"order": "1001", "reason": "damaged", "lines": [{"line": "1", "quantity": 1}]}`
	for _, c := range []struct{ tool, arguments, want string }{
		{"orders_lookup_order", `{"order": "#1001"}`, "Wool Scarf"},
		{"orders_lookup_order", `{"order": "#4"}`, "no order with that number"},
		{"payments_get_summary", `{"order": "ord_1"}`, `"captured":"165.00 USD"`},
		{"refund_policy_retrieve", ``, "Damaged goods are refunded."},
		{"refund_policy_check_window", oneLamp, `"window":{"day":3,"of":30}`},
		{"refunds.quote", oneLamp, `"amount":"60.00 USD"`},
		{"refunds_quote", `{"order": "ord_1", "lines": [{"line": "1", "quantity": -1}]}`, "do not fit"},
		{"refunds_quote", `{"order": `, "do not fit"},
		{"run_shell", `{}`, "no such tool"},
	} {
		call := shoptest.Calls(c.tool, c.arguments)
		call.ReasoningContent = "Let me look."
		r, m := investigate(t, evidence(t, cracked), makerSays(call))
		drafts(t, r, "")
		q := m.Questions()[1]
		contains(t, q.Last().Content, c.want)
		if q.Last().ToolCallID != "call_1" || q.Messages[2].ReasoningContent != "Let me look." || strings.Contains(q.Body, "pay_1") {
			t.Errorf("%s went back as %s", c.tool, q.Body)
		}
	}
}

func TestTheToolLoopEnds(t *testing.T) {
	r, m := investigate(t, evidence(t, cracked), func(question) answer { return shoptest.Calls("refund_policy_retrieve", "{}") })
	drafts(t, r, agent.NoUsableAnswer)
	m.Expect(5, 0)
}

func TestADoubtGoesToAPersonWithTheBestGuess(t *testing.T) {
	sure := shoptest.Reads("#1001", policy.Damaged, order.Units{"1": 1}).Content
	for _, c := range []struct{ old, new, detail string }{
		{`"doubt": null`, `"doubt": "One lamp\u0000 or two?"`, "One lamp or two?"},
		{`{"line": "1", "quantity": 1, ` + shoptest.AsRefund + `}`, ``, "which goods"},
		{`"#1001"`, `null`, "which of the sender's orders"},
	} {
		r, m := investigate(t, evidence(t, cracked), makerSays(shoptest.Says(strings.Replace(sure, c.old, c.new, 1))))
		escalates(t, r, ticket.Unclear)
		contains(t, r.Detail.String(), c.detail)
		if m.Expect(1, 0); r.Proposal.Request.Reason != policy.Damaged {
			t.Errorf("the guess is %+v", r.Proposal)
		}
	}
}

func TestWhatAFormStatesStands(t *testing.T) {
	e := evidence(t, cracked)
	e.Ticket.Order, e.Ticket.Request = "#1001", &quote.Request{Lines: order.Units{"1": 1}}
	r, _ := investigate(t, e, makerSays(shoptest.Reads("ord_9", policy.Damaged, order.Units{"1": 2, "2": 1})))
	drafts(t, r, "")
}

func TestTheSchemaOffersEveryReason(t *testing.T) {
	_, m := investigate(t, evidence(t, cracked), shoptest.OneLamp)
	for _, reason := range policy.Reasons {
		contains(t, m.Questions()[0].Body, `"`+string(reason)+`"`)
	}
}

func TestNoReaderCanReachAnEffect(t *testing.T) {
	deps, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "../...").Output()
	dbtest.Must(t, err)
	for _, forbidden := range []string{"refundry/db", "runtime/connectors", "runtime/workflow", "/lib/pq", "/jackc/"} {
		if strings.Contains(string(deps), forbidden) {
			t.Errorf("the package imports %s", forbidden)
		}
	}
}
