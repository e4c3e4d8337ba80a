package ticket

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/sha"
)

// PaymentKeyPrefix begins the idempotency key of a payment.
const PaymentKeyPrefix = "idem_"

// giveKeys gives each step of a new action its idempotency key.
//
// A payment's key follows from what is paid. If a copy of the database works the same ticket again,
// the provider then sees a repeat, and not a second refund. Other steps are named after their action.
func (a *Action) giveKeys(earlier []*Action) {
	for i, step := range a.Steps {
		if !step.Pays() {
			a.Steps[i].Key = fmt.Sprintf("%s-%d", a.ID, i+1)
			continue
		}
		what := a.whatIsPaid(step)
		digest := sha.Of(fmt.Appendf(nil, "%s %d", what, timesApproved(what, earlier)))
		a.Steps[i].Key = PaymentKeyPrefix + string(digest[:32])
	}
}

// whatIsPaid must never change: an older copy of the database has to come to the same keys.
func (a *Action) whatIsPaid(step StepArgs) string {
	text := fmt.Sprintf("%q %q %q %q %d %q", a.Tenant, a.Order, step.Payment, a.Kind, step.Amount, step.Currency)
	units := a.Quote.Units()
	for _, line := range units.Lines() {
		text += fmt.Sprintf(" %q %d", line, units[line])
	}
	if step.Means() != "" && !step.SendsMoneyBack() {
		text += " " + string(step.Capability)
	}
	for _, line := range a.Quote.In(policy.InGoods).Lines {
		text += fmt.Sprintf(" %q", cmp.Or(line.New.SKU, line.New.Name))
	}
	return text
}

// timesApproved counts the earlier payments with the same values, so that the second of two equal refunds has a key
// of its own. An action that was denied or voided never sent anything, and leaves its key to the next.
func timesApproved(what string, earlier []*Action) int {
	times := 0
	for _, action := range earlier {
		if action.Approval.Status != Approved {
			continue
		}
		for _, step := range action.Steps {
			if step.Pays() && action.whatIsPaid(step) == what {
				times++
			}
		}
	}
	return times
}

// Key is the idempotency key under which a step is sent. A notice that is due again after a reversal is a new message.
func (r *Record) Key(action *Action, i int) string {
	step, reversals := action.Steps[i], 0
	for _, key := range r.Handling.Reversed {
		if slices.ContainsFunc(action.Steps, func(s StepArgs) bool { return s.Key == key }) {
			reversals++
		}
	}
	if step.Capability != gate.SendMessage || reversals == 0 {
		return step.Key
	}
	return fmt.Sprintf("%s-%d", step.Key, reversals+1)
}
