// Package policy holds a shop's clauses: reading and checking them, and finding the one that a unit meets.
// Package quote turns that clause into an amount.
package policy

import (
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/calendar"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
)

// The names by which a policy and its clauses are cited.
type (
	Version  string
	ClauseID string
)

// Policy decides each requested line by the first clause that it meets.
type Policy struct {
	Version                  Version       `json:"version"`
	TimeZone                 calendar.Zone `json:"time_zone,omitzero"`
	AssumeDeliveredAfterDays *int          `json:"assume_delivered_after_days,omitempty"`
	RestDays                 RestDays      `json:"rest_days,omitzero"`
	// FinerReasons are the shop's own words under a reason, such as "too small". Clauses match only the broad one.
	FinerReasons map[Reason][]string `json:"finer_reasons,omitempty"`
	Clauses      []Clause            `json:"clauses"`
}

// Clause is one rule of a policy. Its text is what customers are told.
type Clause struct {
	ID   ClauseID `json:"id"`
	Text string   `json:"text"`
	// Translations gives the text in other languages, by their two-letter code.
	Translations map[string]string `json:"translations,omitempty"`
	When         When              `json:"when,omitzero"`
	Then         Then              `json:"then"`
}

// When is what a unit must meet. An empty field matches anything.
type When struct {
	State      []State       `json:"state,omitempty"`
	Reason     []Reason      `json:"reason,omitempty"`
	Tags       []string      `json:"tags,omitempty"`
	SKUs       []string      `json:"skus,omitempty"`
	Countries  []string      `json:"countries,omitempty"`
	PlacedFrom calendar.Date `json:"placed_from,omitempty"`
	PlacedTo   calendar.Date `json:"placed_to,omitempty"`
	WithinDays *int          `json:"within_days,omitempty"`
	// PastRestDays moves a window's last day, if it is a rest day, to the next working day.
	PastRestDays bool `json:"past_rest_days,omitempty"`
	// FromLastParcel counts the window from the delivery of the order's last parcel.
	FromLastParcel bool `json:"from_last_parcel,omitempty"`
	// MaxWorth is the most that all the units of the request may be worth together.
	MaxWorth     Amounts  `json:"max_worth,omitempty"`
	CustomerTags []string `json:"customer_tags,omitempty"`
	// MinRecentReturns is how many of the customer's other orders must have had a remedy lately.
	MinRecentReturns int `json:"min_recent_returns,omitempty"`
}

// Amounts gives one figure in each of some currencies.
type Amounts map[money.Currency]money.Decimal

// Then is what happens to a line that meets a clause.
type Then struct {
	Outcome           Outcome          `json:"outcome"`
	WaitFor           Wait             `json:"wait_for,omitempty"`
	Shipping          ShippingRule     `json:"shipping,omitempty"`
	ReturnFee         Amounts          `json:"return_fee,omitempty"`
	RestockingPercent money.Percent    `json:"restocking_percent,omitempty"`
	RefundWithin      *Deadline        `json:"refund_within,omitempty"`
	Remedies          map[Remedy]Offer `json:"remedies,omitempty"`
	// NeedsPhoto makes the ticket wait for a picture of the goods.
	NeedsPhoto bool `json:"needs_photo,omitempty"`
	// AtFirstScan ends the wait for a return as soon as the carrier has the parcel. The goods must still come.
	AtFirstScan bool `json:"at_first_scan,omitempty"`
}

// State is where a unit is, as clauses see it.
type State string

// The states. An intercepted unit counts as in transit.
const (
	StateUnshipped State = "unshipped"
	StateInTransit State = "in_transit"
	StateDelivered State = "delivered"
	StateLost      State = "lost"
)

// Outcome is what a clause, or a whole quote, comes to.
type Outcome string

// The outcomes.
const (
	Grant    Outcome = "refund"
	Deny     Outcome = "deny"
	Escalate Outcome = "escalate"
)

// Wait is what must happen to the goods before money moves.
type Wait string

// A clause may name the first two, and an Offer also ForNothing. ForPhoto follows from Then.NeedsPhoto.
const (
	ForIntercept Wait = "intercept"
	ForReturn    Wait = "return"
	ForNothing   Wait = "nothing"
	ForPhoto     Wait = "photo"
)

// ShippingRule says when a clause refunds the shipping. Empty means Never.
type ShippingRule string

// The shipping rules.
const (
	Never      ShippingRule = "never"
	WholeOrder ShippingRule = "whole_order"
	Always     ShippingRule = "always"
)

// Every value of each kind, for checks and forms.
var (
	States        = []State{StateUnshipped, StateInTransit, StateDelivered, StateLost}
	Outcomes      = []Outcome{Grant, Deny, Escalate}
	Waits         = []Wait{ForIntercept, ForReturn}
	OfferWaits    = []Wait{ForIntercept, ForReturn, ForNothing}
	ShippingRules = []ShippingRule{Never, WholeOrder, Always}
)

// Clause finds a clause by its id.
func (p *Policy) Clause(id ClauseID) (Clause, bool) {
	return lo.Find(p.Clauses, func(c Clause) bool { return c.ID == id })
}

// Unit is one unit of an order's line, with all that a clause's conditions may ask about it.
type Unit struct {
	Order  *order.Order
	Line   *order.Line
	Reason Reason
	// Asked is when the customer made the request.
	Asked time.Time
	// Worth is that of all the units that the request asks for.
	Worth money.Amount
	State State
	// Delivered is when this unit arrived, and LastParcel when the order's last parcel did.
	Delivered, LastParcel time.Time
}

// Match returns the first clause that u meets, or nil.
func (p *Policy) Match(u Unit) *Clause {
	for i := range p.Clauses {
		if p.meets(p.Clauses[i].When, u) {
			return &p.Clauses[i]
		}
	}
	return nil
}

func (p *Policy) meets(w When, u Unit) bool {
	return w.admits(u.State, u.Reason) &&
		anyOf(w.Tags, u.Line.Tags...) && anyOf(w.SKUs, u.Line.SKU) && anyOf(w.Countries, u.Order.Customer.Country) &&
		anyOf(w.CustomerTags, u.Order.Customer.Tags...) && u.Order.Recent.Remedies >= w.MinRecentReturns &&
		w.admitsWorth(u.Order.Currency, u.Worth) && p.placedWithin(w, u.Order.PlacedAt) &&
		(w.WithinDays == nil || p.DayOf(u.Asked) <= p.LastDay(w, u))
}

// admits reports whether some unit in that state, asked for with that reason, could meet w.
func (w When) admits(state State, reason Reason) bool {
	return (len(w.State) == 0 || slices.Contains(w.State, state)) &&
		w.admitsReason(reason) &&
		(w.WithinDays == nil || state == StateDelivered) && !w.backwards()
}

// admitsWorth is false in a currency that MaxWorth leaves out.
func (w When) admitsWorth(currency money.Currency, worth money.Amount) bool {
	if len(w.MaxWorth) == 0 {
		return true
	}
	decimal, listed := w.MaxWorth[currency]
	most, err := currency.Parse(decimal)
	return listed && err == nil && worth <= most
}

// backwards reports whether the range of order dates ends before it begins. One that repeats runs over New Year then.
func (w When) backwards() bool {
	return w.PlacedTo != "" && w.PlacedFrom > w.PlacedTo && !w.PlacedTo.Yearly()
}

func anyOf(wanted []string, values ...string) bool {
	return len(wanted) == 0 || slices.ContainsFunc(wanted, func(want string) bool {
		return slices.ContainsFunc(values, func(value string) bool { return strings.EqualFold(want, value) })
	})
}

func (p *Policy) placedWithin(w When, placed time.Time) bool {
	if w.PlacedFrom == "" && w.PlacedTo == "" {
		return true
	}
	date := p.DayOf(placed).Date()
	switch {
	case placed.IsZero():
		return false
	case w.PlacedFrom.Yearly() && w.PlacedFrom > w.PlacedTo:
		return date.EachYear() >= w.PlacedFrom || date.EachYear() <= w.PlacedTo
	case w.PlacedFrom.Yearly():
		date = date.EachYear()
	}
	return date >= w.PlacedFrom && (w.PlacedTo == "" || date <= w.PlacedTo)
}

// FirstDay is day 0 of the clause's window for a delivered unit.
func (p *Policy) FirstDay(w When, u Unit) Day {
	if w.FromLastParcel && u.LastParcel.After(u.Delivered) {
		return p.DayOf(u.LastParcel)
	}
	return p.DayOf(u.Delivered)
}

// LastDay is the last day of the clause's window for a delivered unit. w.WithinDays must be set.
func (p *Policy) LastDay(w When, u Unit) Day {
	last := p.FirstDay(w, u) + Day(*w.WithinDays)
	if w.PastRestDays {
		return p.RestDays.nextWorking(last)
	}
	return last
}

// LooksBack reports whether any clause depends on what a customer's other orders have had.
func (p *Policy) LooksBack() bool {
	return p != nil && slices.ContainsFunc(p.Clauses, func(c Clause) bool {
		return c.When.MinRecentReturns > 0 || c.Then.Remedies[StoreCredit].BonusPercent > 0
	})
}
