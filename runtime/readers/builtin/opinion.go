package builtin

import (
	_ "embed"
	"slices"

	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/runtime/readers/builtin/linear"
)

//go:generate go test -run TestTheWeightsAreCurrent . -update

// Two models are trained on each language's examples.txt: one for what is asked, and one, on firm requests alone, for why.
var (
	//go:embed weights/asks.bin
	askWeights linear.Model
	//go:embed weights/reasons.bin
	reasonWeights linear.Model
)

// ask is what a message wants, and a class of the first model.
type ask int

const (
	asksMoney       ask = iota // a firm request to refund, return or cancel
	asksExchange               // goods, and not money
	asksOnCondition            // only if something happens, or undecided
	asksNoLonger               // takes a request back, or thanks for a refund
	asksStatus
	asksPolicy
	asksOther
	askCount
)

// reasons are the classes of the second model, in order.
var reasons = []policy.Reason{policy.ChangedMind, policy.Damaged, policy.WrongItem, policy.NotReceived, policy.MissingItem, policy.DuplicateCharge}

// opinion is the classifier's probability for each ask, and for each of reasons if money is asked for.
type opinion struct{ asks, reasons []float64 }

func newOpinion(terms []linear.Term) opinion {
	return opinion{askWeights.Predict(terms), reasonWeights.Predict(terms)}
}

func (o opinion) of(asks ...ask) (p float64) {
	for _, a := range asks {
		p += o.asks[a]
	}
	return p
}

func (o opinion) firm() float64 { return o.of(asksMoney) }

func (o opinion) ofReason(reason policy.Reason) float64 {
	return o.reasons[slices.Index(reasons, reason)]
}

func (o opinion) likeliestReason() policy.Reason {
	return reasons[slices.Index(o.reasons, slices.Max(o.reasons))]
}
