package db

import (
	"time"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/calendar"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
)

// ModelStore holds the leases of runs that call a model, and what those calls cost.
type ModelStore struct{ tx *Tx }

// Today is the day that model usage counts towards.
func (s ModelStore) Today() calendar.Date { return calendar.Date(s.tx.Now.Format(time.DateOnly)) }

// HoldBudget reserves a call's cost in today's budget, if there is room. If the run is killed, all but the deposit is
// released when its lease expires.
func (s ModelStore) HoldBudget(l *Lease, hold agent.Hold) (agent.Room, error) {
	// This locks the day's row, so every process sees the holds of every other.
	spent, err := First(Column[agent.Micros](s.tx, `
		INSERT INTO model_usage AS u (day) VALUES ($1)
		ON CONFLICT (tenant, day) DO UPDATE SET day = u.day RETURNING cost_micros`, s.Today()))
	if err != nil {
		return "", err
	}
	held, err := First(Column[agent.Micros](s.tx, `
		SELECT coalesce(sum(held_micros), 0)::bigint FROM leases WHERE expires_at > $1`, s.tx.Now))
	if room := hold.Room(spent, held); room != agent.Held || err != nil {
		return room, err
	}
	return agent.Held, s.tx.Exec(`
		WITH l AS (UPDATE leases SET held_micros = $3 WHERE ticket_id = $1 AND holder = $2)
		UPDATE model_usage SET cost_micros = cost_micros + $5 WHERE day = $4`,
		l.Ticket, l.Holder, hold.Most-hold.Deposit, s.Today(), hold.Deposit)
}

// SettleBudget replaces a hold with what its call cost, on the day of the hold.
// It keeps the answer for the lease's next holder.
func (s ModelStore) SettleBudget(l *Lease, day calendar.Date, hold agent.Hold, call agent.Call) error {
	return s.tx.Exec(`
		WITH l AS (
			UPDATE leases SET (held_micros, calls) =
				(0, CASE WHEN $3::boolean THEN array_append(calls, $4::json) ELSE calls END)
			WHERE ticket_id = $1 AND holder = $2)
		UPDATE model_usage SET (calls, input_tokens, output_tokens, cost_micros) =
			(calls + $3::boolean::int, input_tokens + $6, output_tokens + $7, cost_micros + $8)
		WHERE day = $5`,
		l.Ticket, l.Holder, len(call.Answer) > 0, JSON(call),
		day, call.InputTokens, call.OutputTokens, call.Cost-hold.Deposit)
}

// SetOutage records why no model is available today. An empty reason clears it.
func (s ModelStore) SetOutage(why ticket.Why) error {
	if why == "" {
		return s.tx.Exec(`UPDATE model_usage SET outage = NULL WHERE day = $1 AND outage IS NOT NULL`, s.Today())
	}
	return s.tx.Exec(`
		INSERT INTO model_usage (day, outage) VALUES ($1, $2)
		ON CONFLICT (tenant, day) DO UPDATE SET outage = $2`, s.Today(), why)
}

// Skill loads the SKILL.md of a version of the policy, or nothing for none.
func (s PolicyStore) Skill(version policy.Version) (string, error) {
	return First(Column[string](s.tx, `SELECT coalesce((SELECT skill FROM policies WHERE version = $1), '')`, version))
}
