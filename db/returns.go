package db

import (
	"slices"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/returns"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// ReturnStore has what the returns page, labels and the warehouse need.
type ReturnStore struct{ tx *Tx }

// Links signs the shop's links for customers, with the key that also signs cookies.
func (s ReturnStore) Links() (returns.Links, error) {
	key := s.tx.db.linkKey.Load()
	if key == nil {
		read, err := First(Column[[]byte](s.tx, `SELECT key FROM cookie_key`))
		if err != nil {
			return returns.Links{}, err
		}
		key = &read
		s.tx.db.linkKey.Store(key)
	}
	return returns.Links{Key: *key, Tenant: s.tx.Tenant.ID, Site: s.tx.db.PublicURL}, nil
}

// Requests finds a customer's tickets about one order, with those that have yet to be investigated.
func (s ReturnStore) Requests(o order.Order) ([]ticket.ID, error) {
	return Column[ticket.ID](s.tx, `
		SELECT id FROM tickets WHERE sender = $1 AND (order_id = $2 OR order_id IS NULL AND ticket ->> 'order' = $2)
		ORDER BY received_at DESC LIMIT $3`, o.Customer.Email, o.ID, MaxCandidates)
}

// Coded finds the tickets whose parcel has any of some return numbers or tracking numbers.
func (s ReturnStore) Coded(typed ...string) ([]ticket.ID, error) {
	codes := make([]string, len(typed))
	for i, code := range typed {
		codes[i] = ticket.PlainCode(code)
	}
	return Column[ticket.ID](s.tx, `
		SELECT id FROM unnest($1::text[]) code, LATERAL (
			(SELECT id FROM tickets WHERE return_number = code LIMIT $2)
			UNION (SELECT id FROM tickets WHERE tracking = code LIMIT $2)) t`, Texts(codes), MaxCandidates)
}

// LoadLabelDay gives the records what today's labels have cost, if the shop has a budget whose signer is in finance.
// Nobody else can add to that until the transaction ends.
func (w *Work) LoadLabelDay() error {
	tx, budget := w.tx, w.tx.Tenant.Settings.Labels
	hasSender := func(r *ticket.Record) bool { return !r.Handling.Parcel.From.IsZero() }
	if budget.Day == 0 || !slices.ContainsFunc(w.Records, hasSender) {
		return nil
	}
	staff, err := tx.People.Staff()
	if err != nil || budget.SignedBy != shop.TheOperator && !staff.Holds(budget.SignedBy, gate.Finance) {
		return err
	}
	// A statement of its own: the next one must see what the lock's last holder committed.
	if err := tx.Exec(`SELECT pg_advisory_xact_lock(hashtextextended($1 || ' labels', 0))`, tx.Tenant.ID); err != nil {
		return err
	}
	spent, err := tx.Returns.LabelsToday()
	day := &ticket.LabelDay{Spent: spent}
	for _, r := range w.Records {
		r.LabelDay = day
	}
	return err
}

// LabelsToday adds up the labels that were approved on the shop's current day, in its budget's currency.
func (s ReturnStore) LabelsToday() (money.Amount, error) {
	settings := s.tx.Tenant.Settings
	now := s.tx.Now.In(settings.Zone.Location())
	midnight := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	return First(Column[money.Amount](s.tx, `
		SELECT coalesce(sum(amount), 0)::bigint FROM label_costs WHERE at >= $1 AND currency = $2`,
		midnight, settings.Labels.WithDefaults().Currency))
}

// save stores the files and the labels' costs and ends that a ticket's events have brought.
func (s ReturnStore) save(r *ticket.Record) error {
	if err := s.tx.Tickets.Attach(r.Ticket.ID, r.Effects.Files); err != nil {
		return err
	}
	for _, cost := range r.Effects.LabelCosts {
		err := s.tx.Exec(`
			INSERT INTO label_costs (action_id, at, amount, currency) VALUES ($1, $2, $3, $4)
			ON CONFLICT (action_id, tenant) DO UPDATE SET amount = $3, currency = $4`,
			cost.Action, s.tx.Now, cost.Amount, cost.Currency)
		if err != nil {
			return err
		}
	}
	for _, end := range r.Effects.LabelEnds {
		if err := s.tx.Outbox.postLabelEnd(end); err != nil {
			return err
		}
	}
	return nil
}

// Logo loads the shop's logo, which is a PNG.
func (s ReturnStore) Logo() ([]byte, error) {
	return First(Column[[]byte](s.tx, `SELECT content FROM logos`))
}
