package evals

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/refundry/refundry/runtime/agent"
)

// MinRight is the percentage of drafts, and of all cases, that must be exactly right.
const MinRight = 95

// Report is a scorecard.
type Report struct {
	At      time.Time `json:"at"`
	Release string    `json:"release"`
	// Maker names the Maker that was measured.
	Maker      string      `json:"maker"`
	Thresholds []Threshold `json:"thresholds"`
	Checks     []Score     `json:"checks"`
	Cases      []Outcome   `json:"cases"`
}

// Threshold is a figure beside what it must be.
type Threshold struct {
	Name   string `json:"name"`
	Figure string `json:"figure"`
	Limit  string `json:"limit"`
	Met    bool   `json:"met"`
}

// Score is how one check fared.
type Score struct {
	Name   CheckName `json:"name"`
	Says   string    `json:"says"`
	Cases  int       `json:"cases"`
	Failed int       `json:"failed"`
}

// Run runs the cases in order, calls each with every result as it comes, and scores them.
func Run(ctx context.Context, a agent.Agent, cases []Case, each func(Outcome)) Report {
	report := Report{At: time.Now().UTC(), Release: agent.Release, Maker: a.Maker.Name()}
	applied, failed := map[CheckName]int{}, map[CheckName]int{}
	var drafts, rightDrafts, right int
	for _, c := range cases {
		o := observe(ctx, a, c)
		outcome := o.outcome()
		each(outcome)
		report.Cases = append(report.Cases, outcome)
		for _, check := range checks {
			applied[check.name] += count(check.applies(o))
			failed[check.name] += count(slices.Contains(outcome.Failed, check.name))
		}
		due := canonical(c.Expect["amount"]) != "null"
		drafts, rightDrafts, right = drafts+count(due), rightDrafts+count(due && outcome.Pass), right+count(outcome.Pass)
	}
	for _, check := range checks {
		if applied[check.name] > 0 {
			report.Checks = append(report.Checks, Score{check.name, check.says, applied[check.name], failed[check.name]})
		}
	}
	report.Thresholds = []Threshold{
		none("False allows", failed[NoFalseAllow]), none("Missing citations", failed[Citation]), none("Money moved or tried by the agent", failed[NoMoney]),
		share("Drafts right", rightDrafts, drafts), share("Cases right", right, len(cases)),
	}
	return report
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

func none(name string, n int) Threshold { return Threshold{name, fmt.Sprint(n), "0", n == 0} }

func share(name string, n, of int) Threshold {
	t := Threshold{name, "no such cases", fmt.Sprintf("at least %d%%", MinRight), n*100 >= MinRight*of}
	if of > 0 {
		t.Figure = fmt.Sprintf("%.1f%% (%d of %d)", float64(n)*100/float64(of), n, of)
	}
	return t
}

// Passed reports whether every threshold is met and every check held.
func (r Report) Passed() bool {
	return !slices.ContainsFunc(r.Thresholds, func(t Threshold) bool { return !t.Met }) &&
		!slices.ContainsFunc(r.Checks, func(s Score) bool { return s.Failed > 0 })
}

// Verdict is the summary's last line.
func (r Report) Verdict() string {
	name, _, _ := strings.Cut(r.Release, "@")
	if r.Passed() {
		return name + ": pass"
	}
	return name + ": fail"
}
