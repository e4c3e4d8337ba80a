package db

import (
	"fmt"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
	"golang.org/x/time/rate"

	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// JobStore inserts River jobs in the transaction that causes them.
type JobStore struct{ tx *Tx }

// Batch is the tickets of one job. They share its round trips and commits.
// Running a job twice does no harm, because each ticket's own row says whether there is anything to do.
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

// EnqueueIn inserts jobs for tickets in the queue of one lane.
func (s JobStore) EnqueueIn(lane shop.Slot, job ticket.Job, tickets []ticket.ID) error {
	if len(tickets) == 0 {
		return nil
	}
	queue := queueOf(job, lane)
	opts := &river.InsertOpts{Queue: queue, Priority: s.priority(queue, len(tickets)), MaxAttempts: maxAttempts(job)}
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

// maxAttempts is low for the jobs that the sweep also inserts again, or their retries would pile up.
func maxAttempts(job ticket.Job) int {
	if job == ticket.Investigate || job == ticket.Execute {
		return 3
	}
	return 10
}

// River works the jobs with the lowest number first.
const (
	normalPriority = iota + 1
	// floodPriority puts a tenant that floods a queue behind all other tenants.
	floodPriority
	// bulkPriority puts that tenant's full batches behind its small ones, which a person may be waiting for.
	bulkPriority
)

// floodRate is how many tickets a second a tenant may add to a queue before that counts as a flood.
const floodRate = 100

func (s JobStore) priority(queue string, tickets int) int {
	key := queue + " " + string(s.tx.Tenant.ID)
	stored, found := s.tx.db.paces.Load(key)
	if !found {
		stored, _ = s.tx.db.paces.LoadOrStore(key, rate.NewLimiter(floodRate, floodRate))
	}
	limiter, _ := stored.(*rate.Limiter)
	withinRate := limiter.AllowN(time.Now(), tickets)
	switch {
	case withinRate:
		return normalPriority
	case tickets < BatchSize:
		return floodPriority
	default:
		return bulkPriority
	}
}

// backlogAge is how long a job must have waited for a worker before its queue counts as behind.
const backlogAge = 5 * time.Second

// hasBacklog reports whether one of the tenant's jobs has waited too long for a worker.
func (s JobStore) hasBacklog(job ticket.Job) (bool, error) {
	oldest := river.NewJobListParams().
		Queues(queueOf(job, "")).
		States(rivertype.JobStateAvailable).
		Where("args ->> 'tenant' = @tenant", river.NamedArgs{"tenant": string(s.tx.Tenant.ID)}).
		OrderBy(river.JobListOrderByScheduledAt, river.SortOrderAsc).
		First(1)
	list, err := s.tx.db.jobs.JobListTx(s.tx.ctx, s.tx.tx.Tx, oldest)
	if err != nil {
		return false, fmt.Errorf("listing the %s jobs: %w", job, err)
	}
	return len(list.Jobs) > 0 && time.Since(list.Jobs[0].ScheduledAt) > backlogAge, nil
}
