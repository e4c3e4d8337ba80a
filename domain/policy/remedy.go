package policy

import (
	"cmp"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/words"
)

// Remedy is what a customer gets for their goods. Empty means Refund.
// A new one needs an entry in remedyTable, and its words in messages/actions.yaml.
type Remedy string

// The remedies.
const (
	Refund        Remedy = "refund"
	StoreCredit   Remedy = "store_credit"
	PartialRefund Remedy = "partial_refund"
	Exchange      Remedy = "exchange"
	Replacement   Remedy = "replacement"
)

// Mixed stands for several remedies at once. Nobody can ask for it by name.
const Mixed Remedy = "mixed"

// Means is what a remedy is paid in. Steps, tasks, notices and the books follow it, and not the remedy's name.
type Means string

// The means.
const (
	InMoney  Means = "money"
	InCredit Means = "store_credit"
	InGoods  Means = "goods"
)

// AllMeans lists them in the order in which they are worked out and shown.
var AllMeans = []Means{InMoney, InCredit, InGoods}

// remedyEntry holds the properties of one remedy. The methods of Remedy explain them.
type remedyEntry struct {
	remedy       Remedy
	means        Means
	usesUnits    bool
	reducesPrice bool
	swaps        bool
	hint         string
}

var remedyTable = []remedyEntry{
	{remedy: Refund, means: InMoney, usesUnits: true, hint: "their money back"},
	{remedy: StoreCredit, means: InCredit, usesUnits: true, hint: "credit, a voucher or a gift card for this shop"},
	{remedy: PartialRefund, means: InMoney, reducesPrice: true, hint: "part of the price, and they keep the goods"},
	{remedy: Exchange, means: InGoods, swaps: true, hint: "another size or colour of the same product"},
	{remedy: Replacement, means: InGoods, hint: "the same product again"},
}

// Remedies lists every remedy, in the order in which forms offer them.
var Remedies = lo.Map(remedyTable, func(e remedyEntry, _ int) Remedy { return e.remedy })

// Named is the remedy with its default spelt out.
func (r Remedy) Named() Remedy { return cmp.Or(r, Refund) }

func (r Remedy) entry() remedyEntry {
	entry, _ := lo.Find(remedyTable, func(e remedyEntry) bool { return e.remedy == r.Named() })
	return entry
}

// Means is what the remedy is paid in. It is empty for Mixed.
func (r Remedy) Means() Means { return r.entry().means }

// UsesUnits reports whether the customer gets back all that the units were paid, so that they count as refunded.
// Only such a remedy bears fees, and brings shipping back.
func (r Remedy) UsesUnits() bool { return r.entry().usesUnits }

// ReducesPrice reports whether the customer keeps the goods. The request then needs a percentage or an amount.
func (r Remedy) ReducesPrice() bool { return r.entry().reducesPrice }

// Swaps reports whether the customer gets another variant. The request must then say which.
func (r Remedy) Swaps() bool { return r.entry().swaps }

// Hint explains the remedy in a model's prompt.
func (r Remedy) Hint() string { return r.entry().hint }

// Label is what people call the remedy.
func (r Remedy) Label() words.Text { return words.Code("action." + r.Named() + ".title").Text() }

// Label is what people call the means.
func (m Means) Label() words.Text { return words.Code("means." + m).Text() }
