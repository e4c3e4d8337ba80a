package db

import (
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/riverqueue/river"
)

func TestOnlyTheFirstJobWaitsForAProviderThatHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limit, hanging := newJobLimit(1), providerKey{Tenant: "hanging"}
		release, _ := limit.acquire(hanging)
		began := time.Now()
		for range 2000 {
			if _, acquired := limit.acquire(hanging); acquired {
				t.Fatal("a second job got the only place")
			}
		}
		if waited := time.Since(began); waited != 500*time.Millisecond {
			t.Errorf("the jobs waited %v, want only the first to wait half a second", waited)
		}
		if _, acquired := limit.acquire(providerKey{Tenant: "other"}); !acquired {
			t.Error("another tenant got no place")
		}
		release()
		if _, acquired := limit.acquire(hanging); !acquired {
			t.Error("the place was not given again once the provider had answered")
		}
	})
}

func TestAJobWaitsForItsTurnWhileOthersKeepFinishing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limit := newJobLimit(1)
		var jobs sync.WaitGroup
		for i := range 5 {
			jobs.Go(func() {
				release, acquired := limit.acquire(providerKey{Tenant: "acme"})
				if !acquired {
					t.Errorf("job %d gave up before its turn", i)
					return
				}
				time.Sleep(400 * time.Millisecond)
				release()
			})
		}
		jobs.Wait()
	})
}

func TestAJobWithNoPlaceIsSnoozedUntilTheSweepHasReplacedIt(t *testing.T) {
	young := postpone(time.Now())
	if _, snoozed := errors.AsType[*river.JobSnoozeError](young); !snoozed {
		t.Errorf("a new job got %v", young)
	}
	old := postpone(time.Now().Add(-2 * time.Minute))
	if _, cancelled := errors.AsType[*river.JobCancelError](old); !cancelled {
		t.Errorf("an old job got %v", old)
	}
}
