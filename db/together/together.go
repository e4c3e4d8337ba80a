// Package together lets calls that come at once share one piece of work, such as a transaction and its commit.
// It imports nothing of ours.
package together

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

// Work does for several calls what it would do for each, and answers them in order.
type Work[In, Out any] func(context.Context, ...In) ([]Out, error)

// Group joins the calls that have the same key. A call that finds room starts at once, so an idle server loses no time,
// and no call is ever answered by work that began before it.
// The zero value does one piece of work at a time for each key.
type Group[Key comparable, In, Out any] struct {
	// Extra is how many more may be under way for a key.
	Extra int
	// Size, if set, counts a call as more than one.
	Size func(In) int

	mu       sync.Mutex
	lines    map[Key]*line[In, Out]
	draining sync.WaitGroup
}

const (
	// full is the size at which no more calls are joined.
	full      = 50
	maxLinger = 10 * time.Millisecond
	// stall is how long a key's work may stand still before its prompts stop waiting.
	stall      = 500 * time.Millisecond
	maxPrompts = 1000
)

type line[In, Out any] struct {
	running int
	// left are the prompts whose callers have stopped waiting. They are taken after the calls in waiting,
	// which would otherwise have to wait for all of them.
	waiting, left []*call[In, Out]
	// moved is when work last ended or, before any has, when the first began.
	moved time.Time
}

type call[In, Out any] struct {
	in   In
	work Work[In, Out]
	out  Out
	err  error
	done chan struct{}
}

// Do returns once in is done. If joined work fails, each of its calls is tried alone.
func (g *Group[Key, In, Out]) Do(ctx context.Context, key Key, in In, work Work[In, Out]) (Out, error) {
	g.mu.Lock()
	mine := g.join(ctx, key, in, work)
	g.mu.Unlock()
	<-mine.done
	return mine.out, mine.err
}

// Prompt is Do for a caller that needs no answer, and that will ask again if in is never done. It waits only while the
// key's work keeps ending, and then leaves in to its turn, or drops it if maxPrompts were left already.
func (g *Group[Key, In, Out]) Prompt(ctx context.Context, key Key, in In, work Work[In, Out]) {
	g.mu.Lock()
	defer g.mu.Unlock()
	mine := g.join(ctx, key, in, work)
	l := g.lines[key]
	for done := false; !done && time.Since(l.moved) < stall; {
		stalled := time.After(stall - time.Since(l.moved))
		g.mu.Unlock()
		select {
		case <-mine.done:
			done = true
		case <-stalled:
		}
		g.mu.Lock()
	}
	if i := slices.Index(l.waiting, mine); i >= 0 {
		l.waiting = slices.Delete(l.waiting, i, i+1)
		if len(l.left) < maxPrompts {
			l.left = append(l.left, mine)
		}
	}
}

// Wait returns once no work is under way. No call may come meanwhile.
func (g *Group[Key, In, Out]) Wait() { g.draining.Wait() }

// join needs the lock held.
func (g *Group[Key, In, Out]) join(ctx context.Context, key Key, in In, work Work[In, Out]) *call[In, Out] {
	if g.lines == nil {
		g.lines = map[Key]*line[In, Out]{}
	}
	if g.lines[key] == nil {
		g.lines[key] = &line[In, Out]{moved: time.Now()}
	}
	l := g.lines[key]
	mine := &call[In, Out]{in: in, work: work, done: make(chan struct{})}
	l.waiting = append(l.waiting, mine)
	if l.running <= g.Extra {
		l.running++
		// One caller hanging up must not cancel the others.
		g.draining.Go(func() { g.drain(context.WithoutCancel(ctx), key) })
	}
	return mine
}

func (g *Group[Key, In, Out]) drain(ctx context.Context, key Key) {
	for calls := g.take(key); len(calls) > 0; calls = g.take(key) {
		ins := make([]In, len(calls))
		for i, c := range calls {
			ins[i] = c.in
		}
		began := time.Now()
		// The last caller's work knows the freshest facts, such as their roles.
		outs, err := calls[len(calls)-1].try(ctx, ins...)
		g.mu.Lock()
		g.lines[key].moved = time.Now()
		g.mu.Unlock()
		for i, c := range calls {
			c.err = err
			if err == nil {
				c.out = outs[i]
			} else if len(calls) > 1 {
				c.alone(ctx)
			}
			close(c.done)
		}
		// Under load, the callers that were just answered are about to call again. A short wait lets them join the
		// next batch, and a batch twice as large costs far less than twice as much.
		if len(calls) > 1 {
			time.Sleep(min(time.Since(began)/2, maxLinger))
		}
	}
}

func (c *call[In, Out]) alone(ctx context.Context) {
	outs, err := c.try(ctx, c.in)
	c.err = err
	if err == nil {
		c.out = outs[0]
	}
}

func (c *call[In, Out]) try(ctx context.Context, ins ...In) (outs []Out, err error) {
	err = Safely(func() error {
		outs, err = c.work(ctx, ins...)
		return err
	})
	return outs, err
}

// Safely makes a panic an error, which keeps it to the calls that it belongs to.
func Safely(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}

func (g *Group[Key, In, Out]) take(key Key) (calls []*call[In, Out]) {
	g.mu.Lock()
	defer g.mu.Unlock()
	l := g.lines[key]
	size := 0
	for _, queue := range []*[]*call[In, Out]{&l.waiting, &l.left} {
		for ; len(*queue) > 0 && size < full; *queue = (*queue)[1:] {
			next := (*queue)[0]
			calls = append(calls, next)
			size++
			if g.Size != nil {
				size += g.Size(next.in) - 1
			}
		}
	}
	if len(calls) == 0 {
		l.running--
		if l.running == 0 {
			delete(g.lines, key)
		}
	}
	return calls
}
