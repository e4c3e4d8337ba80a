package db

import (
	"slices"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// PolicyStore keeps the versions of the policy, and what else notices are written from.
type PolicyStore struct{ tx *Tx }

type policyKey struct {
	tenant  shop.TenantID
	version policy.Version
}

// Get loads a version, or returns nil for none. Versions never change, so each is parsed once.
func (s PolicyStore) Get(version policy.Version) (*policy.Policy, error) {
	if version == "" {
		return nil, nil
	}
	key := policyKey{s.tx.Tenant.ID, version}
	if known, ok := s.tx.db.policies.Load(key); ok {
		policy, _ := known.(*policy.Policy)
		return policy, nil
	}
	source, err := First(Column[[]byte](s.tx, `SELECT source FROM policies WHERE version = $1`, version))
	if err != nil {
		return nil, err
	}
	policy, err := policy.Parse(source)
	if err == nil {
		s.tx.db.policies.Store(key, policy)
	}
	return policy, err
}

// hold keeps the tenant's version in force until a transaction that changes tickets ends.
// So every run and approval commits either before a publication, which then sees it, or under the new version.
func (s PolicyStore) hold(locking Locking) (err error) {
	if locking == ForUpdate {
		s.tx.Tenant.Policy, err = First(Column[policy.Version](s.tx, `SELECT hold_policy($1)`, s.tx.Tenant.ID))
	}
	return err
}

// Publish puts a version in force, and queues the open tickets that keep no version. Each decides by ticket.NewsCame.
func (s PolicyStore) Publish(version policy.Version) error {
	if err := s.tx.Exec(`SELECT pg_advisory_xact_lock(policy_lock($1))`, s.tx.Tenant.ID); err != nil {
		return err
	}
	if err := s.tx.Exec(`UPDATE tenants SET policy = $2 WHERE id = $1`, s.tx.Tenant.ID, version); err != nil {
		return err
	}
	open := slices.DeleteFunc(slices.Clone(ticket.Statuses), func(s ticket.Status) bool { return s == ticket.Done })
	ids, err := Column[ticket.ID](s.tx, `
		SELECT id FROM tickets WHERE status = ANY($1) AND wakes AND memory ->> 'policy' IS NULL`, Texts(open))
	if err != nil {
		return err
	}
	for some := range slices.Chunk(ids, 1000*BatchSize) {
		if err := s.tx.Jobs.Enqueue(ticket.Refresh, some); err != nil {
			return err
		}
	}
	return nil
}

// noteLabels remembers the orders' tags and SKUs. They go in sorted, so that two imports cannot deadlock.
func (s OrderStore) noteLabels(orders []order.Order) error {
	var labels []policy.Label
	for _, order := range orders {
		labels = append(labels, policy.LabelsOf(order)...)
	}
	slices.Sort(labels)
	return s.tx.Exec(`
		INSERT INTO labels (label) SELECT left(unnest($1::text[]), 400) ON CONFLICT DO NOTHING`,
		Texts(slices.Compact(labels)))
}
