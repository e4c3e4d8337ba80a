package model

import (
	"context"
	"sync"
	"time"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/sha"
)

// processJournal serves the commands that have no database. It keeps one day's budget, and no answers.
type processJournal struct {
	mu          sync.Mutex
	day         string
	spent, held agent.Micros
}

func (*processJournal) Recall(sha.Hash) (agent.Call, bool) { return agent.Call{}, false }

func (j *processJournal) Hold(_ context.Context, hold agent.Hold) (agent.Room, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if today := time.Now().UTC().Format(time.DateOnly); today != j.day {
		j.day, j.spent = today, 0
	}
	room := hold.Room(j.spent, j.held)
	if room == agent.Held {
		j.held += hold.Most
	}
	return room, nil
}

func (j *processJournal) Settle(_ context.Context, hold agent.Hold, call agent.Call) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.held -= hold.Most
	j.spent += call.Cost
	return nil
}
