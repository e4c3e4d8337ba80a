package views

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/refundry/refundry/runtime/notice"
	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/replay"
)

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func onlyIf(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}

func anyInWords[T ~string](opening string, values []T, word func(T) string) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = strings.ToLower(word(value))
	}
	return onlyIf(len(words) > 0, opening+refund.Either(words))
}

// whenWords says which requests a clause is for.
func whenWords(w refund.When) string {
	var window string
	if w.WithinDays != nil {
		window = "Asked within " + plural(*w.WithinDays, "day") + " of " + cmp.Or(onlyIf(w.FromLastParcel, "the last parcel"), "delivery") +
			onlyIf(w.PastRestDays, ", ending on a working day")
	}
	return cmp.Or(dots(
		sentence(anyInWords("", w.State, sentence)), anyInWords("Reason: ", w.Reason, reason), window,
		onlyIf(len(w.Tags) > 0, "Tagged "+refund.Either(w.Tags)), onlyIf(len(w.SKUs) > 0, "SKU "+refund.Either(w.SKUs)),
		onlyIf(len(w.Countries) > 0, "Customer in "+refund.Either(w.Countries)),
		onlyIf(w.PlacedFrom != "", "Ordered from "+string(w.PlacedFrom)), onlyIf(w.PlacedTo != "", "Ordered until "+string(w.PlacedTo)),
	), "Any request")
}

var (
	outcomeWords  = map[refund.Outcome]string{refund.Grant: "Refund", refund.Deny: "Deny", refund.Escalate: "A person decides"}
	waitWords     = map[refund.Wait]string{refund.ForReturn: "After the return", refund.ForIntercept: "After the parcel is stopped"}
	shippingWords = map[refund.ShippingRule]string{refund.WholeOrder: "With shipping, if the whole order", refund.Always: "With shipping"}
)

// thenWords says what a clause does.
func thenWords(t refund.Then) string {
	var fees []string
	for _, currency := range slices.Sorted(maps.Keys(t.ReturnFee)) {
		fees = append(fees, string(t.ReturnFee[currency])+" "+string(currency))
	}
	var deadline string
	if d := t.RefundWithin; d != nil {
		deadline = "Due within " + plural(d.Days, onlyIf(d.WorkingDays, "working ")+"day") + " of the " + cmp.Or(onlyIf(d.FromReturn, "return"), "request")
	}
	return dots(outcomeWords[t.Outcome], waitWords[t.WaitFor], shippingWords[t.Shipping],
		onlyIf(len(fees) > 0, "Less a return fee of "+refund.Either(fees)),
		onlyIf(t.RestockingPercent > 0, "Less "+t.RestockingPercent.String()+"% restocking"), deadline)
}

func languageName(code string) string {
	if language := notice.Language(code); language.Known() == language {
		return language.Name()
	}
	return code
}

// clauseFacts is all that a clause says, by heading. A nil clause says nothing.
func clauseFacts(c *refund.Clause) []Option {
	if c == nil {
		return nil
	}
	facts := []Option{{whenWords(c.When), "When"}, {thenWords(c.Then), "Then"}, {c.Text, "Text"}}
	for _, code := range slices.Sorted(maps.Keys(c.Translations)) {
		facts = append(facts, Option{c.Translations[code], languageName(code)})
	}
	return facts
}

// policyFacts is what a policy says outside its clauses, by heading.
func policyFacts(p *refund.Policy) []Option {
	var assumed string
	if days := p.AssumeDeliveredAfterDays; days != nil {
		assumed = plural(*days, "day") + " after shipping"
	}
	var weekdays []string
	for _, weekday := range p.RestDays.Weekdays {
		weekdays = append(weekdays, sentence(weekday))
	}
	return slices.DeleteFunc([]Option{
		{p.TimeZone.Location().String(), "Time zone"}, {assumed, "Delivery assumed"}, {dots(weekdays...), "Rest days"},
		{datesInWords(p.RestDays.Dates), "Holidays"}, {datesInWords(p.RestDays.WorkingDates), "Worked although at rest"},
	}, func(fact Option) bool { return fact.Value == "" })
}

func datesInWords(dates []refund.Date) string {
	texts := make([]string, len(dates))
	for i, date := range dates {
		texts[i] = string(date)
	}
	return dots(texts...)
}

// difference is one heading under which two versions read differently.
type difference struct{ Label, Before, After string }

func differences(before, after []Option) (all []difference) {
	value := func(facts []Option, label string) string {
		if i := slices.IndexFunc(facts, func(fact Option) bool { return fact.Label == label }); i >= 0 {
			return facts[i].Value
		}
		return ""
	}
	for _, fact := range slices.Concat(after, before) {
		if d := (difference{fact.Label, value(before, fact.Label), value(after, fact.Label)}); d.Before != d.After && !slices.Contains(all, d) {
			all = append(all, d)
		}
	}
	return all
}

func changeWords(c refund.ClauseChange) string {
	return dots(onlyIf(c.Before == nil, "Added"), onlyIf(c.After == nil, "Removed"), onlyIf(c.Edited, "Changed"),
		onlyIf(c.From != 0, fmt.Sprintf("Moved from place %d to %d", c.From, c.To)))
}

func decisionWords(d replay.Decision, currency refund.Currency) string {
	return outcomeWords[d.Outcome] + onlyIf(d.Outcome == refund.Grant, " "+currency.Format(d.Amount))
}

func decisionDetail(d replay.Decision) string {
	var parts []string
	for _, wait := range d.WaitsFor {
		parts = append(parts, waitWords[wait])
	}
	for _, clause := range d.Clauses {
		parts = append(parts, string(clause))
	}
	return dots(append(parts, onlyIf(d.Outcome == refund.Escalate, why(d.Why)))...)
}

func signed(currency refund.Currency, a refund.Amount) string {
	return onlyIf(a > 0, "+") + currency.Format(a)
}
