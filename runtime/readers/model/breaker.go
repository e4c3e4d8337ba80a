package model

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"

	"github.com/refundry/refundry/domain/words"
)

// minOpenTime is how long a model that has failed is not called. Its Retry-After may ask for longer.
const minOpenTime = 30 * time.Second

// breaker keeps tickets from waiting for a model that is down. One outage opens the circuit.
// After the open time, one ticket tries the model again.
type breaker struct {
	circuit    circuitbreaker.CircuitBreaker[any]
	answers    atomic.Uint64
	lastOutage atomic.Pointer[failure]
}

func newBreaker() *breaker {
	b := &breaker{}
	b.circuit = circuitbreaker.NewBuilder[any]().WithDelayFunc(b.openTime).Build()
	return b
}

func (b *breaker) openTime(failsafe.ExecutionAttempt[any]) time.Duration {
	return max(minOpenTime, b.lastOutage.Load().retryAfter)
}

// run makes the call and returns its error. While the circuit is open it returns a *failure at once.
func (b *breaker) run(call func() error) error {
	var callErr error
	err := failsafe.With(b.circuit).Run(func() error {
		answersBefore := b.answers.Load()
		callErr = call()
		return b.verdict(callErr, answersBefore)
	})
	if errors.Is(err, circuitbreaker.ErrOpen) {
		return &failure{what: words.Of("model.failed_just_now", words.Args{"what": b.lastOutage.Load().what})}
	}
	return callErr
}

// verdict returns an error if the result of a call should open the circuit.
func (b *breaker) verdict(err error, answersBefore uint64) error {
	trouble, failed := errors.AsType[*failure](err)
	switch {
	case err == nil, failed && trouble.rejected:
		// Any answer shows that the model is up, even the answer to a call that began before the circuit opened.
		b.answers.Add(1)
		b.circuit.Close()
		return nil
	case failed && trouble.outage && b.answers.Load() == answersBefore:
		// If other calls were answered meanwhile, only this call had a problem.
		b.lastOutage.Store(trouble)
		return trouble
	case b.circuit.IsHalfOpen():
		// A trial that was cancelled does not show that the model is back.
		return err
	}
	return nil
}
