package views

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/runtime/evals"
)

// SuitesURL is the page of a shop's own cases.
const SuitesURL = "/scorecards/suites"

// SuiteURL is the address of a suite's latest score.
func SuiteURL(name read.SuiteName) string {
	if name == read.TheGate {
		return "/scorecards"
	}
	return "/scorecards?suite=" + url.QueryEscape(string(name))
}

// RegressionURL is the address of a regression case.
func RegressionURL(id string) string { return "/scorecards/regressions/" + id }

func scorecardURL(card read.Scorecard) string { return "/scorecards/" + string(card.ID) }

func caseURL(card read.Scorecard, n int) string {
	return fmt.Sprintf("%s/cases/%d", scorecardURL(card), n)
}

func suiteTitle(name read.SuiteName) string { return cmp.Or(string(name), "Release gate") }

func caseAmount(c evals.Outcome) string {
	if c.Amount == nil {
		return ""
	}
	return string(*c.Amount) + " " + string(c.Currency)
}

func caseEnding(c evals.Outcome) string {
	return dots(sentence(c.StopReason), string(c.Why), caseAmount(c))
}

func faulty(c evals.Outcome) string {
	if c.Fault == "" {
		return ""
	}
	return "Maker made faulty on purpose: " + string(c.Fault)
}

func casesRight(card read.Scorecard) string {
	return fmt.Sprintf("%d of %d", card.Report.Right, card.Total)
}

func misses(card read.Scorecard) (places []int) {
	for n, c := range card.Report.Cases {
		if !c.Pass {
			places = append(places, n)
		}
	}
	return places
}

func casesHeld(s evals.Score) string { return fmt.Sprintf("%d of %d", s.Cases-s.Failed, s.Cases) }

// releaseParts lists what a score is true of.
func releaseParts(card read.Scorecard) []Option {
	r := card.Release
	return []Option{
		{r.Agent, "Agent"}, {r.Build, "Build"}, {string(card.Policy), "Policy"}, {r.Maker, "Maker"},
		{cmp.Or(r.Reviewer, "rules only"), "Checker"}, {cmp.Or(strings.Join(card.Report.Prompts, ", "), "none"), "Prompts"},
	}
}

// changedSince names the parts of the release in which a run differs from the one before it.
func changedSince(before, after read.Scorecard) string {
	var changed []string
	for i, part := range releaseParts(after) {
		if part != releaseParts(before)[i] {
			changed = append(changed, part.Label)
		}
	}
	if before.Total != after.Total {
		changed = append(changed, "Cases")
	}
	return strings.Join(changed, ", ")
}

// scored lists the runs that have a score, newest first.
func scored(runs []read.Scorecard) []read.Scorecard {
	return slices.DeleteFunc(slices.Clone(runs), func(card read.Scorecard) bool { return !card.Scored })
}

// others offers the runs to compare a run with: the earlier ones first, beginning with the one just before it.
func others(f Frame, page read.Scorecards) []Option {
	var earlier, later []Option
	for _, card := range scored(page.Runs) {
		option := Option{string(card.ID), dots(f.When(card.StartedAt), casesRight(card), card.Release.Maker)}
		if card.ID < page.Shown.ID {
			earlier = append(earlier, option)
		} else if card.ID > page.Shown.ID {
			later = append(later, option)
		}
	}
	return append(earlier, later...)
}

// The trend's drawing, in its own units.
const (
	trendHeight = 60
	trendStep   = 20
)

func trendBar(card read.Scorecard) int { return max(1, card.Report.Right*trendHeight/card.Total) }

// movedCase is where a case is in each of two runs, or -1.
type movedCase struct {
	id            string
	before, after int
}

// movedCases lists the cases that ended differently, or that only one of the runs has.
func movedCases(before, after []evals.Outcome) (moved []movedCase) {
	unmatched := map[string][]int{}
	for i, c := range before {
		unmatched[string(c.ID)] = append(unmatched[string(c.ID)], i)
	}
	for i, c := range after {
		m := movedCase{string(c.ID), -1, i}
		if places := unmatched[m.id]; len(places) > 0 {
			m.before, unmatched[m.id] = places[0], places[1:]
		}
		if m.before < 0 || before[m.before].Pass != c.Pass || caseEnding(before[m.before]) != caseEnding(c) {
			moved = append(moved, m)
		}
	}
	for i, c := range before {
		if slices.Contains(unmatched[string(c.ID)], i) {
			moved = append(moved, movedCase{string(c.ID), i, -1})
		}
	}
	return moved
}
