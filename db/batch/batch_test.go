package batch_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/refundry/refundry/db/batch"
)

func TestCallsThatWaitAreJoinedAndOneBadCallFailsAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var group batch.Group[string, int, int]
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
				out, err := group.Do(t.Context(), "key", in, double)
				if (err != nil) != (in == 3) || err == nil && out != 2*in {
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
