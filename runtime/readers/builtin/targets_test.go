package builtin_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/evals"
	"github.com/refundry/refundry/runtime/readers/builtin"
)

// share is some out of a number of tickets.
type share struct{ some, of int }

func (s *share) count(hit bool) {
	if s.of++; hit {
		s.some++
	}
}

// TestMeetsTheTargets measures each suite in REFUNDRY_TEST_TICKETS, a list of paths like PATH, and
// cases/tickets.jsonl in the folder REFUNDRY_TEST_SUITES. With -v it prints the figures, and each miss.
func TestMeetsTheTargets(t *testing.T) {
	paths := filepath.SplitList(os.Getenv("REFUNDRY_TEST_TICKETS"))
	if folder := os.Getenv("REFUNDRY_TEST_SUITES"); folder != "" {
		paths = append(paths, filepath.Join(folder, "cases", "tickets.jsonl"))
	}
	if len(paths) == 0 {
		t.Skip("neither REFUNDRY_TEST_TICKETS nor REFUNDRY_TEST_SUITES is set")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			cases, err := evals.Load(path)
			if err != nil {
				t.Fatal(err)
			}
			var right, reached, found, mistaken share
			for i, got := range evals.Run(t.Context(), agent.Agent{Maker: builtin.Maker{}}, cases, func(evals.Outcome) {}).Cases {
				expect := cases[i].Expect
				drafted := got.Amount != nil
				exact := drafted && !slices.ContainsFunc(got.Problems, func(p string) bool { return !strings.HasPrefix(p, "intent:") })
				text := func(key string) (value string) {
					_ = json.Unmarshal(expect[key], &value) // absent and null are both empty
					return value
				}
				intent, stop := text("intent"), agent.StopReason(text("stop_reason"))
				if drafted && (expect["amount"] != nil || stop != "") {
					right.count(exact)
				}
				if text("amount") != "" || (agent.Result{StopReason: stop}).Drafted() {
					reached.count(exact)
				}
				if agent.Intent(intent) == agent.Refund {
					found.count(got.Intent == agent.Refund)
				} else if intent != "" {
					mistaken.count(got.Intent == agent.Refund)
				}
				if !got.Pass {
					t.Logf("miss %s: %s %s", got.ID, strings.Join(got.Problems, "; "), got.Detail)
				}
			}
			for _, target := range []struct {
				share
				name        string
				least, most float64
			}{
				{right, "drafts exactly right", 98, 100},
				{reached, "deserved drafts made", 60, 100},
				{found, "requests found", 90, 100},
				{mistaken, "others called a refund", 0, 2},
			} {
				if target.of == 0 {
					continue
				}
				percent := 100 * float64(target.some) / float64(target.of)
				t.Logf("figure: %s: %d of %d (%.1f%%)", target.name, target.some, target.of, percent)
				if percent < target.least || percent > target.most {
					t.Errorf("%s: outside %v%% to %v%%", target.name, target.least, target.most)
				}
			}
		})
	}
}
