package order

import (
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
)

// Route is where a refund was paid. It decides which reports can hold that refund.
type Route string

// The routes.
const (
	// RouteShop is the order's own source. Whoever chooses it has seen that the shop had no refund that we lack.
	RouteShop Route = "shop"
	// RouteProvider is the payment's provider. The shop may or may not hear of it.
	RouteProvider Route = "provider"
	// RouteOutside is a bank transfer or cash, which neither reports.
	RouteOutside Route = "outside"
	RouteUnknown Route = "unknown"
	// RouteUnrecorded is that of a refund which was stored before routes were.
	RouteUnrecorded Route = ""
)

// Routes lists those that a person may choose.
var Routes = []Route{RouteShop, RouteProvider, RouteOutside, RouteUnknown}

// Checked returns the route that a person gave. One that they left out is unknown.
func (r Route) Checked() (Route, error) {
	if r == "" {
		return RouteUnknown, nil
	}
	return r, fault.OneOf("route", r, Routes)
}

// Paid is a refund that we know of at first hand, and that others may report later in their own way.
type Paid struct {
	Refund
	Route Route `json:"route,omitempty"`
	// At is when it was recorded as paid or, until then, when it was begun.
	At time.Time `json:"at,omitzero"`
	// Reference is the provider's id for it.
	Reference RefundID `json:"reference,omitempty"`
	// Before is the amounts that were reported before it was paid. None of that money can be this refund.
	Before ReportedAmounts `json:"before,omitempty"`
	// Of is the amount that its payment had then, or zero if that payment is only our guess.
	Of money.Amount `json:"of,omitempty"`

	// Began is when its step was begun. It is zero for a refund made elsewhere.
	Began time.Time `json:"-"`
	// Via is the connector that sent it, if one did.
	Via Via `json:"-"`
	// Unsent is set while it waits for its turn, or for a person.
	Unsent bool `json:"-"`
	// Repaid is set if a person paid it in place of a connector. A row that bears its Action is then the connector's.
	Repaid bool `json:"-"`

	// guessed is set while it may have gone to any of the order's payments.
	guessed bool
	// provided is set if only its provider has told us of it.
	provided bool
}

// NamedBy reports whether a row bears the refund's reference, or its action and payment.
func (p Paid) NamedBy(r Refund) bool { return p.referredTo(r) || !p.Repaid && p.tagged(r) }

func (p Paid) referredTo(r Refund) bool {
	return r.ID != "" && r.ID == p.Reference && p.Before.amountOf(r.ID) == 0
}

func (p Paid) tagged(r Refund) bool {
	return r.Action != "" && r.Action == p.Action && r.Payment == p.Payment && sameMeans(r, p.Refund)
}
