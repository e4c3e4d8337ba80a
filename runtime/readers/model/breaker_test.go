package model

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func outage() error { return &failure{outage: true} }

func admits(b *breaker) bool { return b.run(func() error { return nil }) == nil }

func TestAFailureWhileOtherCallsAreAnsweredLeavesTheCircuitClosed(t *testing.T) {
	b := newBreaker()
	_ = b.run(func() error {
		admits(b)
		return outage()
	})
	if !admits(b) {
		t.Error("the circuit is open")
	}
}

func TestALateAnswerClosesTheCircuit(t *testing.T) {
	b := newBreaker()
	_ = b.run(func() error {
		_ = b.run(outage)
		return nil
	})
	if !admits(b) {
		t.Error("the circuit is open")
	}
}

func TestACancelledTrialIsFollowedByAnotherAfterTheOpenTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBreaker()
		_ = b.run(outage)
		time.Sleep(30 * time.Second)
		if err := b.run(func() error { return context.Canceled }); !errors.Is(err, context.Canceled) {
			t.Fatalf("the trial gave %v", err)
		}
		if admits(b) {
			t.Error("a cancelled trial closed the circuit")
		}
		time.Sleep(30 * time.Second)
		if !admits(b) {
			t.Error("no second trial was allowed")
		}
	})
}
