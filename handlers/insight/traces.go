package insight

import (
	"net/http"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/trace"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/insight/reports"
	view "github.com/refundry/refundry/views/insight"
	"github.com/refundry/refundry/views/ui"
)

// Traces searches runs by ticket, tool, decision and stop reason.
func Traces(r *handlers.Request) error {
	filter := read.TraceFilter{
		Search:     r.Form.Text("q"),
		Tool:       gate.Capability(r.Form.Text("tool")),
		Decision:   gate.Verdict(r.Form.Text("decision")),
		StopReason: agent.StopReason(r.Form.Text("stop")),
		After:      trace.ID(r.Form.Text("after")),
	}
	return countedPage(r, func(tx *db.Tx, f ui.Frame) (_ templ.Component, err error) {
		list := view.TraceList{Filter: filter}
		if list.Behind, err = read.Uncounted(tx); err != nil {
			return nil, err
		}
		list.Rows, list.More, err = read.Traces(tx, filter)
		return view.Traces(f, list), err
	})
}

// Trace shows every event of a run.
func Trace(r *handlers.Request) error { return tracePage(r, nil) }

// ReplayRun shows a run beside what this server's agent makes of its evidence.
func ReplayRun(r *handlers.Request) error {
	result, err := reports.ReplayRun(r.Ctx(), r.DB, r.Person, r.Agent, trace.ID(r.Part("id")))
	if err != nil {
		return r.Answer.Finish(err, Trace, "", "")
	}
	return tracePage(r, &result)
}

func tracePage(r *handlers.Request, replayed *agent.Result) error {
	return r.Answer.Page(func(tx *db.Tx, f ui.Frame) (templ.Component, error) {
		timeline, err := read.TimelineOf(tx, trace.ID(r.Part("id")))
		return view.Trace(f, timeline, replayed), err
	})
}

// TraceJSON returns a trace in the public format.
func TraceJSON(r *handlers.Request) error {
	events, err := handlers.Read(r, func(tx *db.Tx) (trace.Trace, error) {
		_, events, err := read.Trace(tx, trace.ID(r.Part("id")))
		events.Events = append([]trace.Event{}, events.Events...) // a list, even once it has expired
		return events, err
	})
	if err != nil {
		return err
	}
	return r.JSON(http.StatusOK, events)
}
