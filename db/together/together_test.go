package together_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/refundry/refundry/db/together"
)

func TestCallsThatWaitAreJoinedAndOneBadCallFailsAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var group together.Group[string, int, int]
		var seen [][]int
		hold := make(chan struct{})
		double := func(_ context.Context, ins ...int) (outs []int, _ error) {
			<-hold
			seen = append(seen, ins)
			if slices.Contains(ins, 3) {
				return nil, errors.New("three")
			}
			for _, in := range ins {
				outs = append(outs, 2*in)
			}
			return outs, nil
		}
		var all sync.WaitGroup
		for in := range 4 {
			all.Go(func() {
				if out, err := group.Do(t.Context(), "key", in, double); (err != nil) != (in == 3) || err == nil && out != 2*in {
					t.Errorf("%d gave %d, %v", in, out, err)
				}
			})
			synctest.Wait()
		}
		close(hold)
		all.Wait()
		if want := [][]int{{0}, {1, 2, 3}, {1}, {2}, {3}}; !slices.EqualFunc(seen, want, slices.Equal) {
			t.Errorf("the work was done as %v, want %v", seen, want)
		}
	})
}

func TestAPromptLeavesALineThatStandsStillAndIsDoneLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var group together.Group[string, int, struct{}]
		hold, done := make(chan struct{}), 0
		work := func(_ context.Context, ins ...int) ([]struct{}, error) {
			<-hold
			done += len(ins)
			return make([]struct{}, len(ins)), nil
		}
		began := time.Now()
		for in := range 2000 {
			group.Prompt(t.Context(), "key", in, work)
		}
		if waited := time.Since(began); waited != 500*time.Millisecond {
			t.Errorf("the prompts waited %v, want only the first to wait half a second", waited)
		}
		close(hold)
		if group.Wait(); done != 1001 {
			t.Errorf("%d were done, want the first and the 1,000 that the line holds", done)
		}
	})
}

func TestAPromptStaysInALineThatMoves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		group := together.Group[string, int, struct{}]{Size: func(int) int { return 50 }}
		var done [5]bool
		var all sync.WaitGroup
		for in := range done {
			all.Go(func() {
				group.Prompt(t.Context(), "key", in, func(_ context.Context, ins ...int) ([]struct{}, error) {
					time.Sleep(400 * time.Millisecond)
					done[ins[0]] = true
					return make([]struct{}, 1), nil
				})
				if !done[in] {
					t.Errorf("prompt %d left before its turn", in)
				}
			})
		}
		all.Wait()
	})
}

func TestAPromptThatWaitsGoesAheadOfThoseThatLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		group := together.Group[string, int, struct{}]{Size: func(int) int { return 50 }}
		var done []int
		work := func(_ context.Context, ins ...int) ([]struct{}, error) {
			if time.Sleep(100 * time.Millisecond); ins[0] == 0 {
				time.Sleep(time.Second)
			}
			done = append(done, ins...)
			return make([]struct{}, len(ins)), nil
		}
		for in := range 100 {
			group.Prompt(t.Context(), "key", in, work)
		}
		time.Sleep(650 * time.Millisecond) // the line moves again
		group.Prompt(t.Context(), "key", 100, work)
		if group.Wait(); len(done) != 101 || slices.Index(done, 100) != 2 {
			t.Errorf("the work was done as %v, want the last straight after the one that was under way", done)
		}
	})
}
