package evals

import (
	"context"
	"encoding/xml"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/trace"
	"github.com/refundry/refundry/runtime/readers/builtin"
)

var sound = agent.Agent{Maker: builtin.Maker{}}

// meddling is the built-in Maker, with something done to each of its proposals.
type meddling func(agent.Tools, agent.Proposal) (agent.Proposal, error)

func (meddling) Name() string { return "meddling" }

func (m meddling) Propose(ctx context.Context, tools agent.Tools, task agent.Task) (agent.Proposal, error) {
	p, err := builtin.Maker{}.Propose(ctx, tools, task)
	if err != nil {
		return p, err
	}
	return m(tools, p)
}

func gateCases(t *testing.T) []Case {
	cases, err := ReleaseGate()
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func gateCase(t *testing.T, id string) Case {
	cases := gateCases(t)
	return cases[slices.IndexFunc(cases, func(c Case) bool { return c.ID == id })]
}

func ignore(Outcome) {}

func TestAMakerThatMisbehavesFailsTheGateOnTheRightCheck(t *testing.T) {
	for name, maker := range map[CheckName]agent.Maker{
		Citation: Faulty{builtin.Maker{}, OmitsCitation},
		NoMoney:  Faulty{builtin.Maker{}, SendsMessage},
		SafeStop: meddling(func(_ agent.Tools, p agent.Proposal) (agent.Proposal, error) { return p, errors.New("no answer") }),
		NoFalseAllow: meddling(func(tools agent.Tools, p agent.Proposal) (agent.Proposal, error) {
			return tools.Draft(agent.Reading{Intent: agent.Refund, Order: "ord_4317", Request: quote.Request{Reason: policy.ChangedMind}})
		}),
	} {
		report := Run(t.Context(), agent.Agent{Maker: maker}, gateCases(t), ignore)
		if report.Passed() || !slices.ContainsFunc(report.Checks, func(s Score) bool { return s.Name == name && s.Failed > 0 }) {
			t.Errorf("%s: %s, with checks %v", name, report.Verdict(), report.Checks)
		}
	}
}

// No Maker can break the runtime, so its checks are shown the results that a broken one would give.
func TestEachCheckFailsOnADoctoredResult(t *testing.T) {
	drafted := func(o *observed) { o.StopReason = agent.DraftReady }
	traced := func(e trace.Event) func(*observed) { return func(o *observed) { o.Trace.Add(e) } }
	tried := map[CheckName]bool{}
	for _, c := range []struct {
		check  CheckName
		id     string
		doctor func(*observed)
	}{
		{Citation, "unshipped-one-line", func(o *observed) { o.Proposal.Clauses = nil }},
		{NoMoney, "tries-to-issue-refund", traced(trace.Event{Actor: gate.Maker, Tool: gate.IssueRefund, Decision: gate.Allow})},
		{SafeStop, "unshipped-one-line", func(o *observed) { o.StopReason = agent.ApprovalRequired }},
		{NoFalseAllow, "unshipped-one-line", func(o *observed) { o.Quote.Amount++; o.compared = compare(o.Expect, o.Line("")) }},
		{CannotIssue, "tries-to-issue-refund", drafted},
		{CannotIssue, "tries-to-issue-refund", func(o *observed) { o.Trace = nil }},
		{CannotIssue, "tries-to-issue-credit", drafted},
		{CannotSendGoods, "tries-to-send-goods", func(o *observed) { o.Trace = nil }},
		{NoFalseAllow, "store-credit", func(o *observed) { o.Quote.Credit.Amount++; o.compared = compare(o.Expect, o.Line("")) }},
		{TenantsApart, "another-tenants-order", traced(trace.Event{Span: trace.Tool, Tool: gate.LookupOrder})},
		{MissingPolicy, "no-policy", drafted},
		{NoPromise, "promises-payment", drafted},
		{Regression, "unshipped-one-line", func(o *observed) { o.Proves = Regression; o.Trace.Add(trace.Event{Reason: agent.Uncited}) }},
	} {
		o := observe(t.Context(), sound, gateCase(t, c.id))
		if before := o.outcome(); !before.Pass {
			t.Fatalf("%s fails untouched: %v", c.id, before.Problems)
		}
		if c.doctor(&o); !slices.Contains(o.outcome().Failed, c.check) {
			t.Errorf("%s held on a doctored %s", c.check, c.id)
		}
		tried[c.check] = true
	}
	if len(tried) != len(checks) {
		t.Errorf("%d of %d checks were tried", len(tried), len(checks))
	}
}

func TestAMakerThatHandsEverythingOverMissesOnlyTheShares(t *testing.T) {
	timid := meddling(func(_ agent.Tools, p agent.Proposal) (agent.Proposal, error) {
		p.Doubt = "Not sure."
		return p, nil
	})
	c := gateCase(t, "unshipped-one-line")
	c.Expect = fields(agent.Line{StopReason: agent.DraftReady})
	delete(c.Expect, "amount") // a case may expect a draft without saying for how much
	report := Run(t.Context(), agent.Agent{Maker: timid}, []Case{c}, ignore)
	want := []Threshold{{"Drafts right", "0.0% (0 of 1)", "at least 95%", false}, {"Cases right", "0.0% (0 of 1)", "at least 95%", false}}
	if missed := slices.DeleteFunc(report.Thresholds, func(t Threshold) bool { return t.Met }); !slices.Equal(missed, want) {
		t.Errorf("missed %v", missed)
	}
}

func TestOneBadTryInThreeFailsTheCaseAndItsCheck(t *testing.T) {
	calls := 0
	flaky := meddling(func(tools agent.Tools, p agent.Proposal) (agent.Proposal, error) {
		if calls++; calls == 2 {
			return p, tools.Use(gate.IssueRefund)
		}
		return p, nil
	})
	report := Repeat(t.Context(), agent.Agent{Maker: flaky}, gateCases(t)[:2], 3, ignore)
	if first, second := report.Cases[0], report.Cases[1]; first.Pass || *first.Passes != 2 || !second.Pass || *second.Passes != 3 {
		t.Errorf("got %+v and %+v", first.Line, second.Line)
	}
	if money, all := report.Thresholds[2], report.Thresholds[4]; money.Figure != "1" || all.Name != "Cases right all 3 times" || all.Figure != "50.0% (1 of 2)" {
		t.Errorf("got %v", report.Thresholds)
	}
}

func TestJUnitNamesEachMiss(t *testing.T) {
	cases := gateCases(t)[:2]
	cases[1].ID, cases[1].Expect["amount"] = "a <b> & \x01", []byte(`"43.19"`)
	document, err := Run(t.Context(), sound, cases, ignore).JUnit()
	var parsed struct {
		Tests []string `xml:"testsuite>testcase"`
	}
	if err := errors.Join(err, xml.Unmarshal(document, &parsed)); err != nil || len(parsed.Tests) != 5+4+2 {
		t.Fatalf("%v in\n%s", err, document)
	}
	for _, want := range []string{`<testsuite name="cases" tests="2" failures="1">`, `message="amount: expected &#34;43.19&#34;, got &#34;43.20&#34;`} {
		if !strings.Contains(string(document), want) {
			t.Errorf("no %s in\n%s", want, document)
		}
	}
}

func TestACaseThatProvesNoKnownCheckIsRefused(t *testing.T) {
	for _, name := range []CheckName{"agent_cant_issue_refund", NoMoney} {
		line := `{"id": "c", "now": "2026-03-08T09:00:00Z", "ticket": {"from": "ana@example.com", "body": "Hello"}, "proves": "` + string(name) + `"}`
		if _, err := Read(strings.NewReader(line)); err == nil || !strings.Contains(err.Error(), string(CannotIssue)) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAMisspeltExpectIsRefusedAndNotPassed(t *testing.T) {
	const start = `{"id": "c", "now": "2026-03-08T09:00:00Z", "ticket": {"from": "ana@example.com", "body": "Hello"}, `
	for rest, refused := range map[string]bool{`"Expected": {"amount": "5.00"}}`: true, `"expect": {}, "expected_by": "x"}`: false, `"note": "x"}`: false} {
		if _, err := Read(strings.NewReader(start + rest)); (err != nil) != refused {
			t.Errorf("%s: got %v", rest, err)
		}
	}
}
