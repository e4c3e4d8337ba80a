package auto

import (
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// ReviewDays is how long a sample may wait for its review before the rule stops.
const ReviewDays = 14

// RuleStatus is a rule with all that decides whether it runs.
type RuleStatus struct {
	Rule *Rule `json:"-"`
	// Gate is the verdict of the last release gate on the release in use, or nil if it has had none.
	Gate         *bool     `json:"gate"`
	Incident     bool      `json:"incident"`
	SignerStays  bool      `json:"signer_stays"`
	OldestSample time.Time `json:"oldest_sample"`
	// Spent is what rules have approved today.
	Spent map[money.Currency]money.Amount `json:"spent"`
}

// Obstacle is why a rule leaves a refund to a person.
type Obstacle string

// These suspend a rule.
const (
	NotInAuto      Obstacle = "not_in_auto_mode"
	RuleEnded      Obstacle = "past_its_last_day"
	BadReview      Obstacle = "bad_review"
	NewPolicy      Obstacle = "new_policy"
	SignerLeft     Obstacle = "signer_left_finance"
	ShorterWindow  Obstacle = "shorter_customer_window"
	OpenIncident   Obstacle = "open_incident"
	GateNotRun     Obstacle = "release_gate_not_run"
	GateFailed     Obstacle = "release_gate_failed"
	ReviewsOverdue Obstacle = "reviews_overdue"
	RefundsOff     Obstacle = "refunds_switched_off"
	Halted         Obstacle = "halted_after_restore"
)

// Suspensions lists all that keeps the rule from running. With none, it runs.
func (s RuleStatus) Suspensions(tenant *shop.Tenant, now time.Time) (found []Obstacle) {
	terms := s.Rule.Terms
	for _, c := range []struct {
		Obstacle
		holds bool
	}{
		{NotInAuto, tenant.Mode != gate.Auto},
		{RuleEnded, terms.Day(now) > terms.Until},
		{BadReview, s.Rule.FaultedOn != ""},
		{NewPolicy, tenant.Policy != terms.Policy},
		{SignerLeft, !s.SignerStays},
		{ShorterWindow, tenant.Settings.Limits.Window() < terms.Window},
		{OpenIncident, s.Incident},
		{GateNotRun, s.Gate == nil},
		{GateFailed, s.Gate != nil && !*s.Gate},
		{ReviewsOverdue, !s.OldestSample.IsZero() && now.Sub(s.OldestSample) > ticket.Days(ReviewDays)},
		{RefundsOff, tenant.Off(gate.IssueRefund)},
		{Halted, tenant.Halted},
	} {
		if c.holds {
			found = append(found, c.Obstacle)
		}
	}
	return found
}
