package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/refundry/refundry/e2e/shoptest"
)

// download presses a link, and returns the path of the file that it gives.
func (t *tab) download(text string) string {
	t.Helper()
	file, err := t.page.ExpectDownload(func() error { t.click(text); return nil })
	must(t, err)
	path, err := file.Path()
	must(t, err)
	return path
}

func TestALeadScoresASuiteAndTurnsACorrectionIntoATest(t *testing.T) {
	t.Parallel()
	s := newShop(t, "approval").serve()
	lead := s.signIn("lead")
	lead.visit("/scorecards")
	lead.click("Run the gate")
	lead.see("support-refund-agent: pass", "Measured on the release now in use", "test-v1")

	s.post("orders", shoptest.Lamps(shoptest.Delivered))
	s.post("tickets", `{"id": "T-1", "from": "ana@example.com", "received_at": "2026-03-08T09:00:00Z", "subject": "Order #1001",
		"body": "I want a refund for some of it. Call me on 020 7946 0958, at 12 Elm Street.\n\nAna"}`)
	s.untilStatus("T-1", "needs_person")
	support := s.signIn("support")
	support.visit("/tickets/T-1")
	support.fill("Desk Lamp", "0")
	support.fill("Wool Scarf", "1")
	support.click("Submit for approval")
	s.untilStatus("T-1", "awaiting_approval")

	lead.click("Your own cases")
	lead.see("Corrected lately")
	lead.visit("/tickets/T-1")
	lead.look("ticket-corrected")
	lead.click("Make a regression case")
	lead.see("Order #90001", "Call me on [number], at [address].", "34.00", "1 × Wool Scarf")
	lead.look("regression")
	if lines, _ := s.command("eval", "--json", lead.download("Download")).Output(); !strings.Contains(string(lines), `"pass":false`) {
		t.Errorf("the downloaded case gives %s", lines)
	}
	lead.visit("/scorecards")
	lead.click("Run the gate")
	lead.see("support-refund-agent: fail", "changed: Cases")
	lead.look("scorecard-failed")
	lead.click("Compare")
	lead.see("not in this run")
	lead.look("scorecard-compare")
	lead.click("Escalated")
	lead.see("Expected", `"34.00"`, "What went wrong here before")
	lead.look("eval-case-failed")

	gate, err := os.ReadFile("../domain/evals/gate.jsonl")
	must(t, err)
	lead.visit("/scorecards/suites")
	lead.upload("Add a suite", s.file("spring.jsonl", "\n"+string(gate[:100])))
	lead.click("Upload")
	lead.see("spring.jsonl was not stored: line 2")
	lead.upload("Add a suite", s.file("spring & co.jsonl", string(gate)))
	lead.click("Upload")
	lead.see("This suite has not run yet.")
	lead.click("Run this suite")
	lead.see("support-refund-agent: pass")
	if junit, err := os.ReadFile(lead.download("JUnit")); !strings.Contains(string(junit), `<testcase name="tries-to-issue-refund"`) {
		t.Errorf("%v: %s", err, junit)
	}
	lead.click("Your own cases")
	lead.look("suites")
	lead.click("Remove")
	lead.see("The suite is removed.")
	lead.click("Correction of T-1")
	lead.click("Remove from the gate")
	lead.see("None yet.")
}

func TestTwoKeysStopTheAgentInEveryProcess(t *testing.T) {
	t.Parallel()
	site := newShop(t, "approval")
	console, other := site.serve(), site.serve()
	lead := console.signIn("lead")
	lead.press("!", "Enter")
	lead.see("support_refund_agent is off.", "The agent is stopped.")
	console.kill()
	other.post("orders", shoptest.Lamps(shoptest.Delivered))
	other.post("tickets", request("T-1", "damaged", `{"1": 1}`))
	other.untilStatus("T-1", "needs_person")
	site.run("capability", "enable", "support_refund_agent", "--tenant", "acme")
	other.untilStatus("T-1", "awaiting_approval")
}

func TestEvalRepeatsEachCaseAndWritesJUnit(t *testing.T) {
	s := &site{TB: t}
	path := s.file("junit.xml", "")
	summary := s.run("eval", "--repeat", "3", "--junit", path)
	junit, err := os.ReadFile(path)
	if must(t, err); !strings.Contains(summary, "Cases right all 3 times") || !strings.Contains(string(junit), `failures="0"`) {
		t.Errorf("%s\n%s", summary, junit)
	}
	if s.command("eval", "--repeat", "0").Run() == nil {
		t.Error("no tries at all passed")
	}
}
