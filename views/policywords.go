package views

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
)

func anyInWords[T ~string](opening string, values []T, word func(T) string) string {
	return onlyIf(len(values) > 0, opening+strings.ToLower(policy.Either(each(values, word))))
}

// whenWords says which requests a clause is for.
func whenWords(w policy.When) string {
	var window string
	if w.WithinDays != nil {
		start := cmp.Or(onlyIf(w.FromLastParcel, "the last parcel"), "delivery")
		window = "Asked within " + howMany(*w.WithinDays, "day") + " of " + start +
			onlyIf(w.PastRestDays, ", ending on a working day")
	}
	return cmp.Or(dots(
		sentence(anyInWords("", w.State, sentence)),
		anyInWords("Reason: ", w.Reason, reason),
		window,
		onlyIf(len(w.Tags) > 0, "Tagged "+policy.Either(w.Tags)),
		onlyIf(len(w.SKUs) > 0, "SKU "+policy.Either(w.SKUs)),
		onlyIf(len(w.Countries) > 0, "Customer in "+policy.Either(w.Countries)),
		onlyIf(w.PlacedFrom != "", "Ordered from "+string(w.PlacedFrom)),
		onlyIf(w.PlacedTo != "", "Ordered until "+string(w.PlacedTo)),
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
		start := cmp.Or(onlyIf(d.FromReturn, "return"), "request")
		deadline = "Due within " + howMany(d.Days, onlyIf(d.WorkingDays, "working ")+"day") + " of the " + start
	}
	return dots(outcomeWords[t.Outcome], waitWords[t.WaitFor], shippingWords[t.Shipping],
		onlyIf(len(fees) > 0, "Less a return fee of "+policy.Either(fees)),
		onlyIf(t.RestockingPercent > 0, "Less "+t.RestockingPercent.String()+"% restocking"), deadline)
}

func languageName(code string) string {
	if language := notice.Language(code); language.Known() == language {
		return language.Name()
	}
	return code
}

// clauseFacts is all that a clause says, by heading. A nil clause says nothing.
func clauseFacts(c *policy.Clause) []fact {
	if c == nil {
		return nil
	}
	facts := []fact{{"When", whenWords(c.When)}, {"Then", thenWords(c.Then)}, {"Text", c.Text}}
	for _, code := range slices.Sorted(maps.Keys(c.Translations)) {
		facts = append(facts, fact{languageName(code), c.Translations[code]})
	}
	return facts
}

// policyFacts is what a policy says outside its clauses, by heading.
func policyFacts(p *policy.Policy) []fact {
	var assumed string
	if days := p.AssumeDeliveredAfterDays; days != nil {
		assumed = howMany(*days, "day") + " after shipping"
	}
	return slices.DeleteFunc([]fact{
		{"Time zone", p.TimeZone.Location().String()},
		{"Delivery assumed", assumed},
		{"Rest days", dots(each(p.RestDays.Weekdays, sentence)...)},
		{"Holidays", dots(each(p.RestDays.Dates, verbatim)...)},
		{"Worked although at rest", dots(each(p.RestDays.WorkingDates, verbatim)...)},
	}, func(f fact) bool { return f.Value == "" })
}

// difference is one heading under which two versions read differently.
type difference struct{ Label, Before, After string }

func differences(before, after []fact) (all []difference) {
	value := func(facts []fact, label string) string {
		if i := slices.IndexFunc(facts, func(f fact) bool { return f.Label == label }); i >= 0 {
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
	return dots(onlyIf(c.Before == nil, "Added"), onlyIf(c.After == nil, "Removed"), onlyIf(c.Edited, "Changed"),
		onlyIf(c.From != 0, fmt.Sprintf("Moved from place %d to %d", c.From, c.To)))
}

func decisionWords(d replay.Decision, currency money.Currency) string {
	return outcomeWords[d.Outcome] + onlyIf(d.Outcome == policy.Grant, " "+currency.Format(d.Amount))
}

func decisionDetail(d replay.Decision) string {
	waits := each(d.WaitsFor, func(w policy.Wait) string { return waitWords[w] })
	return dots(dots(waits...), dots(each(d.Clauses, verbatim)...), onlyIf(d.Outcome == policy.Escalate, why(d.Why)))
}

func signed(currency money.Currency, a money.Amount) string {
	return onlyIf(a > 0, "+") + currency.Format(a)
}
