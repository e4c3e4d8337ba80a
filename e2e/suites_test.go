package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// suite finds a file of the larger suites, which are kept beside the checkout.
func suite(t *testing.T, name string) string {
	root := os.Getenv("REFUNDRY_TEST_SUITES")
	if root == "" {
		t.Skip("REFUNDRY_TEST_SUITES is not set")
	}
	return filepath.Join(root, name)
}

func jsonLines(t *testing.T, text string) (lines []map[string]any) {
	for line := range strings.Lines(text) {
		var value map[string]any
		must(t, json.Unmarshal([]byte(line), &value))
		lines = append(lines, value)
	}
	return lines
}

// compare holds each result line against the expect of the line with its id.
func compare(t *testing.T, results, expectedFile string) {
	got := map[any]map[string]any{}
	for _, line := range jsonLines(t, results) {
		got[line["id"]] = line
	}
	text, err := os.ReadFile(expectedFile)
	must(t, err)
	expected := jsonLines(t, string(text))
	if len(expected) == 0 || len(got) != len(expected) {
		t.Fatalf("got %d results for %d expected", len(got), len(expected))
	}
	for _, line := range expected {
		for key, want := range line["expect"].(map[string]any) {
			if actual := got[line["id"]][key]; !reflect.DeepEqual(actual, want) {
				t.Errorf("%s: %s is %v, want %v", line["id"], key, actual, want)
			}
		}
	}
}

func TestEvalGivesEveryExpectedValue(t *testing.T) {
	for _, name := range []string{"cases/core.jsonl", "cases/amounts.jsonl", "inputs/remedies.jsonl"} {
		compare(t, (&site{TB: t}).run("eval", "--json", suite(t, name)), suite(t, name))
	}
}

func TestInvestigateGivesEveryExpectedValue(t *testing.T) {
	for dir, files := range map[string][2]string{"samples": {"shopify-orders.csv", "tickets.csv"}, "data/tau2-retail": {"orders.jsonl", "tickets.jsonl"}} {
		results := (&site{TB: t}).run("investigate", "--json", "--policy", suite(t, "samples/policy.yaml"),
			"--orders", suite(t, dir+"/"+files[0]), "--tickets", suite(t, dir+"/"+files[1]))
		compare(t, results, suite(t, dir+"/expected.jsonl"))
	}
}

func TestTheReleaseGatePassesAndAMissExitsNonZero(t *testing.T) {
	s := &site{TB: t}
	if summary := s.run("eval"); !strings.HasSuffix(summary, "\nsupport-refund-agent: pass") {
		t.Error(summary)
	}
	gate, err := os.ReadFile("../domain/evals/gate.jsonl")
	must(t, err)
	summary, err := s.command("eval", s.file("wrong.jsonl", strings.Replace(string(gate), `"draft_ready","amount":"43.20"`, `"draft_ready","amount":"43.19"`, 1))).Output()
	if err == nil || !strings.Contains(string(summary), "support-refund-agent: fail") {
		t.Errorf("one wrong amount gave %v:\n%s", err, summary)
	}
}

func TestTheREADMEShowsWhatItsCommandPrints(t *testing.T) {
	readme, err := os.ReadFile("../README.md")
	must(t, err)
	table := (&site{TB: t}).run("investigate", "--orders", "../examples/orders.csv", "--tickets", "../examples/tickets.csv")
	if !strings.Contains(string(readme), table) {
		t.Errorf("the README lacks:\n%s", table)
	}
}
