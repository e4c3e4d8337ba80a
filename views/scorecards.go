package views

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/evals"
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
	return onlyIf(c.Fault != "", "Maker made faulty on purpose: "+string(c.Fault))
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
func releaseParts(card read.Scorecard) []fact {
	r := card.Release
	return []fact{
		{"Agent", r.Agent},
		{"Build", r.Build},
		{"Policy", string(card.Policy)},
		{"Maker", r.Maker},
		{"Checker", cmp.Or(r.Reviewer, "rules only")},
		{"Prompts", cmp.Or(strings.Join(card.Report.Prompts, ", "), "none")},
	}
}
