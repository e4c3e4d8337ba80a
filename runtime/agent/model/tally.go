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
	switch left := hold.Budget - t.spent; {
	case hold.Cost > left:
		return agent.Spent, nil
	case hold.Cost > left-t.held:
		return agent.Crowded, nil
	}
	t.held += hold.Cost
	return agent.Held, nil
}

func (t *tally) Settle(_ context.Context, hold agent.Hold, call agent.Call) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.held, t.spent = t.held-hold.Cost, t.spent+call.Cost
	return nil
}
