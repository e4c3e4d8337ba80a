package db

import (
	"errors"
	"sync"
	"time"

	"github.com/riverqueue/river"
)

const (
	// stalledAfter is how long all of a key's places may stay taken before its other jobs stop waiting for one.
	stalledAfter = 500 * time.Millisecond
	minSnooze    = time.Second
	// maxJobAge is well past the moment at which the sweep inserts a new job for the same work.
	maxJobAge = time.Minute
)

// jobLimit limits the running jobs of each tenant's provider, so that one that hangs cannot hold the shared workers.
// River has such a limit only in its paid edition.
type jobLimit struct {
	size int

	mu   sync.Mutex
	keys map[providerKey]*jobPlaces
}

type jobPlaces struct {
	taken     chan struct{}
	lastTaken time.Time // guarded by jobLimit.mu
}

func newJobLimit(size int) *jobLimit {
	return &jobLimit{size: size, keys: map[providerKey]*jobPlaces{}}
}

// acquire takes one of the key's places. It waits for one only as long as the key's jobs keep finishing.
func (l *jobLimit) acquire(key providerKey) (release func(), acquired bool) {
	places := l.placesOf(key)
	for {
		wait := l.untilStalled(places)
		if wait <= 0 && len(places.taken) == l.size {
			return nil, false
		}
		select {
		case places.taken <- struct{}{}:
			l.noteTaken(places)
			return func() { <-places.taken }, true
		case <-time.After(wait):
		}
	}
}

func (l *jobLimit) placesOf(key providerKey) *jobPlaces {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.keys[key] == nil {
		l.keys[key] = &jobPlaces{taken: make(chan struct{}, l.size)}
	}
	return l.keys[key]
}

func (l *jobLimit) untilStalled(places *jobPlaces) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return time.Until(places.lastTaken.Add(stalledAfter))
}

func (l *jobLimit) noteTaken(places *jobPlaces) {
	l.mu.Lock()
	defer l.mu.Unlock()
	places.lastTaken = time.Now()
}

var errLeftToSweep = errors.New("the tenant's earlier jobs are still running, so this work is left to the sweep")

// postpone tells River what to do with a job that got no place. A young job is snoozed, for longer each time.
// An old one is cancelled, or the sweep's new jobs would pile up for as long as a provider hangs.
func postpone(created time.Time) error {
	age := time.Since(created)
	if age > maxJobAge {
		return river.JobCancel(errLeftToSweep)
	}
	return river.JobSnooze(max(minSnooze, age/4))
}
