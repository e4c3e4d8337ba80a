// Package batch joins calls that arrive at the same time, so that they share one transaction and its commit.
// It imports nothing of ours.
package batch

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"
)

const (
	// maxSize is the size at which no more calls are added to a batch.
	maxSize = 50
	// maxPause bounds the wait for more calls between two batches.
	maxPause = 10 * time.Millisecond
)

// Work handles a batch. It returns one result for each input, in the same order.
type Work[In, Out any] func(context.Context, ...In) ([]Out, error)

// Group makes batches of the calls that have the same key. On an idle server a call starts at once.
// A call never gets the result of work that began before it. The zero value is ready to use.
type Group[Key comparable, In, Out any] struct {
	// Parallel is how many batches of one key may run at the same time. The default is 1.
	Parallel int
	// Size says how much of a batch one input fills. The default is 1.
	Size func(In) int

	mu     sync.Mutex
	queues map[Key]*queue[In, Out]
}

type queue[In, Out any] struct {
	runners int
	waiting []*call[In, Out]
}

type call[In, Out any] struct {
	in   In
	work Work[In, Out]
	out  Out
	err  error
	done chan struct{}
}

// Do adds in to a batch, and waits for its result. If the batch fails, each of its calls is tried alone.
// The work is not cancelled with ctx, because other callers share it.
func (g *Group[Key, In, Out]) Do(ctx context.Context, key Key, in In, work Work[In, Out]) (Out, error) {
	c := &call[In, Out]{in: in, work: work, done: make(chan struct{})}
	g.add(context.WithoutCancel(ctx), key, c)
	<-c.done
	return c.out, c.err
}

func (g *Group[Key, In, Out]) add(ctx context.Context, key Key, c *call[In, Out]) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.queues == nil {
		g.queues = map[Key]*queue[In, Out]{}
	}
	if g.queues[key] == nil {
		g.queues[key] = &queue[In, Out]{}
	}
	q := g.queues[key]
	q.waiting = append(q.waiting, c)
	if q.runners < max(1, g.Parallel) {
		q.runners++
		go g.runUntilEmpty(ctx, key)
	}
}

func (g *Group[Key, In, Out]) runUntilEmpty(ctx context.Context, key Key) {
	for {
		calls := g.next(key)
		if len(calls) == 0 {
			return
		}
		began := time.Now()
		run(ctx, calls)
		// Under load, the callers that were just answered are about to call again. A short pause lets them join the
		// next batch, and a batch twice as large costs far less than twice as much.
		if len(calls) > 1 {
			time.Sleep(min(time.Since(began)/2, maxPause))
		}
	}
}

// next takes the next batch. If there is none, the runner that asked must end.
func (g *Group[Key, In, Out]) next(key Key) []*call[In, Out] {
	g.mu.Lock()
	defer g.mu.Unlock()
	q := g.queues[key]
	var calls []*call[In, Out]
	for size := 0; size < maxSize && len(q.waiting) > 0; {
		c := q.waiting[0]
		q.waiting = q.waiting[1:]
		calls = append(calls, c)
		size += g.sizeOf(c.in)
	}
	if len(calls) == 0 {
		q.runners--
	}
	if q.runners == 0 {
		delete(g.queues, key)
	}
	return calls
}

func (g *Group[Key, In, Out]) sizeOf(in In) int {
	if g.Size == nil {
		return 1
	}
	return g.Size(in)
}

// run does one batch, and answers its calls.
func run[In, Out any](ctx context.Context, calls []*call[In, Out]) {
	ins := make([]In, len(calls))
	for i, c := range calls {
		ins[i] = c.in
	}
	// The last call's function holds the newest facts, such as the caller's roles.
	work := calls[len(calls)-1].work
	var outs []Out
	err := Safely(func() (err error) {
		outs, err = work(ctx, ins...)
		return err
	})
	for i, c := range calls {
		switch {
		case err == nil:
			c.out = outs[i]
			close(c.done)
		case len(calls) == 1:
			c.err = err
			close(c.done)
		default:
			run(ctx, calls[i:i+1])
		}
	}
}

// Safely turns a panic into an error, so that it fails only this work and not the process.
func Safely(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}
