package policy

import (
	"maps"
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/calendar"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/handlers"
)

// clauseForm is the fields of one clause. Its translations are beside them, as text.LANGUAGE.
type clauseForm struct {
	ID   policy.ClauseID `form:"id"`
	Text string          `form:"text"`

	State          []policy.State  `form:"state"`
	Reason         []policy.Reason `form:"reason"`
	Tags           string          `form:"tags"`
	SKUs           string          `form:"skus"`
	Countries      string          `form:"countries"`
	PlacedFrom     calendar.Date   `form:"placed_from"`
	PlacedTo       calendar.Date   `form:"placed_to"`
	WithinDays     *int            `form:"within_days"`
	PastRestDays   bool            `form:"past_rest_days"`
	FromLastParcel bool            `form:"from_last_parcel"`

	Outcome     policy.Outcome      `form:"outcome"`
	WaitFor     policy.Wait         `form:"wait_for"`
	Shipping    policy.ShippingRule `form:"shipping"`
	ReturnFee   string              `form:"return_fee"`
	Restocking  string              `form:"restocking"`
	RefundDays  *int                `form:"refund_days"`
	WorkingDays bool                `form:"working_days"`
	FromReturn  bool                `form:"from_return"`
}

// clauseFormOf fills the fields from a clause. typedClause is its inverse.
func clauseFormOf(c policy.Clause) clauseForm {
	var fees []string
	for _, currency := range slices.Sorted(maps.Keys(c.Then.ReturnFee)) {
		fees = append(fees, string(c.Then.ReturnFee[currency])+" "+string(currency))
	}
	form := clauseForm{
		ID:             c.ID,
		Text:           c.Text,
		State:          c.When.State,
		Reason:         c.When.Reason,
		Tags:           joinList(c.When.Tags),
		SKUs:           joinList(c.When.SKUs),
		Countries:      joinList(c.When.Countries),
		PlacedFrom:     c.When.PlacedFrom,
		PlacedTo:       c.When.PlacedTo,
		WithinDays:     c.When.WithinDays,
		PastRestDays:   c.When.PastRestDays,
		FromLastParcel: c.When.FromLastParcel,
		Outcome:        c.Then.Outcome,
		WaitFor:        c.Then.WaitFor,
		Shipping:       c.Then.Shipping,
		ReturnFee:      joinList(fees),
	}
	if c.Then.RestockingPercent != 0 {
		form.Restocking = c.Then.RestockingPercent.String()
	}
	if deadline := c.Then.RefundWithin; deadline != nil {
		form.RefundDays = &deadline.Days
		form.WorkingDays = deadline.WorkingDays
		form.FromReturn = deadline.FromReturn
	}
	return form
}

// typedClause reads the clause with the given key. After an error the clause still has its id, to name it by.
func typedClause(r *handlers.Request, key string) (policy.Clause, error) {
	var form clauseForm
	err := r.Form.DecodeUnder(key+".", &form)
	if err != nil {
		return policy.Clause{ID: form.ID}, withLabel(err)
	}
	c := policy.Clause{
		ID:           form.ID,
		Text:         unixLines(form.Text),
		Translations: map[string]string{},
		When: policy.When{
			State:          form.State,
			Reason:         form.Reason,
			Tags:           splitList[string](form.Tags),
			SKUs:           splitList[string](form.SKUs),
			Countries:      splitList[string](form.Countries),
			PlacedFrom:     form.PlacedFrom,
			PlacedTo:       form.PlacedTo,
			WithinDays:     form.WithinDays,
			PastRestDays:   form.PastRestDays,
			FromLastParcel: form.FromLastParcel,
		},
		Then: policy.Then{Outcome: form.Outcome, WaitFor: form.WaitFor, Shipping: form.Shipping},
	}
	for language, text := range r.Form.Under(key + ".text") {
		if text != "" {
			c.Translations[language] = unixLines(text)
		}
	}
	if form.RefundDays != nil {
		c.Then.RefundWithin = &policy.Deadline{
			Days:        *form.RefundDays,
			WorkingDays: form.WorkingDays,
			FromReturn:  form.FromReturn,
		}
	}
	if err := policy.CheckDates(form.PlacedFrom); err != nil {
		return c, inField("placed_from", err)
	}
	if err := policy.CheckDates(form.PlacedTo); err != nil {
		return c, inField("placed_to", err)
	}
	c.Then.ReturnFee, err = typedFees(form.ReturnFee)
	if err != nil {
		return c, inField("return_fee", err)
	}
	restocking := strings.Replace(form.Restocking, ",", ".", 1)
	err = c.Then.RestockingPercent.UnmarshalJSON([]byte(restocking))
	return c, err
}

// unixLines undoes the line ends that a browser gives a text area.
func unixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
