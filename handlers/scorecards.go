package handlers

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/runtime/reports"
	"github.com/refundry/refundry/views"
)

// Scorecard shows a run of the release gate, or else the latest.
func Scorecard(r *Request) error {
	return r.page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		card, err := read.ScorecardByID(tx, r.Part("id"))
		if errors.Is(err, db.ErrNotFound) && r.Part("id") == "" {
			err = nil
		}
		return views.Scorecard(f, card), err
	})
}

// RunGate measures the server's Maker.
func RunGate(r *Request) error {
	id, err := reports.RunReleaseGate(r.Ctx(), r.DB, r.Person, r.Agent)
	return r.finish(err, Scorecard, "/scorecards/"+id, "The gate has run.")
}

// EvalCase shows one case of a scorecard, with its trace.
func EvalCase(r *Request) error {
	return r.page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		card, err := read.ScorecardByID(tx, r.Part("id"))
		n, bad := strconv.Atoi(r.Part("case"))
		if err != nil || bad != nil || n < 0 || n >= len(card.Report.Cases) {
			return nil, cmp.Or(err, db.ErrNotFound)
		}
		return views.EvalCase(f, card, card.Report.Cases[n]), nil
	})
}
