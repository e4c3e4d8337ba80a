package model

import (
	"sync"
	"time"
)

// rest is how long a model that has failed is left alone.
const rest = 30 * time.Second

// breaker spares tickets the wait for a model that is down. After each rest it lets one ticket try.
type breaker struct {
	mu       sync.Mutex
	answered time.Time
	until    time.Time
	// trouble is why the model is taken for down, or nil.
	trouble *failure
}

// admit returns the standing failure, unless a call may be made. A trial has patience to prove itself in.
func (b *breaker) admit(patience time.Duration) *failure {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.trouble != nil {
		if time.Now().Before(b.until) {
			return b.trouble
		}
		b.until = time.Now().Add(patience)
	}
	return nil
}

func (b *breaker) up() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.answered, b.trouble = time.Now(), nil
}

// down notes a failure. If another call was answered in the meantime, the trouble was this one's alone.
func (b *breaker) down(began time.Time, trouble *failure) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.answered.After(began) {
		b.trouble, b.until = trouble, time.Now().Add(max(rest, trouble.retryAfter))
	}
}
