package auto

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/domain/ticket"
)

// These keep one refund out of a rule that runs.
const (
	Flagged         Obstacle = "something_unusual"
	PersonsHand     Obstacle = "a_person_had_a_hand"
	TurnedDown      Obstacle = "turned_down_before"
	UnreadReply     Obstacle = "unread_reply"
	LoneReading     Obstacle = "read_by_only_one_reader"
	OtherReader     Obstacle = "not_read_by_the_gated_maker"
	OtherPolicy     Obstacle = "another_policy_version"
	OtherClause     Obstacle = "clause_not_in_the_rule"
	OtherRemedy     Obstacle = "remedy_not_in_the_rule"
	OtherCurrency   Obstacle = "currency_not_in_the_rule"
	AboveRefund     Obstacle = "above_the_amount_for_a_refund"
	AboveCustomer   Obstacle = "above_the_amount_for_a_customer"
	AboveDay        Obstacle = "above_the_amount_for_the_day"
	BeyondItsSigner Obstacle = "beyond_its_signer_alone"
)

// Claim is what a rule's terms judge of a refund, whether it is asked for now or was last month.
type Claim struct {
	ticket.Stake
	Quote quote.Quote  `json:"quote"`
	Flags []quote.Flag `json:"flags"`
	Trust ticket.Trust `json:"trust"`
}

// excludes says why the terms do not cover a claim on a day that has spent so much, or "" if they do.
func (t Terms) excludes(c Claim, spent money.Amount) Obstacle {
	budget, listed := t.Budgets[c.Currency]
	switch {
	case len(c.Flags) > 0:
		return Flagged
	case len(c.Hands) > 0:
		return PersonsHand
	case len(c.Quote.Clauses) == 0 || !lo.Every(t.Clauses, c.Quote.Clauses):
		return OtherClause
	case !lo.Every(t.Covered(), c.Quote.Remedies()):
		return OtherRemedy
	case !listed:
		return OtherCurrency
	case c.Amount > budget.Refund:
		return AboveRefund
	case c.Total() > budget.Customer:
		return AboveCustomer
	case spent+c.Amount > budget.Day:
		return AboveDay
	case !c.Trust.ActsAlone():
		return LoneReading
	}
	return ""
}

// Use is a refund that a rule approved.
type Use struct {
	Action   ticket.ActionID `json:"action_id"`
	Ticket   ticket.ID       `json:"ticket_id"`
	Currency money.Currency  `json:"currency"`
	Amount   money.Amount    `json:"amount"`
	Sampled  bool            `json:"sampled"`
}

// Offer puts the ticket's Fresh refund to a rule. The rule approves it and counts it in s.Spent, or the ticket's
// history says why not. The record needs its Totals, and gated says that the Maker that passed the gate read it.
func (s RuleStatus) Offer(r *ticket.Record, gated bool) (_ Use, approved bool, _ error) {
	action := r.Fresh()
	use := Use{Action: action.ID, Ticket: r.Ticket.ID, Currency: action.Quote.Currency, Amount: action.Quote.Value()}
	if obstacle := s.obstacle(r, action, gated); obstacle != "" {
		return use, false, r.Apply(ticket.RuleJudged{Rule: s.Rule.ID, Obstacle: string(obstacle)})
	}
	use.Sampled = s.Spent[use.Currency] == 0 || lot(action.Hash) < s.Rule.Terms.Sample
	s.Spent[use.Currency] += use.Amount
	return use, true, r.Apply(ticket.RuleJudged{Rule: s.Rule.ID})
}

func (s RuleStatus) obstacle(r *ticket.Record, action *ticket.Action, gated bool) Obstacle {
	terms, stake := s.Rule.Terms, r.Stake(action)
	stake.BySupport = false // the signer's own limit bounds the rule
	hold := r.HoldOnAny(action)
	var other Obstacle
	switch suspensions := s.Suspensions(r.Tenant, r.Now); {
	case len(suspensions) > 0:
		return suspensions[0]
	case hold.Reason == ticket.ReplyUnread:
		other = UnreadReply
	case hold.Holds():
		other = Flagged
	case !gated:
		other = OtherReader
	case action.Policy != terms.Policy:
		other = OtherPolicy
	case slices.ContainsFunc(slices.Concat(r.Actions, r.Order.Actions), turnedDown):
		other = TurnedDown // or a rerun, or writing in again, would overrule the person who did
	case stake.NeedsTwo(r.Tenant.Settings.Limits) || stake.Bars(s.Rule.SignedBy, r.Tenant.Settings) != "":
		other = BeyondItsSigner
	}
	claim := Claim{Stake: stake, Quote: action.Quote, Flags: action.Flags, Trust: action.Trust}
	excluded := terms.excludes(claim, s.Spent[stake.Currency])
	if excluded == LoneReading {
		return cmp.Or(other, excluded) // any other obstacle says more
	}
	return cmp.Or(excluded, other)
}

func turnedDown(a *ticket.Action) bool {
	return a.Approval.Status.TurnsDown() || a.Approval.Stopped != ""
}

// lot draws a number below 100. The hash covers a random id, so nobody can aim for a refund that escapes review.
func lot(hash sha.Hash) int {
	n, _ := strconv.ParseUint(string(hash[:7]), 16, 32)
	return int(n % 100)
}
