package trace

import (
	"time"

	"github.com/refundry/refundry/runtime/gate"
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

// Within finds, for each event, the index of the one during which it happened, or -1.
// An event is added as it ends, so that is the next one that had begun by then.
func (e Events) Within() []int {
	parents := make([]int, len(e))
	for i, event := range e {
		parents[i] = -1
		began, ended := event.Interval()
		// Ends are kept only to the microsecond, so the middle decides.
		middle := began.Add(ended.Sub(began) / 2)
		inRound := event.Tool != gate.Agent // that is asked an instant before the first round
		for j := i + 1; j < len(e) && parents[i] < 0; j++ {
			if from, _ := e[j].Interval(); e[j].Span == Run || inRound && e[j].Span == Model && e[j].Model == "" && e[j].Took > event.Took && from.Before(middle) {
				parents[i] = j
			}
		}
	}
	return parents
}
