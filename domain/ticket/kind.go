package ticket

import (
	"slices"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/policy"
)

// Kind is what an action is for. Each remedy is a kind, and so is policy.Mixed.
type Kind string

// A Message's occasion is in Args.Notice.
const (
	Refund         = Kind(policy.Refund)
	Void      Kind = "void"
	Intercept Kind = "intercept"
	StopGoods Kind = "stop_goods"
	Message   Kind = "message"
)

// KindSpec is what the desk needs to know of a kind. Code asks these properties, and not which kind it is.
type KindSpec struct {
	Kind     Kind
	Approver gate.Role
	// Pays is set if the customer gets money, credit or goods. Such an action has its order to itself.
	Pays bool
	// Remedy is set if the order records the action. One with nothing unusual may be approved in a batch.
	Remedy bool
	// Tells is the notice that follows the payment, and Closes is why the ticket is then done.
	Tells  notice.Kind
	Closes Why
}

// Kinds lists every kind.
var Kinds = slices.Concat(lo.Map(policy.Remedies, remedyKind), []KindSpec{
	remedyKind(policy.Mixed, 0),
	{Kind: Void, Approver: gate.Finance, Pays: true, Tells: notice.Voided, Closes: PaymentVoided},
	{Kind: Intercept, Approver: gate.Support},
	{Kind: StopGoods, Approver: gate.Support},
	{Kind: Message, Approver: gate.Support},
})

func remedyKind(remedy policy.Remedy, _ int) KindSpec {
	spec := KindSpec{Kind: Kind(remedy), Approver: gate.Finance, Pays: true, Remedy: true}
	if remedy.Means() == policy.InMoney {
		spec.Tells, spec.Closes = notice.Refunded, Refunded
	} else {
		spec.Tells, spec.Closes = notice.Remedied, Remedied
	}
	return spec
}

// Spec looks the kind up. An unknown kind has no properties.
func (k Kind) Spec() KindSpec {
	spec, _ := lo.Find(Kinds, func(s KindSpec) bool { return s.Kind == k })
	return spec
}

// Pays reports whether actions of this kind give the customer money, credit or goods.
func (k Kind) Pays() bool { return k.Spec().Pays }

// IsRemedy reports whether actions of this kind give one remedy or several.
func (k Kind) IsRemedy() bool { return k.Spec().Remedy }

// Payers has the capability that pays by each means.
var Payers = map[policy.Means]gate.Capability{
	policy.InMoney:  gate.IssueRefund,
	policy.InCredit: gate.IssueCredit,
	policy.InGoods:  gate.SendGoods,
}

// Means is what the step pays a remedy in, or "" if it pays none.
func (s StepArgs) Means() policy.Means {
	means, _ := lo.Find(policy.AllMeans, func(m policy.Means) bool { return Payers[m] == s.Capability })
	return means
}

// Pays reports whether the step is a payment: of money, of credit or in goods. Releasing a payment is one too.
func (s StepArgs) Pays() bool { return s.Capability.Pays() }

// Refunds reports whether the order counts the step as a refund, in money or in credit. It may fail after it was
// confirmed, and is then owed.
func (s StepArgs) Refunds() bool { return s.Means() != "" && !s.SendsGoods() }

// SendsGoods reports whether the step sends an exchange or a replacement.
func (s StepArgs) SendsGoods() bool { return s.Means() == policy.InGoods }

// SendsMoneyBack reports whether the step is a refund in money. Only such a step may stand on a list for paying in
// bulk, and only for such a step does a person say where it was paid.
func (s StepArgs) SendsMoneyBack() bool { return s.Means() == policy.InMoney }
