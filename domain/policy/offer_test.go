package policy_test

import (
	"slices"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
)

func TestARemedyWithNothingAfterItsNameIsOffered(t *testing.T) {
	p := parsePolicy(t, `
version: v1
clauses:
  - id: a
    text: Yes.
    then:
      outcome: refund
      remedies:
        exchange:
        store_credit: {fees: false, bonus_percent: 7.5}`)
	then := p.Clauses[0].Then
	if got := then.Offered(); !slices.Equal(got, []policy.Remedy{"store_credit", "exchange"}) ||
		then.TermsFor(policy.StoreCredit).BonusPercent != 7_50 {
		t.Errorf("it offers %v as %+v", got, then.Remedies)
	}
}

func TestOrderDatesRepeatEachYearAndMayRunOverNewYear(t *testing.T) {
	p := policyOfWhens(t, "placed_from: 02-29, placed_to: 03-01", "placed_from: 11-15, placed_to: 01-15", "")
	for date, want := range map[string]policy.ClauseID{
		"2028-02-29": "a", "2031-03-01": "a", "2027-02-28": "c", "2027-03-02": "c",
		"2026-11-14": "c", "2026-11-15": "b", "2029-12-31": "b", "2030-01-15": "b", "2030-01-16": "c",
	} {
		placed, _ := time.Parse(time.DateOnly, date)
		if got := p.Match(policy.Unit{Order: &order.Order{PlacedAt: placed}, Line: &order.Line{}}); got.ID != want {
			t.Errorf("an order of %s meets %s, not %s", date, got.ID, want)
		}
	}
}

func TestAHolidayRepeatsEachYear(t *testing.T) {
	p := parsePolicy(t, "{version: v1, rest_days: {dates: [12-25, 12-26]}, clauses: []}")
	asked := time.Date(2031, 12, 24, 12, 0, 0, 0, time.UTC)
	if due := p.Due(policy.Deadline{Days: 1, WorkingDays: true}, asked); due != "2031-12-27" {
		t.Errorf("due on %s", due)
	}
}

func TestATextGivesARemedysFiguresAndIsNeverToldWithStaleOnes(t *testing.T) {
	const when, then = `max_worth: {USD: "15"}`, "remedies: {store_credit: {bonus_percent: 10}, partial_refund: {max_percent: 30}}"
	for text, want := range map[string]string{
		"{max_worth}|{bonus_percent}|{max_percent}": "15.00 USD|10|30",
		"Under $15, with 10% more as credit.":       "Under $15, with 10% more as credit.",
		"Credit has 5% more.": "This holds for goods that are worth up to 15.00 USD. Store credit comes with a bonus of 10%. " +
			"Up to 30% of the price can be given back.",
	} {
		if got := returnsPolicy(t, text, "Too late.", when, then).Filled().Clauses[1].Text; got != want {
			t.Errorf("%q reads %q", text, got)
		}
	}
}
