package chain

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"time"
)

// Check walks a chain from its start, one seal at a time, and reports whatever does not agree with it.
type Check struct {
	// Head is how far the walk has come.
	Head Head
	// Kept are heads from earlier times that the chain must pass through, and that it has yet to reach.
	Kept   []Head
	Report func(problem string)
}

func (c *Check) report(format string, args ...any) { c.Report(fmt.Sprintf(format, args...)) }

func (r Record) String() string {
	return fmt.Sprintf("record %d (%q by %q at %s)", r.Seq, r.Event, r.Actor, r.At.UTC().Format(time.RFC3339))
}

// Seal checks the next seal against the records that are stored since the seal before.
func (c *Check) Seal(s Seal, stored []Record) {
	c.compareKept()
	if len(s.Seqs) == 0 || len(s.Digests) != len(s.Seqs)*sha256.Size {
		c.report("the seal that follows head %s is malformed", c.Head)
		c.Head = s.Head
		return
	}
	if c.Head.next(s) != s.Head {
		first, last := s.Seqs[0], s.Seqs[len(s.Seqs)-1]
		c.report("the seal of records %d to %d was changed, or one before it was changed or removed", first, last)
	}
	c.Head = s.Head

	sealed, places := make(map[Seq]digest, len(s.Seqs)), make(map[digest]Seq, len(s.Seqs))
	for i, seq := range s.Seqs {
		sum := digest(s.Digests[i*sha256.Size:])
		sealed[seq], places[sum] = sum, seq
	}
	for _, r := range stored {
		sum := r.digest()
		want, known := sealed[r.Seq]
		place, moved := places[sum]
		delete(sealed, r.Seq)
		switch {
		case !known:
			c.Unsealed(r)
		case sum == want:
		case moved:
			c.report("%s was reordered: it was sealed as record %d", r, place)
		default:
			c.report("%s was changed", r)
		}
	}
	for _, seq := range slices.Sorted(maps.Keys(sealed)) {
		c.report("record %d was removed", seq)
	}
}

// Unsealed reports a record that stands among sealed ones, and is in no seal.
func (c *Check) Unsealed(r Record) { c.report("%s was inserted: no seal holds it", r) }

// compareKept compares the current head with each kept head that the check has now reached.
func (c *Check) compareKept() {
	c.Kept = slices.DeleteFunc(c.Kept, func(kept Head) bool {
		reached := kept.Records() <= c.Head.Records()
		if reached && kept != c.Head {
			c.report("the chain does not pass through head %s: it was rewritten, or that head is another shop's", kept)
		}
		return reached
	})
}

// End reports the kept heads that the chain never reached.
func (c *Check) End() {
	c.compareKept()
	for _, kept := range c.Kept {
		c.report("the chain ends after %d records, but head %s had more: its end was cut off", c.Head.Records(), kept)
	}
}
