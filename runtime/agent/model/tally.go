package model

import (
	"context"
	"sync"
	"time"

	"github.com/refundry/refundry/runtime/agent"
	"github.com/refundry/refundry/runtime/refund"
)

// tally is the journal of runs that have no database. It keeps one day's budget for the process, and no answers.
type tally struct {
	mu          sync.Mutex
	day         string
	spent, held agent.Micros
}

func (*tally) Recall(refund.Hash) (agent.Call, bool) { return agent.Call{}, false }

func (t *tally) Hold(_ context.Context, hold agent.Hold) (agent.Room, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if today := time.Now().UTC().Format(time.DateOnly); today != t.day {
		t.day, t.spent = today, 0
	}
	room := hold.Room(t.spent, t.held)
	if room == agent.Held {
		t.held += hold.Most
	}
	return room, nil
}

func (t *tally) Settle(_ context.Context, hold agent.Hold, call agent.Call) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.held, t.spent = t.held-hold.Most, t.spent+call.Cost
	return nil
}
