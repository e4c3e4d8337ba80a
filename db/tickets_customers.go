package db

import (
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// customers lists the addresses of the work's orders, sorted and each once.
func (w *Work) customers() []string {
	var emails []string
	for _, order := range w.Orders {
		if email := order.Snapshot.Customer.Email; email != "" {
			emails = append(emails, email)
		}
	}
	slices.Sort(emails)
	return slices.Compact(emails)
}

// LoadTotals gives the records their customers' totals. It locks those customers, so that nobody else can add to
// their totals until the transaction ends.
func (w *Work) LoadTotals() error {
	emails := w.customers()
	// A statement of its own: the next one must see what the lock's last holder committed.
	err := w.tx.Exec(`
		SELECT pg_advisory_xact_lock(hashtextextended($1 || ' ' || email, 0)) FROM unnest($2::text[]) email`,
		w.tx.Tenant.ID, Texts(emails))
	if err != nil {
		return err
	}
	totals, err := w.tx.Tickets.Totals(emails, slices.Collect(maps.Keys(w.Orders)))
	for _, r := range w.Records {
		r.Totals = totals
	}
	return err
}

// Totals adds up what was approved for some customers within the limits' window. The orders in apart get sums of their
// own. A first approval counts too: otherwise one person could give it to any number of refunds.
func (s TicketStore) Totals(emails []string, apart []order.ID) (*ticket.Totals, error) {
	sums, err := Rows[ticket.Sum](s.tx, `
		SELECT c.email, CASE WHEN o.id = ANY($2) THEN o.id ELSE '' END AS order_id, p.currency,
			least(sum(p.amount), 1e18)::bigint AS amount
		FROM (SELECT DISTINCT unnest($1::text[])) c (email),
		LATERAL (SELECT id FROM orders WHERE email = c.email AND c.email <> '' OFFSET 0) o,
		LATERAL (SELECT * FROM approvals WHERE order_id = o.id OFFSET 0) p
		WHERE p.amount IS NOT NULL
			AND (p.status = 'approved' AND p.decided_at > $3 OR p.status = 'pending' AND p.first_by IS NOT NULL)
		GROUP BY 1, 2, 3`,
		Texts(emails), Texts(apart), s.tx.Now.Add(-ticket.Days(s.tx.Tenant.Settings.Limits.Window())))
	return &ticket.Totals{Sums: sums}, err
}

// LoadHabits tells the records which of their customers' latest orders had a refund lately, here or at the shop.
func (w *Work) LoadHabits() error {
	emails := w.customers()
	if len(emails) == 0 || !slices.ContainsFunc(w.Records, func(r *ticket.Record) bool { return !r.Drafts() }) {
		return nil
	}
	rows, err := Rows[*ticket.Habit](w.tx, `
		SELECT c.email, count(*) AS orders, array_agg(o.id) FILTER (WHERE
			o.placed_at > $2 AND o.snapshot->'refunds'->0 IS NOT NULL
			OR EXISTS (SELECT FROM (SELECT * FROM approvals WHERE order_id = o.id OFFSET 0) p
				WHERE amount IS NOT NULL AND status IN ('pending', 'approved') AND requested_at > $2)) AS refunded
		FROM unnest($1::text[]) c (email),
		LATERAL (
			SELECT id, placed_at, snapshot FROM orders WHERE email = c.email ORDER BY placed_at DESC, id LIMIT $3) o
		GROUP BY c.email HAVING count(*) > $4`,
		Texts(emails), w.tx.Now.Add(-ticket.Days(ticket.OftenDays)), MaxCandidates, ticket.OftenOrders)
	habits := make(map[string]*ticket.Habit, len(rows))
	for _, habit := range rows {
		habits[habit.Email] = habit
	}
	for _, r := range w.Records {
		r.Habits = habits
	}
	return err
}

// LoadApprovers gives the records what they need to tell whether support may approve their goods.
func (w *Work) LoadApprovers() error {
	staff, err := w.tx.People.Staff()
	if err != nil {
		return err
	}
	for _, r := range w.Records {
		r.People = lo.Map(staff, func(c shop.Colleague, _ int) shop.Person { return c.Person })
	}
	return w.LoadTotals()
}

// LoadForQuotes gives the work's orders their catalogue and, if the policy asks about those, their customers' others.
func (w *Work) LoadForQuotes(policies ...*policy.Policy) error {
	if err := w.tx.Catalogue.addTo(w.Orders); err != nil {
		return err
	}
	if !slices.ContainsFunc(policies, (*policy.Policy).LooksBack) {
		return nil
	}
	ids, err := Column[order.ID](w.tx, `
		SELECT o.id FROM unnest($1::text[]) c (email),
		LATERAL (SELECT id FROM orders WHERE email = c.email ORDER BY placed_at DESC, id LIMIT $2) o`,
		Texts(w.customers()), MaxCandidates)
	if err != nil {
		return err
	}
	others, err := w.tx.Tickets.Complete(ForReading, nil, ids...)
	if err != nil {
		return err
	}
	byEmail := lo.GroupBy(lo.Values(others.Orders), func(o *ticket.Order) string { return o.Snapshot.Customer.Email })
	for _, o := range w.Orders {
		o.Others = byEmail[o.Snapshot.Customer.Email]
	}
	return nil
}

// Quotable loads those of some orders that exist, in the order given, as a ticket's quotes under a policy see them.
func (s TicketStore) Quotable(r *ticket.Record, p *policy.Policy, ids ...order.ID) ([]order.Order, error) {
	work, err := s.Complete(ForReading, nil, ids...)
	if err != nil {
		return nil, err
	}
	if err := work.LoadForQuotes(p); err != nil {
		return nil, err
	}
	return lo.FilterMap(ids, func(id order.ID, _ int) (order.Order, bool) {
		if work.Orders[id] == nil {
			return order.Order{}, false
		}
		return r.Quotable(work.Orders[id]), true
	}), nil
}
