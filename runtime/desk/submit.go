package desk

import (
	"context"
	"slices"
	"strings"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/gate"
	"github.com/refundry/refundry/runtime/refund"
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
	if err == nil {
		s.Added, s.Updated, s.Unchanged = s.Added+more.Added, s.Updated+more.Updated, s.Unchanged+more.Unchanged
	}
	return err
}

// Submit stores checked tickets and starts their investigation. One that is there already is left alone.
// A reply joins its ticket; if there is no such ticket of its sender's, it is a ticket of its own.
func (d Desk) Submit(ctx context.Context, tickets []ticket.Ticket) (Stored, error) {
	return d.submit(ctx, tickets, func(*ticket.Record) {})
}

// SubmitLabelled is Submit, with a note on where the tickets came from.
func (d Desk) SubmitLabelled(ctx context.Context, label string, tickets ...ticket.Ticket) (Stored, error) {
	return d.submit(ctx, tickets, func(r *ticket.Record) { r.Memory.Label = label })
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
	stored, err := d.submit(ctx, []ticket.Ticket{t}, func(r *ticket.Record) { r.Touch(d.By.ID) })
	if err == nil && stored.Unchanged > 0 {
		err = conflict("There is a ticket %s already.", t.ID)
	}
	return t.ID, err
}

func (d Desk) submit(ctx context.Context, tickets []ticket.Ticket, prepare func(*ticket.Record)) (Stored, error) {
	if err := d.By.Must(gate.Support); err != nil {
		return Stored{}, err
	}
	return db.Get(ctx, d.DB, d.By.Tenant, func(tx *db.Tx) (stored Stored, err error) {
		insert := func(tickets []ticket.Ticket) error {
			records := make([]*ticket.Record, len(tickets))
			for i, t := range tickets {
				records[i] = ticket.Open(t, tx.Tenant, tx.Now)
				prepare(records[i])
			}
			added, err := tx.InsertTickets(d.By.ID, records)
			stored.Added += len(added)
			return err
		}
		var firsts, replies []ticket.Ticket
		for _, t := range tickets {
			if t.InReplyTo == "" {
				firsts = append(firsts, t)
			} else {
				replies = append(replies, t)
			}
		}
		if err := insert(firsts); err != nil {
			return stored, err
		}
		strays, joined, err := d.join(tx, replies)
		if err == nil {
			err = insert(strays)
		}
		stored.Updated, stored.Unchanged = joined, len(tickets)-stored.Added-joined
		return stored, err
	})
}

func (d Desk) join(tx *db.Tx, replies []ticket.Ticket) (strays []ticket.Ticket, joined int, err error) {
	if len(replies) == 0 {
		return nil, 0, nil
	}
	ids := make([]ticket.ID, len(replies))
	for i, reply := range replies {
		ids[i] = reply.InReplyTo
	}
	work, err := tx.Load(db.ForUpdate, ids)
	if err != nil {
		return nil, 0, err
	}
	for _, reply := range replies {
		r := work.Record(reply.InReplyTo)
		if r == nil || r.Ticket.From != reply.From {
			strays = append(strays, reply)
			continue
		}
		known, err := tx.HasMessage(r.Ticket.ID, reply.ID)
		if err != nil {
			return nil, 0, err
		}
		if known || slices.ContainsFunc(r.Changes.Messages, func(n ticket.Note) bool { return n.ID == string(reply.ID) }) {
			continue
		}
		r.Join(d.By.ID, reply)
		if err := tx.Attach(r.Ticket.ID, reply.Attachments); err != nil {
			return nil, 0, err
		}
		joined++
	}
	return strays, joined, work.Save()
}

// PutOrders stores checked orders, never moving a fact backwards, and wakes the tickets that waited for them.
func (d Desk) PutOrders(ctx context.Context, orders []refund.Order) (Stored, error) {
	if err := d.By.Must(gate.Support); err != nil || len(orders) == 0 {
		return Stored{}, err
	}
	sent, orders := len(orders), refund.Latest(orders)
	for _, order := range orders {
		for i, p := range order.Payments {
			order.Payments[i].Method, order.Payments[i].Reference = ticket.Text(p.Method), ticket.Text(p.Reference)
		}
	}
	return db.Get(ctx, d.DB, d.By.Tenant, func(tx *db.Tx) (Stored, error) {
		added, err := tx.InsertOrders(orders)
		if err != nil {
			return Stored{}, err
		}
		fresh := make(map[refund.OrderID]bool, len(added))
		for _, id := range added {
			fresh[id] = true
		}
		var known []refund.Order
		var senders []string
		for _, order := range orders {
			if senders = append(senders, order.Customer.Email); !fresh[order.ID] {
				known = append(known, order)
			}
		}
		changed, err := d.update(tx, known)
		if err != nil {
			return Stored{}, err
		}
		if len(added)+len(changed) == 0 {
			senders = nil
		}
		return Stored{len(added), len(changed), sent - len(added) - len(changed)}, tx.Wake(changed, senders)
	})
}

func (d Desk) update(tx *db.Tx, orders []refund.Order) (changed []refund.OrderID, err error) {
	ids := make([]refund.OrderID, len(orders))
	for i, order := range orders {
		ids[i] = order.ID
	}
	stored, err := tx.Orders(db.ForUpdate, ids)
	if err != nil {
		return nil, err
	}
	var failures []refund.OrderID
	for i, order := range orders {
		old := stored[order.ID].Snapshot
		if old.Currency != order.Currency {
			return nil, conflict("Order %s is stored in %s, and cannot become %s.", order.ID, old.Currency, order.Currency)
		}
		if orders[i] = refund.Advance(old, order); orders[i].Same(old) {
			continue
		}
		changed = append(changed, order.ID)
		if slices.ContainsFunc(order.Refunds, func(r refund.Refund) bool { return r.Status == refund.Failed }) {
			failures = append(failures, order.ID)
		}
	}
	if err := tx.UpdateOrders(orders); err != nil {
		return nil, err
	}
	return changed, tx.RecheckPaid(failures)
}
