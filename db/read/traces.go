package read

import (
	"cmp"
	"slices"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/trace"
)

// TraceFilter chooses runs. An empty field chooses all. A tool and a decision must meet in one event.
type TraceFilter struct {
	// Search is the id of a ticket or of a trace.
	Search     string
	Tool       gate.Capability
	Decision   gate.Verdict
	StopReason agent.StopReason
	// After is the last run of the page before.
	After trace.ID
}

// RunRow is a run in a list.
type RunRow struct {
	ID     trace.ID       `json:"id"`
	Ticket ticket.ID      `json:"ticket_id"`
	At     time.Time      `json:"at"`
	Policy policy.Version `json:"policy"`
	Result agent.Result   `json:"result"`
}

const (
	matchingShapes = `
		WITH matching AS (
			SELECT id FROM shapes WHERE $1 IN ('', stop_reason) AND ($2 || $3 = '' OR EXISTS (
				SELECT FROM unnest(calls) call
				WHERE $2 IN ('', split_part(call, ' ', 1)) AND $3 IN ('', split_part(call, ' ', 2)))))
		SELECT id, ticket_id, at, policy, result`
	foundRuns = `, LATERAL (SELECT * FROM runs WHERE id = found.run_id LIMIT 1) run `
	// Only the shapes with the newest runs can be on the page, so only their runs are read.
	newestRuns = matchingShapes + `
		FROM (SELECT r.run_id
			FROM (SELECT id FROM matching
				ORDER BY (SELECT max(run_id) FROM run_shapes WHERE shape = matching.id AND run_id < $4)
				DESC NULLS LAST LIMIT $5) s,
			LATERAL (SELECT run_id FROM run_shapes WHERE shape = s.id AND run_id < $4 ORDER BY run_id DESC LIMIT $5) r
			ORDER BY run_id DESC LIMIT $5) found` + foundRuns + `ORDER BY run_id DESC`
	runsOfTicket = matchingShapes + `
		FROM (SELECT id AS run_id FROM runs WHERE ticket_id IN ($6, upper($6)) UNION SELECT $6) found` + foundRuns + `
		WHERE run_id < $4 AND (SELECT shape FROM run_shapes WHERE run_id = found.run_id) IN (SELECT id FROM matching)
		ORDER BY run_id DESC LIMIT $5`
)

// Traces returns one page of the runs that still have their traces, newest first, and whether more follow.
func Traces(tx *db.Tx, f TraceFilter) (rows []RunRow, more bool, err error) {
	after := cmp.Or(f.After, "~") // after every id
	if f.Search == "" {
		rows, err = db.Rows[RunRow](tx, newestRuns, f.StopReason, f.Tool, f.Decision, after, PageSize+1)
	} else {
		rows, err = db.Rows[RunRow](tx, runsOfTicket,
			f.StopReason, f.Tool, f.Decision, after, PageSize+1, f.Search)
	}
	rows, more = cut(rows, PageSize)
	return rows, more, err
}

// Timeline is a run with its trace, in the parts that were committed.
type Timeline struct {
	Run
	Parts []trace.Part
}

// TimelineOf loads a run's page.
func TimelineOf(tx *db.Tx, id trace.ID) (t Timeline, err error) {
	if t.Run, err = tx.Runs.Get(id); err != nil {
		return t, err
	}
	t.Parts, err = db.Rows[trace.Part](tx, `SELECT run_id, at, events FROM traces WHERE run_id = $1 ORDER BY part`, id)
	return t, err
}

func events(tx *db.Tx, run trace.ID) (trace.Events, error) {
	parts, err := db.Documents[trace.Events](tx, `SELECT events FROM traces WHERE run_id = $1 ORDER BY part`, run)
	return slices.Concat(parts...), err
}

// Trace loads a run with its whole trace.
func Trace(tx *db.Tx, id trace.ID) (Run, trace.Trace, error) {
	run, err := tx.Runs.Get(id)
	if err != nil {
		return run, trace.Trace{}, err
	}
	all, err := events(tx, id)
	return run, trace.Trace{ID: id, Release: run.Release, Events: all}, err
}
