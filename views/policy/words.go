package policy

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/replay"
	"github.com/refundry/refundry/views/ui"
)

func anyInWords[T ~string](opening string, values []T, word func(T) string) string {
	return ui.OnlyIf(len(values) > 0, opening+strings.ToLower(policy.Either(ui.Map(values, word))))
}

// whenWords says which requests a clause is for.
func whenWords(w policy.When) string {
	var window string
	if w.WithinDays != nil {
		start := cmp.Or(ui.OnlyIf(w.FromLastParcel, "the last parcel"), "delivery")
		window = "Asked within " + ui.HowMany(*w.WithinDays, "day") + " of " + start +
			ui.OnlyIf(w.PastRestDays, ", ending on a working day")
	}
	return cmp.Or(ui.JoinDots(
		ui.Sentence(anyInWords("", w.State, ui.Sentence)),
		anyInWords("Reason: ", w.Reason, ui.ReasonText),
		window,
		ui.OnlyIf(len(w.Tags) > 0, "Tagged "+policy.Either(w.Tags)),
		ui.OnlyIf(len(w.SKUs) > 0, "SKU "+policy.Either(w.SKUs)),
		ui.OnlyIf(len(w.Countries) > 0, "Customer in "+policy.Either(w.Countries)),
		ui.OnlyIf(w.PlacedFrom != "", "Ordered from "+string(w.PlacedFrom)),
		ui.OnlyIf(w.PlacedTo != "", "Ordered until "+string(w.PlacedTo)),
	), "Any request")
}

var (
	outcomeWords = map[policy.Outcome]string{
		policy.Grant:    "Refund",
		policy.Deny:     "Deny",
		policy.Escalate: "A person decides",
	}
	waitWords = map[policy.Wait]string{
		policy.ForReturn:    "After the return",
		policy.ForIntercept: "After the parcel is stopped",
	}
	shippingWords = map[policy.ShippingRule]string{
		policy.WholeOrder: "With shipping, if the whole order",
		policy.Always:     "With shipping",
	}
)

// thenWords says what a clause does.
func thenWords(t policy.Then) string {
	var fees []string
	for _, currency := range slices.Sorted(maps.Keys(t.ReturnFee)) {
		fees = append(fees, string(t.ReturnFee[currency])+" "+string(currency))
	}
	var deadline string
	if d := t.RefundWithin; d != nil {
		start := cmp.Or(ui.OnlyIf(d.FromReturn, "return"), "request")
		deadline = "Due within " + ui.HowMany(d.Days, ui.OnlyIf(d.WorkingDays, "working ")+"day") + " of the " + start
	}
	return ui.JoinDots(outcomeWords[t.Outcome], waitWords[t.WaitFor], shippingWords[t.Shipping],
		ui.OnlyIf(len(fees) > 0, "Less a return fee of "+policy.Either(fees)),
		ui.OnlyIf(t.RestockingPercent > 0, "Less "+t.RestockingPercent.String()+"% restocking"), deadline)
}

func languageName(code string) string {
	if language := notice.Language(code); language.Known() == language {
		return language.Name()
	}
	return code
}

// clauseFacts is all that a clause says, by heading. A nil clause says nothing.
func clauseFacts(c *policy.Clause) []ui.Fact {
	if c == nil {
		return nil
	}
	facts := []ui.Fact{
		{Label: "When", Value: whenWords(c.When)},
		{Label: "Then", Value: thenWords(c.Then)},
		{Label: "Text", Value: c.Text},
	}
	for _, code := range slices.Sorted(maps.Keys(c.Translations)) {
		facts = append(facts, ui.Fact{Label: languageName(code), Value: c.Translations[code]})
	}
	return facts
}

// policyFacts is what a policy says outside its clauses, by heading.
func policyFacts(p *policy.Policy) []ui.Fact {
	var assumed string
	if days := p.AssumeDeliveredAfterDays; days != nil {
		assumed = ui.HowMany(*days, "day") + " after shipping"
	}
	return slices.DeleteFunc([]ui.Fact{
		{Label: "Time zone", Value: p.TimeZone.Location().String()},
		{Label: "Delivery assumed", Value: assumed},
		{Label: "Rest days", Value: ui.JoinDots(ui.Map(p.RestDays.Weekdays, ui.Sentence)...)},
		{Label: "Holidays", Value: ui.JoinDots(ui.Map(p.RestDays.Dates, ui.Verbatim)...)},
		{Label: "Worked although at rest", Value: ui.JoinDots(ui.Map(p.RestDays.WorkingDates, ui.Verbatim)...)},
	}, func(f ui.Fact) bool { return f.Value == "" })
}

// difference is one heading under which two versions read differently.
type difference struct{ Label, Before, After string }

func differences(before, after []ui.Fact) (all []difference) {
	value := func(facts []ui.Fact, label string) string {
		if i := slices.IndexFunc(facts, func(f ui.Fact) bool { return f.Label == label }); i >= 0 {
			return facts[i].Value
		}
		return ""
	}
	for _, f := range slices.Concat(after, before) {
		d := difference{f.Label, value(before, f.Label), value(after, f.Label)}
		if d.Before != d.After && !slices.Contains(all, d) {
			all = append(all, d)
		}
	}
	return all
}

func changeWords(c policy.ClauseChange) string {
	return ui.JoinDots(ui.OnlyIf(c.Before == nil, "Added"), ui.OnlyIf(c.After == nil, "Removed"),
		ui.OnlyIf(c.Edited, "Changed"),
		ui.OnlyIf(c.From != 0, fmt.Sprintf("Moved from place %d to %d", c.From, c.To)))
}

func decisionWords(d replay.Decision, currency money.Currency) string {
	return outcomeWords[d.Outcome] + ui.OnlyIf(d.Outcome == policy.Grant, " "+currency.Format(d.Amount))
}

func decisionDetail(d replay.Decision) string {
	waits := ui.Map(d.WaitsFor, func(w policy.Wait) string { return waitWords[w] })
	escalation := ui.OnlyIf(d.Outcome == policy.Escalate, ui.WhyText(d.Why))
	return ui.JoinDots(ui.JoinDots(waits...), ui.JoinDots(ui.Map(d.Clauses, ui.Verbatim)...), escalation)
}

func signed(currency money.Currency, a money.Amount) string {
	return ui.OnlyIf(a > 0, "+") + currency.Format(a)
}
