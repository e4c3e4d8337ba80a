package settings

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/setup"
	"github.com/refundry/refundry/domain/auto"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// SignRule puts a standing rule in place of the one whose mark the signer saw. It takes no second person,
// because it grants nothing that its signer could not approve alone, and auto mode has taken one.
func (s Settings) SignRule(ctx context.Context, seen string, terms auto.Terms) error {
	return s.change(ctx, "rule.signed", signers, func(tx *db.Tx) (before, after string, err error) {
		policy, err := tx.Policy(tx.Tenant.Policy)
		if err != nil {
			return "", "", err
		}
		rule := &auto.Rule{ID: ticket.NewID[shop.UserID](shop.RulePrefix, tx.Now), Terms: terms.For(tx.Tenant)}
		old, err := tx.Rule(db.ForUpdate)
		if err := cmp.Or(err, rule.Terms.Check(s.By.ID, policy, tx.Tenant.Settings.Limits, tx.Now)); err != nil {
			return "", "", err
		}
		if old.Mark() != seen {
			return "", "", fault.Conflict.Errorf("The rule was signed, revoked or faulted after you opened this. Look at it again first.")
		}
		return describeRule(old), describeRule(rule), cmp.Or(setup.EndRule(tx, s.By.ID),
			setup.AddRule(tx, rule, s.By.ID))
	})
}

// RevokeRule ends whichever rule stands. Once it returns, no process approves another refund by that rule.
func (s Settings) RevokeRule(ctx context.Context) error {
	return s.change(ctx, "rule.revoked", auto.Revokers, func(tx *db.Tx) (string, string, error) {
		rule, err := tx.Rule(db.ForUpdate)
		if rule == nil {
			return "", "", cmp.Or(err, fault.Conflict.Errorf("No rule stands."))
		}
		return describeRule(rule), "", setup.EndRule(tx, s.By.ID)
	})
}

func describeRule(rule *auto.Rule) string {
	if rule == nil {
		return ""
	}
	terms, _ := json.Marshal(rule.Terms)
	return string(rule.ID) + " " + string(terms)
}

// Review records whether a sampled refund was sound. One that was not suspends the rule that stands,
// even if an earlier rule approved it, and its note goes on the ticket.
func (s Settings) Review(ctx context.Context, action ticket.ActionID, sound bool, note string) error {
	if note = strings.TrimSpace(note); !sound && note == "" || len(note) > ticket.MaxNote {
		return fault.Invalid.Errorf("Say what was wrong, in at most %d bytes.", ticket.MaxNote)
	}
	if err := s.By.Must(signers...); err != nil {
		return err
	}
	return s.inTurn(ctx, func(tx *db.Tx) error {
		id, err := setup.TicketOfReview(tx, action)
		if err != nil {
			return err
		}
		work, err := tx.Load(db.ForUpdate, []ticket.ID{id})
		if err != nil {
			return err
		}
		recorded, err := setup.RecordReview(tx, action, sound, s.By.ID)
		if !recorded {
			return cmp.Or(err, fault.Conflict.Errorf("Someone has reviewed this refund already. If you disagree, revoke the rule."))
		}
		r, verdict := work.Record(id), "sound"
		if !sound {
			verdict, err = "wrong", setup.FaultRule(tx, id)
		}
		r.Note(s.By.ID, note)
		r.Audit(s.By.ID, "rule.reviewed", r.Action(action), verdict)
		if reviewed := r.Action(action); !sound && reviewed.Stoppable() {
			r.StopPayment(s.By.ID, reviewed, ticket.ReviewedWrong)
		}
		return cmp.Or(err, work.Save())
	})
}
