package handlers

import (
	"net/http"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/runtime/trace"
	"github.com/refundry/refundry/views"
)

// Trace shows every event of a run.
func Trace(r *Request) error {
	return r.page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		run, events, err := read.Trace(tx, trace.ID(r.Part("id")))
		return views.Trace(f, run, events), err
	})
}

// TraceJSON returns a trace in the public format.
func TraceJSON(r *Request) error {
	events, err := Read(r, func(tx *db.Tx) (trace.Trace, error) {
		_, events, err := read.Trace(tx, trace.ID(r.Part("id")))
		return events, err
	})
	if err != nil {
		return err
	}
	return r.JSON(http.StatusOK, events)
}
