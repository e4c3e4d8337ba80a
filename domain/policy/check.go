package policy

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/refundry/refundry/domain/calendar"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
)

// The limits of a policy.
const (
	MaxPolicyBytes = 256 << 10
	MaxSkill       = 32 << 10 // the bytes of its SKILL.md
	MaxClauses     = 200
	MaxDays        = 3660
	MaxRestDates   = 1000
)

// Check refuses a policy that could not be applied as written.
func (p *Policy) Check() error {
	_, err := p.check()
	return err
}

// check also returns the YAML path of what it refuses.
func (p *Policy) check() (path string, err error) {
	version := string(p.Version)
	switch days := p.AssumeDeliveredAfterDays; {
	case strings.Trim(version, ". ") == "", len(version) > order.MaxIDLength,
		strings.ContainsFunc(version, unicode.IsControl):
		return "$.version", fault.Invalid.Errorf("the policy needs a version, such as refund-policy-v1")
	case len(p.Clauses) > MaxClauses:
		return "$.clauses", fault.Invalid.Errorf("a policy may have at most %d clauses", MaxClauses)
	case days != nil && (*days < 0 || *days > MaxDays):
		return "$.assume_delivered_after_days",
			fault.Invalid.Errorf("assume_delivered_after_days must be from 0 to %d", MaxDays)
	}
	if err := p.RestDays.check(); err != nil {
		return "$.rest_days", err
	}
	seen := fault.UniqueIDs[ClauseID]{}
	for i, c := range p.Clauses {
		if field, err := c.check(seen); err != nil {
			return fmt.Sprintf("$.clauses[%d].%s", i, field), fmt.Errorf("%s %w", ClauseHeading(c.ID, i), err)
		}
	}
	return "", nil
}

// ClauseHeading opens a refusal that is about the clause at index i.
func ClauseHeading(id ClauseID, i int) string {
	return "clause " + cmp.Or(string(id), strconv.Itoa(i+1)) + ":"
}

func (r RestDays) check() error {
	if len(slices.Compact(slices.Sorted(slices.Values(r.Weekdays)))) >= len(Weekdays) {
		return fault.Invalid.Errorf("rest_days leaves no working day in the week")
	}
	if len(r.Dates)+len(r.WorkingDates) > MaxRestDates {
		return fault.Invalid.Errorf("rest_days may have at most %d dates", MaxRestDates)
	}
	if err := fault.AllOf("weekday", r.Weekdays, Weekdays); err != nil {
		return err
	}
	if err := CheckDates(r.Dates...); err != nil {
		return err
	}
	return CheckDates(r.WorkingDates...)
}

func (c Clause) check(seen fault.UniqueIDs[ClauseID]) (field string, err error) {
	w, t := c.When, c.Then
	validWindow := w.WithinDays == nil || *w.WithinDays >= 0 && *w.WithinDays <= MaxDays
	validDeadline := t.RefundWithin == nil || t.RefundWithin.Days > 0 && t.RefundWithin.Days <= MaxDays
	for _, check := range []struct {
		field string
		err   error
	}{
		{"id", seen.Add("clause", c.ID)},
		{"text", fault.Unless(strings.TrimSpace(c.Text) != "", "it needs a text, which customers are told")},
		{"when.state", fault.AllOf("state", w.State, States)},
		{"when.reason", fault.AllOf("reason", w.Reason, Reasons)},
		{"when.tags", fault.Unless(!slices.Contains(w.Tags, ""), "a tag is empty")},
		{"when.skus", fault.Unless(!slices.Contains(w.SKUs, ""), "a SKU is empty")},
		{"when.countries", fault.Unless(!slices.Contains(w.Countries, ""), "a country is empty")},
		{"when.placed_from", CheckDates(w.PlacedFrom)},
		{"when.placed_to", CheckDates(w.PlacedTo)},
		{"when.within_days", fault.Unless(validWindow, "within_days must be from 0 to %d", MaxDays)},
		{"then.outcome", fault.OneOf("outcome", t.Outcome, Outcomes)},
		{"then.wait_for", fault.OneOf("wait_for", cmp.Or(t.WaitFor, ForReturn), Waits)},
		{"then.shipping", fault.OneOf("shipping", cmp.Or(t.Shipping, Never), ShippingRules)},
		{"then.return_fee", checkFees(t.ReturnFee)},
		{"then.refund_within", fault.Unless(validDeadline, "refund_within needs days from 1 to %d", MaxDays)},
	} {
		if check.err != nil {
			return check.field, check.err
		}
	}
	return "", nil
}

// CheckDates refuses a date that is neither empty nor written like 2026-12-24.
func CheckDates(dates ...calendar.Date) error {
	for _, date := range dates {
		if _, err := time.Parse(time.DateOnly, string(date)); date != "" && err != nil {
			return fault.Invalid.Errorf("%q is not a date written like 2026-12-24", date)
		}
	}
	return nil
}

// checkFees accepts a retired currency, since a stored policy is checked again each time that it is loaded.
func checkFees(fees map[money.Currency]money.Decimal) error {
	for _, code := range slices.Sorted(maps.Keys(fees)) {
		if !code.EverValid() {
			return fault.Invalid.Errorf("return_fee: %q is not a currency code in capitals, such as USD", code)
		}
		if _, err := code.Parse(fees[code]); err != nil {
			return fmt.Errorf("return_fee: %w", err)
		}
	}
	return nil
}
