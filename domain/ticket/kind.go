package ticket

import (
	"cmp"
	"slices"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/quote"
	"github.com/samber/lo"
)

// Kind is what an action is for.
type Kind string

// A Message's occasion is in Args.Notice.
const (
	Refund    Kind = "refund"
	Void      Kind = "void"
	Intercept Kind = "intercept"
	StopGoods Kind = "stop_goods"
	Message   Kind = "message"
)

// KindSpec is what the desk needs to know of a kind. Code asks these properties, and not which kind it is.
type KindSpec struct {
	Kind     Kind
	Approver gate.Role
	// Remedy is set if a request may ask for it.
	Remedy bool
	// Pays is the capability of each tender. A kind that has one moves money, and has its order to itself.
	Pays gate.Capability
	// UsesUnits is set if the order counts the action as a refund: of its units, and out of its payments.
	UsesUnits bool
	// Routine is set if one with nothing unusual may be approved in a batch, or by the standing rule.
	Routine bool
	// Tells is the notice that follows the money, and Closes is why the ticket is then done.
	Tells  notice.Kind
	Closes Why
}

// Kinds lists every kind.
var Kinds = []KindSpec{
	{
		Kind: Refund, Approver: gate.Finance, Remedy: true, Pays: gate.IssueRefund,
		UsesUnits: true, Routine: true, Tells: notice.Refunded, Closes: Refunded,
	},
	{Kind: Void, Approver: gate.Finance, Pays: gate.VoidPayment, Tells: notice.Voided, Closes: PaymentVoided},
	{Kind: Intercept, Approver: gate.Support},
	{Kind: StopGoods, Approver: gate.Support},
	{Kind: Message, Approver: gate.Support},
}

// Spec looks the kind up. An unknown kind has no properties.
func (k Kind) Spec() KindSpec {
	spec, _ := lo.Find(Kinds, func(s KindSpec) bool { return s.Kind == k })
	return spec
}

// KindOf is the kind of action that gives a remedy.
func KindOf(remedy quote.Remedy) Kind { return cmp.Or(Kind(remedy), Refund) }

// remedies lists the kinds that a request may ask for.
func remedies() []Kind {
	return lo.FilterMap(Kinds, func(spec KindSpec, _ int) (Kind, bool) { return spec.Kind, spec.Remedy })
}

// Money reports whether actions of this kind move money.
func (k Kind) Money() bool { return k.Spec().Pays != "" }

// UsesUnits reports whether the order counts actions of this kind as refunds.
func (k Kind) UsesUnits() bool { return k.Spec().UsesUnits }

// Refunding lists the capabilities that pay a tender which the order counts as a refund.
// Such a step has a route, enters the books, and may fail after it was confirmed.
var Refunding = lo.FilterMap(Kinds, func(spec KindSpec, _ int) (gate.Capability, bool) {
	return spec.Pays, spec.UsesUnits
})

// Refunds reports whether the step's capability is one of Refunding.
func (s StepArgs) Refunds() bool { return slices.Contains(Refunding, s.Capability) }

// SendsMoneyBack reports whether the step is a refund in money. Only such a step may stand on a list for paying in
// bulk, and only for such a step does a person say where it was paid.
func (s StepArgs) SendsMoneyBack() bool { return s.Capability == Refund.Spec().Pays }
