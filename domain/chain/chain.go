// Package chain seals audit records into a hash chain, and checks them against it.
// It is pure, and imports only fault.
package chain

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/refundry/refundry/domain/fault"
)

// Seq is a record's number. All tenants draw from one sequence, so a tenant's numbers have gaps.
type Seq = int64

// Record is a row of the audit record, as it is stored.
type Record struct {
	Seq    Seq       `db:"seq"`
	At     time.Time `db:"at"`
	Actor  string    `db:"actor"`
	Event  string    `db:"event"`
	Ticket string    `db:"ticket_id"`
	Action string    `db:"action_id"`
	Hash   string    `db:"args_hash"`
	Before string    `db:"before"`
	After  string    `db:"after"`
}

// Topic is what an event is about: "approval" for approval.denied.
func (r Record) Topic() string {
	topic, _, _ := strings.Cut(r.Event, ".")
	return topic
}

type digest = [sha256.Size]byte

// digest leaves out the record's number, which the seal holds. So a record that was moved can still be recognised.
func (r Record) digest() digest {
	text := binary.BigEndian.AppendUint64(make([]byte, 0, 512), uint64(r.At.UnixMicro()))
	for _, field := range [...]string{r.Actor, r.Event, r.Ticket, r.Action, r.Hash, r.Before, r.After} {
		text = append(binary.BigEndian.AppendUint64(text, uint64(len(field))), field...)
	}
	return sha256.Sum256(text)
}

// Head is the end of a chain at some time: how many records it had, a colon, and its hash.
type Head string

// Start is the head of a tenant's chain before its first record.
func Start(tenant string) Head { return Head(fmt.Sprintf("0:%x", sha256.Sum256([]byte(tenant)))) }

var headForm = regexp.MustCompile(`^(0|[1-9]\d{0,17}):[0-9a-f]{64}$`)

// UnmarshalText reads a head that someone kept.
func (h *Head) UnmarshalText(text []byte) error {
	*h = Head(strings.ToLower(strings.TrimSpace(string(text))))
	if !headForm.MatchString(string(*h)) {
		return fault.Invalid.Errorf("%q is not a head: that is a number of records, a colon and 64 hexadecimal digits",
			text)
	}
	return nil
}

// Records is how many records the head covers.
func (h Head) Records() int64 {
	count, _, _ := strings.Cut(string(h), ":")
	n, _ := strconv.ParseInt(count, 10, 64)
	return n
}

// Seal is one link of the chain: a run of records, and the head that they lead to.
type Seal struct {
	Seqs    []Seq
	Digests []byte
	Head    Head
}

// Seal continues the chain with records, which are in the order of their numbers.
func (h Head) Seal(records []Record) Seal {
	var s Seal
	for _, r := range records {
		sum := r.digest()
		s.Seqs = append(s.Seqs, r.Seq)
		s.Digests = append(s.Digests, sum[:]...)
	}
	s.Head = h.next(s)
	return s
}

func (h Head) next(s Seal) Head {
	text := []byte(h)
	for _, seq := range s.Seqs {
		text = binary.BigEndian.AppendUint64(text, uint64(seq))
	}
	return Head(fmt.Sprintf("%d:%x", h.Records()+int64(len(s.Seqs)), sha256.Sum256(append(text, s.Digests...))))
}
