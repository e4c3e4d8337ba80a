// Package quote works out what a policy gives for a request on an order. [For] is the way in.
package quote

import (
	"maps"
	"slices"
	"time"

	"github.com/refundry/refundry/domain/calendar"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/words"
)

// Request is what a customer asks for. With no lines it means the whole order.
type Request struct {
	Reason   policy.Reason `json:"reason,omitempty"`
	Lines    order.Units   `json:"lines,omitempty"`
	HasGoods bool          `json:"has_goods,omitempty"`
	Remedy   Remedy        `json:"remedy,omitempty"`
}

// Equal reports whether two requests ask for the same.
func (r Request) Equal(other Request) bool {
	return r.Reason == other.Reason && r.Remedy == other.Remedy && r.HasGoods == other.HasGoods &&
		maps.Equal(r.Lines, other.Lines)
}

// Remedy is what a customer wants for their goods. It names a row of ticket.Kinds, and is a refund if it is empty.
type Remedy string

// hasGoods reports whether the request shows that the goods had come when it was made.
func (r Request) hasGoods() bool { return r.HasGoods || r.Reason.HasGoods() }

// Cancels reports whether the customer wants none of the order.
func (r Request) Cancels(o order.Order) bool { return !r.Reason.MoneyOnly() && o.Whole(r.Lines) }

// Exception is a person's departure from the policy. It never goes beyond what is refundable.
type Exception struct {
	// Override refunds lines whatever their clause says, and although the order's figures or dates are in doubt.
	Override  bool `json:"override,omitempty"`
	WaiveFees bool `json:"waive_fees,omitempty"`
	// NoWait refunds without a return or an intercept.
	NoWait   bool         `json:"no_wait,omitempty"`
	Shipping bool         `json:"shipping,omitempty"`
	Goodwill money.Amount `json:"goodwill,omitempty"`
	// ChargesOf says which charges are refunded too.
	order.ChargesOf[bool]
	// AddOns refunds the add-ons that the request's lines name.
	AddOns bool `json:"add_ons,omitempty"`
	// NoLines refunds only the shipping, the charges or the goodwill amount.
	NoLines bool `json:"no_lines,omitempty"`
}

// AddsMoney reports whether the exception refunds anything besides lines.
func (e Exception) AddsMoney() bool {
	return e.Shipping || e.Goodwill > 0 || e.ChargesOf != order.ChargesOf[bool]{}
}

// Claim is a request as the arithmetic sees it.
type Claim struct {
	Request
	Ticket    string
	At        time.Time // when the ticket was received
	Now       time.Time // when it is quoted; if that is not known, no date counts as in the future
	Exception Exception
}

// Cause says which rule ended a quote without a refund.
type Cause string

// The causes of a denial, and then those of an escalation.
const (
	AlreadyRefunded Cause = "already_refunded"
	PolicyDenies    Cause = "policy_denies"

	PaymentDisputed   Cause = "payment_disputed"
	NothingCaptured   Cause = "nothing_captured"
	RefundOwed        Cause = "refund_owed"
	RefundInDoubt     Cause = "refund_in_doubt"
	UnexplainedRefund Cause = "unexplained_refund"
	PaymentsDiffer    Cause = "payments_differ"
	NoOvercharge      Cause = "no_overcharge"
	UnexplainedExcess Cause = "unexplained_excess"
	TicketBeforeOrder Cause = "ticket_before_order"
	UnknownLine       Cause = "unknown_line"
	LineRemoved       Cause = "line_removed"
	OnlyAddOns        Cause = "only_add_ons"
	SharesUnknown     Cause = "shares_unknown"
	ParcelMisdated    Cause = "parcel_misdated"
	NoClause          Cause = "no_clause"
	ClauseEscalates   Cause = "clause_escalates"
	MixedClauses      Cause = "mixed_clauses"
	DeliveryUnknown   Cause = "delivery_unknown"
	FeeCurrency       Cause = "fee_currency"
	NothingToPay      Cause = "nothing_to_pay"
	AboveRefundable   Cause = "above_refundable"
)

// Flag marks a refund that its approver should look at twice.
type Flag string

// The flags that the arithmetic raises.
const (
	AssumedDelivery Flag = "assumed_delivery"
	SecondClaim     Flag = "second_claim"
	Capped          Flag = "capped"
	// Converted marks an amount that the customer may receive in another currency, and so as another figure.
	Converted Flag = "converted_currency"
)

// ProviderDiffers marks a quote that the order's source works out differently, or could not be asked about.
const ProviderDiffers Flag = "provider_differs"

// Quote is the answer to a claim: a receipt that adds up, or the reason why there is none.
type Quote struct {
	Outcome policy.Outcome `json:"outcome"`
	// Remedy is the request's, except that a double charge is always refunded.
	Remedy Remedy `json:"remedy,omitempty"`
	Cause  Cause  `json:"cause,omitempty"`
	// Detail says the cause in a sentence, with the order's own figures.
	Detail words.Text `json:"detail,omitzero"`
	// Shipment is the parcel whose delivery is unknown or misdated.
	Shipment order.ShipmentID `json:"shipment,omitempty"`

	Currency money.Currency    `json:"currency"`
	Lines    []Line            `json:"lines,omitempty"`
	Denied   []Line            `json:"denied,omitempty"`
	Clauses  []policy.ClauseID `json:"clauses,omitempty"`

	// Lines and the fields from here to Rounding are the receipt. [Terms] says how they add up to Amount.
	// A quote is hashed inside its action, so no field may move, and a new one must be left out while it is zero.
	order.ChargesOf[money.Amount]
	Shipping   money.Amount `json:"shipping,omitempty"`
	Overcharge money.Amount `json:"overcharge,omitempty"`
	Cap        money.Amount `json:"cap,omitempty"`
	ReturnFee  money.Amount `json:"return_fee,omitempty"`
	Advance    money.Amount `json:"advance,omitempty"`
	Goodwill   money.Amount `json:"goodwill,omitempty"`
	Rounding   money.Amount `json:"rounding,omitempty"` // what a provider cannot send
	Amount     money.Amount `json:"amount,omitempty"`
	// Left is what stays refundable afterwards.
	Left    money.Amount   `json:"left,omitempty"`
	Tenders []order.Tender `json:"tenders,omitempty"`

	// ShippingTax is the part of Shipping that is tax.
	ShippingTax money.Amount `json:"shipping_tax,omitempty"`

	// Parcels are the returns that brought the refunded units back.
	Parcels []order.ReturnID `json:"parcels,omitempty"`
	// NoShipping is set if one of the clauses never refunds shipping.
	NoShipping bool          `json:"no_shipping,omitempty"`
	WaitsFor   []policy.Wait `json:"waits_for,omitempty"`
	// Due is the last day on which the policy lets the money go back.
	Due   calendar.Date `json:"due,omitempty"`
	Flags []Flag        `json:"flags,omitempty"`
	// Caution says why the quote is flagged ProviderDiffers.
	Caution words.Text `json:"caution,omitzero"`
}

// Line is the units of one line, and the clause that decided them.
type Line struct {
	ID     order.LineID    `json:"id"`
	Name   string          `json:"name"`
	Units  int             `json:"units"`
	Clause policy.ClauseID `json:"clause,omitempty"`
	State  policy.State    `json:"state,omitempty"`
	Window *Window         `json:"window,omitempty"`

	// Worth = Price − Discount + Tax.
	Price      money.Amount `json:"price,omitempty"`
	Discount   money.Amount `json:"discount,omitempty"`
	Tax        money.Amount `json:"tax,omitempty"`
	Worth      money.Amount `json:"worth,omitempty"`
	Restocking money.Amount `json:"restocking,omitempty"`
	// TaxWithin is the tax that a tax-inclusive Price holds.
	TaxWithin money.Amount `json:"tax_within,omitempty"`

	// Returned is set if these units come back before the refund.
	Returned bool `json:"returned,omitempty"`
	// Waits is what the line still waits for.
	Waits policy.Wait `json:"waits,omitempty"`
}

// Window says on which day after delivery the customer asked, and the clause's last day if it has one.
type Window struct {
	Day int  `json:"day"`
	Of  *int `json:"of,omitempty"`
}

// Units counts the units that the quote refunds.
func (q Quote) Units() order.Units { return q.UnitsWhere(func(Line) bool { return true }) }

// UnitsWhere counts the refunded units of the lines that keep accepts.
func (q Quote) UnitsWhere(keep func(Line) bool) order.Units {
	units := order.Units{}
	for _, line := range q.Lines {
		if keep(line) {
			units[line.ID] = line.Units
		}
	}
	return units
}

// Restocking is the sum of the lines' restocking fees.
func (q Quote) Restocking() (sum money.Amount) {
	for _, line := range q.Lines {
		sum += line.Restocking
	}
	return sum
}

// Purpose is what a refund of this quote is for.
func (q Quote) Purpose() order.Purpose {
	return order.Purpose{
		Lines: q.Units(), Shipping: q.Shipping, ChargesOf: q.ChargesOf,
		Goodwill: q.Goodwill > 0, Overcharge: q.Overcharge > 0,
	}
}

// Own is what our record keeps of a refund of this quote.
func (q Quote) Own(ticket string) order.Own {
	kept := q.UnitsWhere(func(l Line) bool { return !l.Returned })
	return order.Own{Ticket: ticket, Kept: kept, Parcels: q.Parcels, ReturnFee: q.ReturnFee, NoShipping: q.NoShipping}
}

// Waits reports whether the quote still waits for w.
func (q Quote) Waits(w policy.Wait) bool { return slices.Contains(q.WaitsFor, w) }
