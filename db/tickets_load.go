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

// recordColumns are the columns of tickets that make a ticket.Record.
const recordColumns = `ticket, status, why, detail, priority, revision, due_at, order_id, run_id, assignee,
	deadline, snoozed_until, summary, memory`

// Alone loads tickets without their orders and actions.
func (s TicketStore) Alone(locking Locking, ids []ticket.ID) ([]*ticket.Record, error) {
	return Rows[*ticket.Record](s.tx, `
		SELECT `+recordColumns+` FROM tickets t WHERE id = ANY($1) ORDER BY id`+string(locking), Texts(ids))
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

// Load loads orders without their actions.
func (s OrderStore) Load(locking Locking, ids []order.ID) (map[order.ID]*ticket.Order, error) {
	byID := make(map[order.ID]*ticket.Order, len(ids))
	if len(ids) == 0 {
		return byID, nil
	}
	orders, err := Rows[*ticket.Order](s.tx, `
		SELECT snapshot, facts, imported_at, typists, made_good
		FROM orders WHERE id = ANY($1) ORDER BY id`+string(locking), Texts(ids))
	for _, order := range orders {
		byID[order.Snapshot.ID] = order
	}
	return byID, err
}

// actionRow is one step of an action. Only the action's first row has its Args and Personal.
type actionRow struct {
	Args     []byte          `db:"args"`
	Hash     sha.Hash        `db:"args_hash"`
	Personal ticket.Personal `db:"personal"`
	Approval ticket.Approval `json:"approval"`
	// Step is zero if the action has not begun any.
	ticket.Step
}

// approvalColumns load a row p of approvals into a field whose tag is "approval".
const approvalColumns = `p.status AS "approval.status", p.open AS "approval.open", p.holds AS "approval.holds",
	p.requested_at AS "approval.requested_at", p.expires_at AS "approval.expires_at",
	p.decided_at AS "approval.decided_at", p.decided_by AS "approval.decided_by",
	p.approved_hash AS "approval.approved_hash", p.self_approved AS "approval.self_approved",
	p.first_by AS "approval.first_by", p.first_at AS "approval.first_at", p.first_hash AS "approval.first_hash",
	p.stopped AS "approval.stopped"`

// actions loads approvals and steps in one statement, so that a reader without locks sees both at the same moment.
func (s TicketStore) actions(tickets []ticket.ID, orders []order.ID) ([]*ticket.Action, error) {
	// OFFSET 0 makes one index lookup for each id. With "= ANY … OR", the planner may read the whole table.
	rows, err := Rows[actionRow](s.tx, `
		SELECT CASE WHEN coalesce(s.n, 0) = 0 THEN a.args END AS args,
			CASE WHEN coalesce(s.n, 0) = 0 THEN a.personal END AS personal, a.args_hash, `+approvalColumns+`,
			s.state, s.via, s.route, s.attempts, s.retry_at, s.reference, s.problem, s.claimed_by,
			s.started_at, s.finished_at, s.despite
		FROM (SELECT p.* FROM unnest($1::text[]) wanted,
				LATERAL (SELECT * FROM approvals WHERE ticket_id = wanted OFFSET 0) p
			UNION ALL
			SELECT p.* FROM unnest($2::text[]) wanted,
				LATERAL (SELECT * FROM approvals WHERE order_id = wanted OFFSET 0) p
			WHERE p.ticket_id <> ALL($1)) p
		CROSS JOIN LATERAL (SELECT * FROM actions WHERE id = p.id LIMIT 1) a
		LEFT JOIN LATERAL (SELECT * FROM steps WHERE action_id = p.id OFFSET 0) s ON true
		ORDER BY p.requested_at, p.id, s.n`, Texts(tickets), Texts(orders))
	if err != nil {
		return nil, err
	}
	var actions []*ticket.Action
	for _, row := range rows {
		if row.Args != nil {
			// Args comes from the very bytes that were hashed.
			a := &ticket.Action{Bytes: row.Args, Hash: row.Hash, Personal: row.Personal, Approval: row.Approval}
			if err := decode(row.Args, &a.Args); err != nil {
				return nil, err
			}
			actions = append(actions, a)
		}
		if row.State != "" {
			a := actions[len(actions)-1]
			a.Progress = append(a.Progress, row.Step)
		}
	}
	return actions, nil
}

// OfActions finds the ticket of each action.
func (s TicketStore) OfActions(actions []ticket.ActionID) ([]ticket.ID, error) {
	return Column[ticket.ID](s.tx, `
		SELECT ticket_id FROM unnest($1::text[]) wanted,
		LATERAL (SELECT ticket_id FROM approvals WHERE id = wanted LIMIT 1) p`, Texts(actions))
}
