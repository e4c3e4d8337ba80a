package desk

import (
	"context"
	"fmt"
	"sync"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/ticket"
)

// Grouped lets the small calls that one person's program makes at once share a transaction, its commit and its job.
// A call that finds nothing under way starts at once. The zero value is ready.
type Grouped struct {
	decisions   group[ticket.Decision, Decided]
	submissions group[[]ticket.Ticket, Stored]
}

// Decide is Desk.Decide for one decision.
func (g *Grouped) Decide(ctx context.Context, d Desk, decision ticket.Decision) (Decided, error) {
	if err := decision.Check(); err != nil {
		return Decided{}, err
	}
	return g.decisions.do(ctx, d.By.ID, decision, d.Decide)
}

// Submit is Desk.Submit.
func (g *Grouped) Submit(ctx context.Context, d Desk, tickets []ticket.Ticket) (Stored, error) {
	if len(tickets) >= db.BatchSize {
		return d.Submit(ctx, tickets)
	}
	return g.submissions.do(ctx, d.By.ID, tickets, func(ctx context.Context, calls ...[]ticket.Ticket) ([]Stored, error) {
		return d.submit(ctx, func(*ticket.Record) {}, calls...)
	})
}

type group[In, Out any] struct {
	mu sync.Mutex
	// queued has an entry, perhaps empty, for each person who has a transaction under way.
	queued map[ticket.UserID][]*queuedCall[In, Out]
}

type queuedCall[In, Out any] struct {
	in   In
	run  func(context.Context, ...In) ([]Out, error)
	out  Out
	err  error
	done chan struct{}
}

func (g *group[In, Out]) do(ctx context.Context, user ticket.UserID, in In, run func(context.Context, ...In) ([]Out, error)) (Out, error) {
	mine := &queuedCall[In, Out]{in: in, run: run, done: make(chan struct{})}
	g.mu.Lock()
	if g.queued == nil {
		g.queued = map[ticket.UserID][]*queuedCall[In, Out]{}
	}
	ahead, busy := g.queued[user]
	g.queued[user] = append(ahead, mine)
	g.mu.Unlock()
	if !busy {
		// One caller hanging up must not cancel the others.
		go g.drain(context.WithoutCancel(ctx), user)
	}
	<-mine.done
	return mine.out, mine.err
}

func (g *group[In, Out]) drain(ctx context.Context, user ticket.UserID) {
	for batch := g.take(user); len(batch) > 0; batch = g.take(user) {
		ins := make([]In, len(batch))
		for i, call := range batch {
			ins[i] = call.in
		}
		// The last caller's roles are the freshest.
		outs, err := batch[len(batch)-1].try(ctx, ins...)
		for i, call := range batch {
			if err == nil {
				call.out = outs[i]
			} else {
				call.out, call.err = db.First(call.try(ctx, call.in))
			}
			close(call.done)
		}
	}
}

// try keeps a panic to the calls that it belongs to, as the web app does for a request.
func (c *queuedCall[In, Out]) try(ctx context.Context, ins ...In) (outs []Out, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return c.run(ctx, ins...)
}

func (g *group[In, Out]) take(user ticket.UserID) []*queuedCall[In, Out] {
	g.mu.Lock()
	defer g.mu.Unlock()
	queued := g.queued[user]
	n := min(len(queued), db.BatchSize)
	if g.queued[user] = queued[n:]; n == 0 {
		delete(g.queued, user)
	}
	return queued[:n:n]
}
