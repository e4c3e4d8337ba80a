package agent

import (
	"context"
	"encoding/json"
	"time"

	"github.com/refundry/refundry/domain/sha"
)

// Micros is a cost, in millionths of the currency that a model's prices are given in.
type Micros int64

// Call is one request to a model, with what it cost.
type Call struct {
	// Key is a digest of the question.
	Key sha.Hash `json:"key"`
	// Answer is empty if the call failed.
	Answer       json.RawMessage `json:"answer,omitempty"`
	InputTokens  int             `json:"input_tokens"`
	OutputTokens int             `json:"output_tokens"`
	Cost         Micros          `json:"cost_micros"`
	Took         time.Duration   `json:"took_ns"`
}

// Hold asks a day's budget for the most that a call can cost.
type Hold struct {
	Budget, Most Micros
	// Deposit, a part of Most, counts as spent at once: a call that is never settled may still be billed.
	Deposit Micros
}

// Room is a budget's answer to a Hold.
type Room string

// The answers. Crowded means that the budget may suffice once the calls that are running have ended.
const (
	Held    Room = "held"
	Crowded Room = "crowded"
	Spent   Room = "spent"
)

// Room answers a hold, given what the day has spent and what other calls hold.
func (h Hold) Room(spent, held Micros) Room {
	switch {
	case spent+h.Most > h.Budget:
		return Spent
	case spent+held+h.Most > h.Budget:
		return Crowded
	}
	return Held
}

// Journal keeps a run's calls to models, so that none is paid for twice and no budget is passed.
type Journal interface {
	// Recall finds a call that an interrupted run on this ticket made.
	Recall(key sha.Hash) (Call, bool)
	Hold(ctx context.Context, hold Hold) (Room, error)
	// Settle replaces a hold with the call that it was for.
	Settle(ctx context.Context, hold Hold, call Call) error
}
