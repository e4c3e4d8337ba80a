package db

import (
	"slices"
	"time"

	"github.com/riverqueue/river"
	"golang.org/x/time/rate"

	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// JobStore inserts River jobs in the transaction that causes them.
type JobStore struct{ tx *Tx }

// Batch is the tickets of one job. They share its round trips and commits.
// A job is only a prompt: each ticket's own row says whether there is anything to do.
type Batch struct {
	Tenant  shop.TenantID `json:"tenant"`
	Tickets []ticket.ID   `json:"tickets"`
	// Lane is the slot whose connector the executor may call for this batch. Other jobs have none.
	Lane shop.Slot `json:"lane,omitempty"`
}

func (b Batch) batch() Batch { return b }

// BatchSize is the most tickets in a job.
const BatchSize = 50

// The arguments of each kind of job.
type (
	// InvestigateJob runs the agent.
	InvestigateJob struct{ Batch }
	// RefreshJob reruns the tickets whose order has changed.
	RefreshJob struct{ Batch }
	// RecheckJob compares our refunds with what their source now says.
	RecheckJob struct{ Batch }
	// ExecuteJob carries approved actions forward.
	ExecuteJob struct{ Batch }
)

// Kind implements river.JobArgs.
func (InvestigateJob) Kind() string { return string(ticket.Investigate) }

// Kind implements river.JobArgs.
func (RefreshJob) Kind() string { return string(ticket.Refresh) }

// Kind implements river.JobArgs.
func (ExecuteJob) Kind() string { return string(ticket.Execute) }

// Kind implements river.JobArgs.
func (RecheckJob) Kind() string { return string(ticket.Recheck) }

// queueOf gives each kind of job, and each of its lanes, a queue of its own.
func queueOf(job ticket.Job, lane shop.Slot) string {
	if lane == "" {
		return string(job)
	}
	return string(job) + "_" + string(lane)
}

// Enqueue inserts jobs for tickets, in this transaction.
func (s JobStore) Enqueue(job ticket.Job, tickets []ticket.ID) error {
	return s.EnqueueIn("", job, tickets)
}

// EnqueueIn is Enqueue for a lane.
func (s JobStore) EnqueueIn(lane shop.Slot, job ticket.Job, tickets []ticket.ID) error {
	if len(tickets) == 0 {
		return nil
	}
	queue := queueOf(job, lane)
	opts := &river.InsertOpts{Queue: queue, Priority: s.priority(queue, len(tickets)), MaxAttempts: 10}
	var jobs []river.InsertManyParams
	for chunk := range slices.Chunk(tickets, BatchSize) {
		batch := Batch{Tenant: s.tx.Tenant.ID, Tickets: chunk, Lane: lane}
		args := map[ticket.Job]river.JobArgs{
			ticket.Investigate: InvestigateJob{batch},
			ticket.Refresh:     RefreshJob{batch},
			ticket.Recheck:     RecheckJob{batch},
			ticket.Execute:     ExecuteJob{batch},
		}[job]
		jobs = append(jobs, river.InsertManyParams{Args: args, InsertOpts: opts})
	}
	_, err := s.tx.db.jobs.InsertManyTx(s.tx.ctx, s.tx.tx.Tx, jobs)
	return err
}

// calmRate is how many tickets a second a tenant may queue before it counts as a flood.
const calmRate = 100

// priority puts a flood behind every other tenant's work, and its bulk behind the ticket that someone is watching.
func (s JobStore) priority(queue string, tickets int) int {
	key := queue + " " + string(s.tx.Tenant.ID)
	known, seen := s.tx.db.paces.Load(key)
	if !seen {
		known, _ = s.tx.db.paces.LoadOrStore(key, rate.NewLimiter(calmRate, calmRate))
	}
	switch pace, _ := known.(*rate.Limiter); {
	case pace.AllowN(time.Now(), tickets):
		return 1
	case tickets < BatchSize:
		return 2
	}
	return 3
}
