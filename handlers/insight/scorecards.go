package insight

import (
	"net/http"
	"strconv"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/insight/reports"
	view "github.com/refundry/refundry/views/insight"
	"github.com/refundry/refundry/views/ui"
)

func leadOf(r *handlers.Request) reports.Lead { return reports.Lead{DB: r.DB, By: r.Person} }

func scorecardID(r *handlers.Request) db.ScorecardID { return db.ScorecardID(r.Part("id")) }

// Scorecard shows a run, or else a suite's latest score.
func Scorecard(r *handlers.Request) error {
	return r.Answer.Page(func(tx *db.Tx, f ui.Frame) (templ.Component, error) {
		page, err := read.ScorecardsPage(tx, db.SuiteName(r.Form.Text("suite")), scorecardID(r))
		return view.Scorecard(f, page), err
	})
}

// RunGate starts measuring the server's agent on the gate, or on the suite that the form names.
func RunGate(r *handlers.Request) error {
	id, err := leadOf(r).Start(r.Ctx(), db.SuiteName(r.Form.Text("suite")))
	return r.Answer.Finish(err, Scorecard, "/scorecards/"+string(id), "")
}

// StopRun ends a run that is under way.
func StopRun(r *handlers.Request) error {
	return r.Answer.Finish(leadOf(r).Stop(r.Ctx(), scorecardID(r)), Scorecard, "/scorecards/"+r.Part("id"), "")
}

// RunProgress answers a poll with how far a run is. Once it is over, the page is loaded again.
func RunProgress(r *handlers.Request) error {
	card, err := handlers.Read(r, func(tx *db.Tx) (read.Scorecard, error) { return read.Progress(tx, scorecardID(r)) })
	if err != nil {
		return err
	}
	if card.Running {
		return r.Answer.Draw(view.RunProgress(card))
	}
	r.Response().Header().Set("HX-Redirect", "/scorecards/"+string(card.ID))
	return r.NoContent(http.StatusNoContent)
}

// CompareRuns shows two runs side by side, the earlier first.
func CompareRuns(r *handlers.Request) error {
	one, other := scorecardID(r), db.ScorecardID(r.Form.Text("with"))
	return r.Answer.Page(func(tx *db.Tx, f ui.Frame) (templ.Component, error) {
		before, err := read.ScorecardByID(tx, min(one, other))
		if err != nil {
			return nil, err
		}
		after, err := read.ScorecardByID(tx, max(one, other))
		if err != nil {
			return nil, err
		}
		if !before.Scored || !after.Scored {
			return nil, db.ErrNotFound
		}
		return view.CompareRuns(f, before, after), nil
	})
}

// EvalCase shows one case of a scorecard, with its trace.
func EvalCase(r *handlers.Request) error {
	return r.Answer.Page(func(tx *db.Tx, f ui.Frame) (templ.Component, error) {
		card, err := read.ScorecardByID(tx, scorecardID(r))
		if err != nil {
			return nil, err
		}
		n, err := strconv.Atoi(r.Part("case"))
		if err != nil || n < 0 || n >= len(card.Report.Cases) {
			return nil, db.ErrNotFound
		}
		return view.EvalCase(f, card, card.Report.Cases[n]), nil
	})
}

// ScorecardJUnit returns a run for a CI server.
func ScorecardJUnit(r *handlers.Request) error {
	card, err := handlers.Read(r, func(tx *db.Tx) (read.Scorecard, error) {
		return read.ScorecardByID(tx, scorecardID(r))
	})
	if err != nil {
		return err
	}
	if !card.Scored {
		return db.ErrNotFound
	}
	document, err := card.Report.JUnit()
	if err != nil {
		return err
	}
	return r.Blob(http.StatusOK, "application/xml", document)
}
