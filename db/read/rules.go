package read

import (
	"slices"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/auto"
	"github.com/refundry/refundry/domain/evals"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// RulePage is the standing rule, if there is one, and those before it.
type RulePage struct {
	auto.RuleStatus
	// Policy is the version in force, and Signed the one that the rule names.
	Policy, Signed *policy.Policy
	Earlier        []auto.Rule
	People         People
}

// StandingRule loads the rule as it stands on a release.
func StandingRule(tx *db.Tx, release evals.Release) (p RulePage, err error) {
	if p.Policy, err = tx.Policies.Get(tx.Tenant.Policy); err != nil {
		return p, err
	}
	if p.People, err = AllPeople(tx); err != nil {
		return p, err
	}
	p.Earlier, err = db.Rows[auto.Rule](tx, `
		SELECT `+db.RuleColumns+` FROM rules WHERE ended_at IS NOT NULL ORDER BY id DESC LIMIT 20`)
	if err != nil {
		return p, err
	}
	p.Rule, err = tx.Rules.Current(db.ForReading)
	if err != nil || p.Rule == nil {
		return p, err
	}
	if p.RuleStatus, err = tx.Rules.Status(p.Rule, release); err != nil {
		return p, err
	}
	p.Signed, err = tx.Policies.Get(p.Rule.Terms.Policy)
	return p, err
}

// A look back covers PastDays, or as much of them as the latest MaxPast requests do.
const (
	PastDays = 30
	MaxPast  = 1000
)

// PastClaims lists the refunds that finance was lately asked to approve, oldest first.
// Ids sort by time, so the primary key serves, and approvals need no index that every shop would pay for.
func PastClaims(tx *db.Tx) ([]auto.PastClaim, error) {
	since := tx.Now.Add(-ticket.Days(PastDays))
	past, err := db.Rows[auto.PastClaim](tx, `
		SELECT p.ticket_id AS ticket, p.order_id AS "order", p.requested_at AS at, p.status, p.currency, p.amount,
			o.email, o.typists AS hands, a.flags, a.refunded_earlier AS earlier, a.quote,
			coalesce(a.trust,
				(SELECT $3::text FROM tickets WHERE id = p.ticket_id AND ticket -> 'request' IS NOT NULL)) AS trust
		FROM (SELECT * FROM approvals WHERE id > $1 AND amount IS NOT NULL ORDER BY id DESC LIMIT $2) p,
			LATERAL (
				SELECT f.*
				FROM actions, json_to_record(args) f (flags json, refunded_earlier json, quote json, trust text)
				WHERE id = p.id LIMIT 1) a,
			LATERAL (SELECT email, typists FROM orders WHERE id = p.order_id LIMIT 1) o`,
		ticket.NewID[string]("act", since), MaxPast, ticket.Stated)
	slices.SortFunc(past, func(a, b auto.PastClaim) int { return a.At.Compare(b.At) })
	return past, err
}

// Sample is a refund that a rule approved, with what its reviewer needs.
type Sample struct {
	Action     ticket.Args    `json:"action"`
	Ticket     ticket.Ticket  `json:"ticket"`
	Summary    ticket.Summary `json:"summary"`
	At         time.Time      `json:"at"`
	Sound      bool           `json:"sound"`
	ReviewedBy shop.UserID    `json:"reviewed_by"`
	ReviewedAt time.Time      `json:"reviewed_at"`
}

// Reviews is the oldest samples that wait, and the latest that were reviewed.
type Reviews struct {
	Waiting, Done []Sample
	People        People
}

// Samples loads the page of reviews.
func Samples(tx *db.Tx) (p Reviews, err error) {
	list := func(which string) ([]Sample, error) {
		return db.Rows[Sample](tx, `
			SELECT (SELECT args FROM actions WHERE id = r.action_id) AS action,
				t.ticket, t.summary, r.at, r.sound, r.reviewed_by, r.reviewed_at
			FROM reviews r, LATERAL (SELECT ticket, summary FROM tickets WHERE id = r.ticket_id LIMIT 1) t
			WHERE `+which+` LIMIT 20`)
	}
	if p.Waiting, err = list(`sound IS NULL ORDER BY r.at`); err != nil {
		return p, err
	}
	if p.Done, err = list(`sound IS NOT NULL ORDER BY r.reviewed_at DESC`); err != nil {
		return p, err
	}
	p.People, err = AllPeople(tx)
	return p, err
}
