package agent

import (
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote"
)

// Intent is what a ticket is about.
type Intent string

// Refund covers any remedy, cancelling, returning, and asking how to do so with one's own order.
const (
	Refund         Intent = "refund"
	RefundStatus   Intent = "refund_status"
	OrderStatus    Intent = "order_status"
	PolicyQuestion Intent = "policy_question"
	Other          Intent = "other"
)

// Reading is what a Maker understood of a ticket.
type Reading struct {
	Intent   Intent          `json:"intent"`
	Order    order.ID        `json:"order,omitempty"`
	Request  quote.Request   `json:"request,omitzero"`
	Language notice.Language `json:"language,omitempty"`
	Marks    []Mark          `json:"marks,omitempty"`
	// With a Doubt, the rest is only a best guess.
	Doubt Doubt `json:"doubt,omitempty"`
}

// Actionable reports whether a refund is asked for, beyond doubt.
func (r Reading) Actionable() bool { return r.Intent == Refund && r.Doubt == "" }

// Mark is a phrase that decided part of a reading. Start and End are byte offsets into the subject or the body.
type Mark struct {
	Decided   Aspect `json:"decided"`
	InSubject bool   `json:"in_subject,omitempty"`
	Start     int    `json:"start"`
	End       int    `json:"end"`
}

// Aspect is a part of a reading.
type Aspect string

// The aspects.
const (
	TheIntent   Aspect = "intent"
	TheOrder    Aspect = "order"
	TheLines    Aspect = "lines"
	TheQuantity Aspect = "quantity"
	TheReason   Aspect = "reason"
	TheRemedy   Aspect = "remedy"
)
