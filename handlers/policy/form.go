package policy

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/calendar"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/handlers"
)

// The form lists its clauses' keys, in order, under "clause". A clause's own fields are named KEY.FIELD,
// so that moving one leaves what was typed in it alone.

// draftValues fills the form from a draft. typedPolicy is its inverse.
func draftValues(draft db.Draft) url.Values {
	p := draft.Policy
	values := url.Values{
		"version":       {string(p.Version)},
		"zone":          {p.TimeZone.Location().String()},
		"assume":        daysValue(p.AssumeDeliveredAfterDays),
		"weekday":       db.Texts(p.RestDays.Weekdays),
		"dates":         listValue(p.RestDays.Dates),
		"working_dates": listValue(p.RestDays.WorkingDates),
		"skill":         {draft.Skill},
	}
	for i, c := range p.Clauses {
		key := strconv.Itoa(i)
		values.Add("clause", key)
		for name, value := range clauseValues(c) {
			values[key+"."+name] = value
		}
	}
	return values
}

func clauseValues(c policy.Clause) url.Values {
	w, t := c.When, c.Then
	var fees []string
	for _, currency := range slices.Sorted(maps.Keys(t.ReturnFee)) {
		fees = append(fees, string(t.ReturnFee[currency])+" "+string(currency))
	}
	values := url.Values{
		"id":               {string(c.ID)},
		"text":             {c.Text},
		"state":            db.Texts(w.State),
		"reason":           db.Texts(w.Reason),
		"tags":             listValue(w.Tags),
		"skus":             listValue(w.SKUs),
		"countries":        listValue(w.Countries),
		"placed_from":      {string(w.PlacedFrom)},
		"placed_to":        {string(w.PlacedTo)},
		"within_days":      daysValue(w.WithinDays),
		"past_rest_days":   tickValue(w.PastRestDays),
		"from_last_parcel": tickValue(w.FromLastParcel),
		"outcome":          {string(t.Outcome)},
		"wait_for":         {string(t.WaitFor)},
		"shipping":         {string(t.Shipping)},
		"return_fee":       listValue(fees),
	}
	if t.RestockingPercent != 0 {
		values.Set("restocking", t.RestockingPercent.String())
	}
	if d := t.RefundWithin; d != nil {
		values["refund_days"] = daysValue(&d.Days)
		values["working_days"] = tickValue(d.WorkingDays)
		values["from_return"] = tickValue(d.FromReturn)
	}
	for language, text := range c.Translations {
		values.Set("text."+language, text)
	}
	return values
}

func daysValue(days *int) []string {
	if days == nil {
		return nil
	}
	return []string{strconv.Itoa(*days)}
}

func tickValue(ticked bool) []string {
	if !ticked {
		return nil
	}
	return []string{"yes"}
}

// listValue writes items with commas, and quotes one that has a comma of its own.
func listValue[T ~string](items []T) []string {
	cells := db.Texts(items)
	for i, cell := range cells {
		if strings.ContainsAny(cell, `,"`) {
			cells[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
	}
	return []string{strings.Join(cells, ", ")}
}

func list[T ~string](r *handlers.Request, name string) (items []T) {
	reader := csv.NewReader(strings.NewReader(r.Form.Text(name)))
	reader.TrimLeadingSpace = true
	reader.LazyQuotes = true
	reader.FieldsPerRecord = -1
	rows, _ := reader.ReadAll() // so lenient a reader refuses nothing
	for _, cell := range slices.Concat(rows...) {
		cell = strings.TrimSpace(cell)
		if cell != "" {
			items = append(items, T(cell))
		}
	}
	return items
}

// typedDays reads a number of days, of which none is not the same as zero.
func typedDays(r *handlers.Request, name string) (*int, error) {
	if r.Form.Text(name) == "" {
		return nil, nil
	}
	n, err := r.Form.Number(name)
	return &n, err
}

// rearrange applies the button that adds, removes or moves a clause, if one was pressed.
// It returns the key of a clause that it added.
func rearrange(r *handlers.Request) (added string, pressed bool) {
	keys := r.Form.Values()["clause"]
	verb, key, _ := strings.Cut(r.Form.Text("do"), " ")
	switch at := slices.Index(keys, key); {
	case verb == "add":
		for n := len(keys); added == "" || slices.Contains(keys, added); n++ {
			added = strconv.Itoa(n)
		}
		keys = slices.Insert(keys, cmp.Or(at+1, len(keys)+1)-1, added) // before the clause named, or else last
	case verb == "remove" && at >= 0:
		keys = slices.Delete(keys, at, at+1)
	case verb == "up" && at > 0:
		keys[at-1], keys[at] = keys[at], keys[at-1]
	case verb == "down" && at >= 0 && at < len(keys)-1:
		keys[at+1], keys[at] = keys[at], keys[at+1]
	}
	r.Form.Values()["clause"] = keys
	return added, verb != ""
}

// typedPolicy reads the form, and returns the policy's source.
func typedPolicy(r *handlers.Request) (_ []byte, err error) {
	p := policy.Policy{
		Version: policy.Version(r.Form.Text("version")),
		RestDays: policy.RestDays{
			Weekdays:     handlers.Fields[policy.Weekday](r, "weekday"),
			Dates:        list[calendar.Date](r, "dates"),
			WorkingDates: list[calendar.Date](r, "working_dates"),
		},
	}
	if p.AssumeDeliveredAfterDays, err = typedDays(r, "assume"); err != nil {
		return nil, err
	}
	if err := p.TimeZone.UnmarshalText([]byte(r.Form.Text("zone"))); err != nil {
		return nil, err
	}
	for i, key := range r.Form.Values()["clause"] {
		clause, err := typedClause(r, key+".")
		if err != nil {
			return nil, fmt.Errorf("%s %w", policy.ClauseHeading(clause.ID, i), err)
		}
		p.Clauses = append(p.Clauses, clause)
	}
	if err := p.Check(); err != nil {
		return nil, err
	}
	return p.Source()
}

func typedClause(r *handlers.Request, key string) (policy.Clause, error) {
	prose := func(name string) string { return strings.ReplaceAll(r.Form.Text(name), "\r\n", "\n") }
	c := policy.Clause{
		ID:           policy.ClauseID(r.Form.Text(key + "id")),
		Text:         prose(key + "text"),
		Translations: map[string]string{},
		When: policy.When{
			State:          handlers.Fields[policy.State](r, key+"state"),
			Reason:         handlers.Fields[policy.Reason](r, key+"reason"),
			Tags:           list[string](r, key+"tags"),
			SKUs:           list[string](r, key+"skus"),
			Countries:      list[string](r, key+"countries"),
			PlacedFrom:     calendar.Date(r.Form.Text(key + "placed_from")),
			PlacedTo:       calendar.Date(r.Form.Text(key + "placed_to")),
			PastRestDays:   r.Form.Ticked(key + "past_rest_days"),
			FromLastParcel: r.Form.Ticked(key + "from_last_parcel"),
		},
		Then: policy.Then{
			Outcome:  policy.Outcome(r.Form.Text(key + "outcome")),
			WaitFor:  policy.Wait(r.Form.Text(key + "wait_for")),
			Shipping: policy.ShippingRule(r.Form.Text(key + "shipping")),
		},
	}
	for language, name := range r.Form.Under(key + "text") {
		if r.Form.Text(name) != "" {
			c.Translations[language] = prose(name)
		}
	}
	var err error
	if c.When.WithinDays, err = typedDays(r, key+"within_days"); err != nil {
		return c, err
	}
	if c.Then.ReturnFee, err = typedFees(r.Form.Text(key + "return_fee")); err != nil {
		return c, err
	}
	restocking := strings.Replace(r.Form.Text(key+"restocking"), ",", ".", 1)
	if err := c.Then.RestockingPercent.UnmarshalJSON([]byte(restocking)); err != nil {
		return c, err
	}
	refundDays, err := typedDays(r, key+"refund_days")
	if err != nil {
		return c, err
	}
	if refundDays != nil {
		c.Then.RefundWithin = &policy.Deadline{
			Days:        *refundDays,
			WorkingDays: r.Form.Ticked(key + "working_days"),
			FromReturn:  r.Form.Ticked(key + "from_return"),
		}
	}
	return c, nil
}

var typedFee = regexp.MustCompile(`([^A-Za-z]+)([A-Za-z]{3})[\s,;]*`)

// typedFees parts the fees at their currencies, because a comma may be a decimal one.
func typedFees(typed string) (map[money.Currency]money.Decimal, error) {
	unclear := fault.Invalid.Errorf("write one return fee for each currency, like 6.00 USD, 4.95 EUR")
	if typedFee.ReplaceAllString(typed, "") != "" {
		return nil, unclear
	}
	fees := map[money.Currency]money.Decimal{}
	for _, fee := range typedFee.FindAllStringSubmatch(typed, -1) {
		currency, err := money.ParseCurrency(fee[2])
		if err != nil || fees[currency] != "" {
			return nil, unclear
		}
		fees[currency] = money.Decimal(strings.TrimSpace(fee[1]))
		amount, err := currency.ParseTyped(string(fees[currency]))
		if err != nil {
			return nil, err
		}
		// A fee that is written plainly stays as it is, so that an untouched one is no change.
		if plain, err := currency.Parse(fees[currency]); err != nil || plain != amount {
			fees[currency] = currency.Decimal(amount)
		}
	}
	return fees, nil
}
