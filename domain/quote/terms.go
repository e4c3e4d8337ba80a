package quote

import (
	"iter"
	"slices"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/words"
)

// Term is one kind of money on a receipt, such as the shipping or a return fee.
//
// A new term needs a field in [Quote], a rule that sets the field, and an entry in [Terms].
// A new charge of the order needs none of these: see [order.Charges].
type Term struct {
	Code TermCode
	Sign Sign
	Role Role
	// Column is where the month's export counts it. A term with the role WentBack has none.
	Column string
	// Notice says how a customer's notice speaks of it.
	Notice Mention
	// Charge is set if the term refunds a charge of the order.
	Charge order.Charge

	// size reads its value, without the sign.
	size func(Quote) money.Amount
	// tax reads the part of size that is tax. It is nil for most terms.
	tax func(Quote) money.Amount
}

// TermCode names a term. It is also the key of its words: in messages/terms.yaml and, for an item, in notices.yaml.
type TermCode string

// Sign says whether a term raises or lowers the refund.
type Sign int

// The signs.
const (
	Added    Sign = 1
	TakenOff Sign = -1
)

// Role is a term's place in the arithmetic.
type Role int

const (
	// WasPaid is part of what the customer paid. The cap limits the sum of these terms.
	WasPaid Role = iota + 1
	// WentBack is money that was refunded earlier. The export takes it off the WasPaid terms, in proportion.
	WentBack
	// Adjusts is something that the shop adds or keeps, after the cap.
	Adjusts
)

// Mention is how a notice speaks of a term.
type Mention int

const (
	// Unmentioned terms are only part of the notice's amount.
	Unmentioned Mention = iota
	// AsItem terms are listed by name, after the goods.
	AsItem
	// AsFee terms are added up, in one sentence about fees.
	AsFee
)

// Goods is the term for the price of a quote's lines. A page may show the lines in its place.
const Goods TermCode = "goods"

// Terms lists every term, in the order of a receipt.
var Terms = slices.Concat(purchaseTerms, chargeTerms(), otherTerms)

var purchaseTerms = []Term{
	{
		Code: Goods, Sign: Added, Role: WasPaid, Column: "net",
		size: sumOfLines(func(l Line) money.Amount { return l.Worth + l.Discount - l.Tax }),
		// The export's tax for a line is never more than the line is worth. Of that, l.Tax is a term of its own.
		tax: sumOfLines(func(l Line) money.Amount { return min(l.Worth, l.Tax+l.TaxWithin) - l.Tax }),
	},
	{
		Code: "discount", Sign: TakenOff, Role: WasPaid, Column: "net",
		size: sumOfLines(func(l Line) money.Amount { return l.Discount }),
	},
	{
		Code: "tax", Sign: Added, Role: WasPaid, Column: "tax",
		size: sumOfLines(func(l Line) money.Amount { return l.Tax }),
	},
	{
		Code: "shipping", Sign: Added, Role: WasPaid, Column: "shipping", Notice: AsItem,
		size: func(q Quote) money.Amount { return q.Shipping },
		tax:  func(q Quote) money.Amount { return q.ShippingTax },
	},
}

func chargeTerms() []Term {
	return lo.Map(order.Charges, func(charge order.Charge, _ int) Term {
		return Term{
			Code: TermCode(charge), Sign: Added, Role: WasPaid, Column: string(charge), Notice: AsItem, Charge: charge,
			size: func(q Quote) money.Amount { return q.Charge(charge) },
		}
	})
}

var otherTerms = []Term{
	{
		Code: "overcharge", Sign: Added, Role: WasPaid, Column: "overcharge", Notice: AsItem,
		size: func(q Quote) money.Amount { return q.Overcharge },
	},
	{
		Code: "cap", Sign: TakenOff, Role: WentBack,
		size: func(q Quote) money.Amount { return q.Cap },
	},
	{
		Code: "restocking", Sign: TakenOff, Role: Adjusts, Column: "fees", Notice: AsFee,
		size: Quote.Restocking,
	},
	{
		Code: "return_fee", Sign: TakenOff, Role: Adjusts, Column: "fees", Notice: AsFee,
		size: func(q Quote) money.Amount { return q.ReturnFee },
	},
	{
		Code: "advance", Sign: TakenOff, Role: WentBack,
		size: func(q Quote) money.Amount { return q.Advance },
	},
	{
		Code: "goodwill", Sign: Added, Role: Adjusts, Column: "goodwill", Notice: AsItem,
		size: func(q Quote) money.Amount { return q.Goodwill },
	},
	{
		Code: "rounding", Sign: TakenOff, Role: Adjusts, Column: "rounding",
		size: func(q Quote) money.Amount { return q.Rounding },
	},
}

func sumOfLines(read func(Line) money.Amount) func(Quote) money.Amount {
	return func(q Quote) money.Amount { return lo.SumBy(q.Lines, read) }
}

// Label is what a receipt calls the term.
func (t Term) Label() words.Text { return words.Code("term." + t.Code).Text() }

// TaxIn is the part of the term's amount in q that the export counts as tax.
func (t Term) TaxIn(q Quote) money.Amount {
	if t.tax == nil {
		return 0
	}
	return money.Amount(t.Sign) * t.tax(q)
}

// Receipt yields each of [Terms] with its amount, which may be zero. An amount that is taken off is negative,
// so the amounts add up to q.Amount.
func (q Quote) Receipt() iter.Seq2[Term, money.Amount] {
	return func(yield func(Term, money.Amount) bool) {
		for _, term := range Terms {
			if !yield(term, money.Amount(term.Sign)*term.size(q)) {
				return
			}
		}
	}
}

// SumWhere adds up the amounts of the terms that keep accepts.
func (q Quote) SumWhere(keep func(Term) bool) (sum money.Amount) {
	for term, amount := range q.Receipt() {
		if keep(term) {
			sum += amount
		}
	}
	return sum
}
