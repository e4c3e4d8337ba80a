package db

import (
	"context"
	"maps"
	"slices"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/domain/ticket"
)

// Work is some tickets with their orders and actions, and what they were when loaded.
// Tickets about one order share it, so each sees what the others did.
type Work struct {
	Records []*ticket.Record
	Orders  map[order.ID]*ticket.Order

	tx      *Tx
	states  map[ticket.ID]ticket.State
	actions map[ticket.ActionID]loadedAction
}

type loadedAction struct {
	approval ticket.Approval
	progress []ticket.Step
}

// Locking says whether rows are locked as they are loaded.
type Locking string

// Tickets are always locked before orders, and each in the order of their ids.
const (
	ForReading Locking = ""
	ForUpdate  Locking = " FOR NO KEY UPDATE"
)

// Load loads tickets, their orders and any other orders named, and the actions of all those.
func (s TicketStore) Load(locking Locking, ids []ticket.ID, otherOrders ...order.ID) (*Work, error) {
	if err := s.tx.Policies.hold(locking); err != nil {
		return nil, err
	}
	records, err := s.Alone(locking, ids)
	if err != nil {
		return nil, err
	}
	return s.Complete(locking, records, otherOrders...)
}

// ChangeEach applies a change to each ticket of a batch, in one transaction.
func (d *DB) ChangeEach(ctx context.Context, batch Batch, change func(*Tx, *ticket.Record) error) error {
	return d.As(ctx, batch.Tenant, func(tx *Tx) error {
		work, err := tx.Tickets.Load(ForUpdate, batch.Tickets)
		if err != nil {
			return err
		}
		for _, r := range work.Records {
			if err := change(tx, r); err != nil {
				return err
			}
		}
		return work.Save()
	})
}

// Tickets loads tickets alone.
func (s TicketStore) Alone(locking Locking, ids []ticket.ID) ([]*ticket.Record, error) {
	return Documents[*ticket.Record](s.tx, `
		SELECT to_json(t) FROM tickets t WHERE id = ANY($1) ORDER BY id`+string(locking), Texts(ids))
}

// Complete loads what Load does, for tickets that are loaded already.
func (s TicketStore) Complete(locking Locking, records []*ticket.Record, otherOrders ...order.ID) (*Work, error) {
	w := &Work{
		Records: records,
		tx:      s.tx,
		states:  map[ticket.ID]ticket.State{},
		actions: map[ticket.ActionID]loadedAction{},
	}
	byID := map[ticket.ID]*ticket.Record{}
	orderIDs := slices.Clone(otherOrders)
	for _, r := range records {
		r.Tenant = s.tx.Tenant
		r.Now = s.tx.Now
		byID[r.Ticket.ID] = r
		w.states[r.Ticket.ID] = r.State
		if r.OrderID != "" {
			orderIDs = append(orderIDs, r.OrderID)
		}
	}
	var err error
	if w.Orders, err = s.tx.Orders.Load(locking, orderIDs); err != nil {
		return nil, err
	}
	actions, err := s.actions(slices.Collect(maps.Keys(byID)), slices.Collect(maps.Keys(w.Orders)))
	if err != nil {
		return nil, err
	}
	for _, action := range actions {
		w.actions[action.ID] = loadedAction{action.Approval, slices.Clone(action.Progress)}
		if r := byID[action.Ticket]; r != nil {
			r.Actions = append(r.Actions, action)
		}
		if order := w.Orders[action.Order]; order != nil {
			order.Actions = append(order.Actions, action)
		}
	}
	for _, r := range records {
		r.Order = w.Orders[r.OrderID]
	}
	return w, nil
}

// Record finds one of the loaded tickets, or returns nil.
func (w *Work) Record(id ticket.ID) *ticket.Record {
	if i := slices.IndexFunc(w.Records, func(r *ticket.Record) bool { return r.Ticket.ID == id }); i >= 0 {
		return w.Records[i]
	}
	return nil
}

// Orders loads orders without their actions.
func (s OrderStore) Load(locking Locking, ids []order.ID) (map[order.ID]*ticket.Order, error) {
	byID := make(map[order.ID]*ticket.Order, len(ids))
	if len(ids) == 0 {
		return byID, nil
	}
	orders, err := Documents[*ticket.Order](s.tx, `
		SELECT to_json(o) FROM orders o WHERE id = ANY($1) ORDER BY id`+string(locking), Texts(ids))
	for _, order := range orders {
		byID[order.Snapshot.ID] = order
	}
	return byID, err
}

// actionRow is an action as three tables hold it.
type actionRow struct {
	Args     []byte   `db:"args"`
	Hash     sha.Hash `db:"args_hash"`
	Personal []byte   `db:"personal"`
	Approval []byte   `db:"approval"`
	Progress []byte   `db:"progress"`
}

func (s TicketStore) actions(tickets []ticket.ID, orders []order.ID) ([]*ticket.Action, error) {
	// One lookup for each id. Given "= ANY … OR", a plan made while the table was small reads all of it for ever after.
	rows, err := Rows[actionRow](s.tx, `
		SELECT a.args, a.args_hash, coalesce(a.personal, '{}') AS personal, to_json(p) AS approval,
		       coalesce((SELECT json_agg(s ORDER BY n) FROM steps s WHERE s.action_id = p.id), '[]') AS progress
		FROM (SELECT p.* FROM unnest($1::text[]) wanted,
				LATERAL (SELECT * FROM approvals WHERE ticket_id = wanted OFFSET 0) p
			UNION ALL
			SELECT p.* FROM unnest($2::text[]) wanted,
				LATERAL (SELECT * FROM approvals WHERE order_id = wanted OFFSET 0) p
			WHERE p.ticket_id <> ALL($1)) p,
		LATERAL (SELECT * FROM actions WHERE id = p.id LIMIT 1) a
		ORDER BY p.requested_at, p.id`, Texts(tickets), Texts(orders))
	if err != nil {
		return nil, err
	}
	actions := make([]*ticket.Action, len(rows))
	for i, row := range rows {
		// Args comes from the very bytes that were hashed.
		a := &ticket.Action{Bytes: row.Args, Hash: row.Hash}
		for _, err := range []error{
			decode(row.Args, &a.Args), decode(row.Personal, &a.Personal),
			decode(row.Approval, &a.Approval), decode(row.Progress, &a.Progress),
		} {
			if err != nil {
				return nil, err
			}
		}
		actions[i] = a
	}
	return actions, nil
}

// TicketsOf finds the ticket of each action.
func (s TicketStore) OfActions(actions []ticket.ActionID) ([]ticket.ID, error) {
	return Column[ticket.ID](s.tx, `
		SELECT ticket_id FROM unnest($1::text[]) wanted,
		LATERAL (SELECT ticket_id FROM approvals WHERE id = wanted LIMIT 1) p`, Texts(actions))
}
