package desk

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/fault"
	"github.com/refundry/refundry/runtime/gate"
	"github.com/refundry/refundry/runtime/ticket"
)

// Stored counts what became of what was sent.
type Stored struct {
	Added     int `json:"added"`
	Updated   int `json:"updated"`
	Unchanged int `json:"unchanged"`
}

// Add counts in another batch, and passes its error on.
func (s *Stored) Add(more Stored, err error) error {
	if _, partial := errors.AsType[fault.Partial](err); err == nil || partial {
		s.Added, s.Updated, s.Unchanged = s.Added+more.Added, s.Updated+more.Updated, s.Unchanged+more.Unchanged
	}
	return err
}

// Submit stores checked tickets and starts their investigation. One that is there already is left alone.
// A reply joins its ticket; if there is no such ticket of its sender's, it is a ticket of its own.
func (d Desk) Submit(ctx context.Context, tickets []ticket.Ticket) (Stored, error) {
	return db.First(d.submit(ctx, func(*ticket.Record) {}, tickets))
}

// SubmitLabelled is Submit, with a note on where the tickets came from.
func (d Desk) SubmitLabelled(ctx context.Context, label string, tickets ...ticket.Ticket) (Stored, error) {
	return db.First(d.submit(ctx, func(r *ticket.Record) { r.Memory.Label = label }, tickets))
}

// Type stores a ticket that a person typed in. They have had a hand in whatever it leads to.
func (d Desk) Type(ctx context.Context, t ticket.Ticket) (ticket.ID, error) {
	if t.ID == "" {
		id := ticket.NewID[string]("T", d.DB.Clock())
		t.ID = ticket.ID("T-" + strings.ToUpper(id[len(id)-7:]))
	}
	t, err := t.Checked()
	if err != nil {
		return "", err
	}
	stored, err := db.First(d.submit(ctx, func(r *ticket.Record) { r.Touch(d.By.ID) }, []ticket.Ticket{t}))
	if err == nil && stored.Unchanged > 0 {
		err = conflict("There is a ticket %s already.", t.ID)
	}
	return t.ID, err
}

// submit stores the tickets of several calls in one transaction, and counts for each call.
func (d Desk) submit(ctx context.Context, prepare func(*ticket.Record), calls ...[]ticket.Ticket) ([]Stored, error) {
	if err := d.By.Must(gate.Support); err != nil {
		return nil, err
	}
	var firsts, replies []ticket.Ticket
	for _, t := range slices.Concat(calls...) {
		if t.InReplyTo == "" {
			firsts = append(firsts, t)
		} else {
			replies = append(replies, t)
		}
	}
	return db.Get(ctx, d.DB, d.By.Tenant, func(tx *db.Tx) ([]Stored, error) {
		fates := map[ticket.ID]Stored{}
		insert := func(tickets []ticket.Ticket) error {
			records := make([]*ticket.Record, len(tickets))
			for i, t := range tickets {
				records[i] = ticket.Open(t, tx.Tenant, tx.Now)
				prepare(records[i])
			}
			added, err := tx.InsertTickets(d.By.ID, records)
			for _, id := range added {
				fates[id] = Stored{Added: 1}
			}
			return err
		}
		if err := insert(firsts); err != nil {
			return nil, err
		}
		strays, joined, err := d.join(tx, replies)
		if err == nil {
			err = insert(strays)
		}
		for _, id := range joined {
			fates[id] = Stored{Updated: 1}
		}
		return tally(calls, fates), err
	})
}

// tally gives each fate to the first ticket with its id. Any other was there already.
func tally(calls [][]ticket.Ticket, fates map[ticket.ID]Stored) []Stored {
	counts := make([]Stored, len(calls))
	for i, tickets := range calls {
		for _, t := range tickets {
			_ = counts[i].Add(cmp.Or(fates[t.ID], Stored{Unchanged: 1}), nil)
			delete(fates, t.ID)
		}
	}
	return counts
}

func (d Desk) join(tx *db.Tx, replies []ticket.Ticket) (strays []ticket.Ticket, joined []ticket.ID, err error) {
	if len(replies) == 0 {
		return nil, nil, nil
	}
	ids := make([]ticket.ID, len(replies))
	for i, reply := range replies {
		ids[i] = reply.InReplyTo
	}
	threads, err := tx.Threads(ids)
	if err != nil {
		return nil, nil, err
	}
	for i, reply := range replies {
		ids[i] = cmp.Or(threads[reply.InReplyTo], reply.InReplyTo)
		threads[reply.ID] = ids[i]
	}
	work, err := tx.Load(db.ForUpdate, ids)
	if err != nil {
		return nil, nil, err
	}
	for i, reply := range replies {
		r := work.Record(ids[i])
		if r == nil || r.Ticket.From != reply.From {
			strays = append(strays, reply)
			continue
		}
		known, err := tx.HasMessage(r.Ticket.ID, reply.ID)
		if err != nil {
			return nil, nil, err
		}
		if known || slices.ContainsFunc(r.Changes.Messages, func(n ticket.Note) bool { return n.ID == string(reply.ID) }) {
			continue
		}
		r.Join(d.By.ID, reply)
		if err := tx.Attach(r.Ticket.ID, reply.Attachments); err != nil {
			return nil, nil, err
		}
		joined = append(joined, reply.ID)
	}
	return strays, joined, work.Save()
}
