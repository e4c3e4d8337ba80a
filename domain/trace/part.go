package trace

import (
	"slices"
	"time"

	"github.com/refundry/refundry/domain/gate"
)

// UnixMicros is a time in microseconds since 1970, which is cheaper to store than its text.
type UnixMicros int64

// Part is the events that one commit added to a trace: the run's own, or those of a later approval or step.
type Part struct {
	Tenant string    `json:"-"`
	Ticket string    `json:"-"`
	Run    ID        `json:"run_id"`
	At     time.Time `json:"at,omitzero"`
	Events Events    `json:"events"`
}

// Interval is when the event began and ended.
func (e Event) Interval() (began, ended time.Time) {
	ended = time.UnixMicro(int64(e.Ended))
	return ended.Add(-e.Took), ended
}

// Within finds, for each event, the index of the round or the run during which it happened, or -1.
// An event is added when it ends, so its round comes after it. The stored times are too coarse to use instead.
func (e Events) Within() []int {
	parents := make([]int, len(e))
	run, round := -1, -1
	for i, event := range slices.Backward(e) {
		parents[i] = run
		switch {
		case event.Span == Run:
			run, round = i, -1
		case event.Span == Model && event.Model == "" && event.Took > 0:
			round = i
		case round >= 0 && event.Tool != gate.Agent && (event.Actor == e[round].Actor || event.Actor == gate.Person):
			parents[i] = round
		}
	}
	return parents
}
