package web

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/shop"
)

// How much one process spends on large bodies. docs/operations.md states these figures.
const (
	diskPerShop      = 512 << 20
	diskForShops     = 2 << 30
	diskPerStranger  = 32 << 20
	diskForStrangers = 256 << 20

	turnsPerShop = 2
	turnsInAll   = 4
	// hugeBody is the size past which a body takes all its shop's turns.
	hugeBody = 8 << 20
	// turnWait is how long a body that has arrived waits for its turn.
	turnWait = time.Minute

	retryAfterSeconds = "10"
)

var errBusy = fault.TooMany.Errorf("The server is busy with other large requests. Send this one again shortly.")

// quota limits the bytes that senders hold. It refuses and never waits, so senders cannot block each other.
type quota struct {
	perSender, inAll int64

	mu    sync.Mutex
	held  map[string]int64
	total int64
}

func newQuota(perSender, inAll int64) *quota {
	return &quota{perSender: perSender, inAll: inAll, held: map[string]int64{}}
}

func (q *quota) take(sender string, bytes int64) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.held[sender]+bytes > q.perSender || q.total+bytes > q.inAll {
		return errBusy
	}
	q.held[sender] += bytes
	q.total += bytes
	return nil
}

func (q *quota) giveBack(sender string, bytes int64) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.held[sender] -= bytes
	q.total -= bytes
	if q.held[sender] == 0 {
		delete(q.held, sender)
	}
}

// turns bounds how many large bodies are worked on at once, and with that their memory. It counts bodies and not
// bytes, because a short body of many tiny values can cost as much as a long one.
type turns struct {
	all   *semaphore.Weighted
	shops sync.Map // shop.TenantID to *semaphore.Weighted
}

func newTurns() *turns { return &turns{all: semaphore.NewWeighted(turnsInAll)} }

// take waits for a body's turn. All who are not signed in count as one shop. end may be called more than once.
func (t *turns) take(ctx context.Context, tenant shop.TenantID, size int64) (end func(), err error) {
	needed := int64(1)
	if size > hugeBody {
		needed = turnsPerShop
	}
	ctx, cancel := context.WithTimeout(ctx, turnWait)
	defer cancel()
	known, _ := t.shops.LoadOrStore(tenant, semaphore.NewWeighted(turnsPerShop))
	own := known.(*semaphore.Weighted)
	// Wait for the shop's own turn first, so that its backlog does not fill the queue that all shops share.
	if err := own.Acquire(ctx, needed); err != nil {
		return nil, errBusy
	}
	if err := t.all.Acquire(ctx, needed); err != nil {
		own.Release(needed)
		return nil, errBusy
	}
	return sync.OnceFunc(func() {
		t.all.Release(needed)
		own.Release(needed)
	}), nil
}
