package order

import (
	"maps"
	"slices"

	"github.com/refundry/refundry/domain/money"
)

// Net is a line's price after its own discount.
func Net(l Line) money.Amount { return money.Amount(l.Quantity)*l.UnitPrice - l.Discount }

// Nets lists the net of each line.
func (o Order) Nets() []money.Amount {
	nets := make([]money.Amount, len(o.Lines))
	for i, line := range o.Lines {
		nets[i] = Net(line)
	}
	return nets
}

// PaidByLine lists what the customer paid for each line: its net, less its share of the discount, plus its tax.
func (o Order) PaidByLine() []money.Amount {
	paid := o.Nets()
	for i, share := range money.Split(o.Discount, paid) {
		paid[i] += o.AddedTax(o.Lines[i].Tax) - share
	}
	return paid
}

// WorthOf is what some units of a line were paid, once others before them are used up.
// However a line is divided, its parts add up to what it was paid.
func WorthOf(line Line, paid money.Amount, before, units int) money.Amount {
	upTo := func(n int) money.Amount { return paid.Part(min(n, line.Quantity), line.Quantity) }
	return upTo(before+units) - upTo(before)
}

// AddedTax is the part of a tax that comes on top of the price.
func (o Order) AddedTax(tax money.Amount) money.Amount {
	if o.TaxesIncluded {
		return 0
	}
	return tax
}

// ShippingPaid is what the customer paid for delivery, tax included.
func (o Order) ShippingPaid() money.Amount { return o.Shipping.Price + o.AddedTax(o.Shipping.Tax) }

// Total is what the lines, shipping and charges come to.
func (o Order) Total() money.Amount {
	total := o.ShippingPaid() + SumOf(o.ChargesOf) - o.Discount
	for _, line := range o.Lines {
		total += Net(line) + o.AddedTax(line.Tax)
	}
	return total
}

// Balance is where an order's money and units stand after its refunds.
type Balance struct {
	Captured   money.Amount
	Refunded   money.Amount // pending refunds included
	Owed       money.Amount // our refunds that failed and are not settled
	Overcharge money.Amount // overcharges refunded
	Shipping   money.Amount // shipping refunded
	Units      Units        // units refunded
	// ChargesOf is what was refunded of each charge.
	ChargesOf[money.Amount]
	// Unexplained are the refunds that do not say what they were for.
	Unexplained []Refund

	// Kept are the units that were refunded without coming back.
	Kept Units
	// ParcelFees is the return fee that was taken for each returned parcel.
	ParcelFees map[ReturnID]money.Amount
	// NoShipping is set if an earlier refund was under a clause that never refunds shipping.
	NoShipping bool

	// byPayment is what is still refundable of each payment.
	byPayment map[PaymentID]money.Amount
}

// Refundable is what may still be sent back.
func (b Balance) Refundable() money.Amount { return b.Captured - b.Refunded }

// Balance adds up the order's payments and refunds.
func (o Order) Balance() Balance {
	b := Balance{
		Units:      Units{},
		Kept:       Units{},
		ParcelFees: map[ReturnID]money.Amount{},
		byPayment:  map[PaymentID]money.Amount{},
	}
	for _, p := range o.Payments {
		if p.Status == Captured {
			b.Captured += p.Amount
			b.byPayment[p.ID] = p.Amount
		}
	}
	statedIn := o.statedIn()
	counted := make([]bool, len(o.Refunds))
	for i, r := range o.Refunds {
		if r.Status == Failed {
			if r.Own != nil && r.Own.Owed {
				b.Owed += r.Amount
			}
			continue
		}
		b.Refunded += r.Amount
		b.byPayment[r.Payment] -= r.Amount
		explaining := o.Refunds[statedIn[i]]
		if explaining.Overcharge {
			b.Overcharge += r.Amount
		}
		if !explaining.Stated() && r.Amount > 0 {
			b.Unexplained = append(b.Unexplained, r)
		}
		if !counted[statedIn[i]] {
			counted[statedIn[i]] = true
			b.count(explaining)
		}
	}
	return b
}

// statedIn gives, for each of Refunds, the row that says what it was for. The rows of one action and one kind are
// one refund: any of them may say so, and that counts once.
func (o Order) statedIn() []int {
	type key struct {
		action string
		kind   RefundKind
	}
	first := map[key]int{}
	for i, r := range slices.Backward(o.Refunds) {
		if r.Action != "" && r.Stated() {
			first[key{r.Action, r.Kind}] = i
		}
	}
	rows := make([]int, len(o.Refunds))
	for i, r := range o.Refunds {
		row, found := first[key{r.Action, r.Kind}]
		if !found && r.Kind == "" {
			row, found = first[key{r.Action, Partial}]
		}
		if !found {
			row = i
		}
		rows[i] = row
	}
	return rows
}

func (b *Balance) count(r Refund) {
	b.Units.Add(r.usedUp())
	b.Shipping += r.Shipping
	for _, charge := range Charges {
		b.SetCharge(charge, b.Charge(charge)+r.Charge(charge))
	}
	if r.Own == nil {
		return
	}
	b.Kept.Add(r.Own.Kept)
	b.NoShipping = b.NoShipping || r.Own.NoShipping
	for _, parcel := range r.Own.Parcels {
		b.ParcelFees[parcel] += r.Own.ReturnFee
	}
}

// Tender is the part of a refund that goes back to one payment.
type Tender struct {
	Payment PaymentID    `json:"payment"`
	Method  string       `json:"method,omitempty"`
	Amount  money.Amount `json:"amount"`
}

// After is the balance once some tenders have used up their payments. Only Spread takes account of them.
func (b Balance) After(tenders []Tender) Balance {
	if len(tenders) == 0 {
		return b
	}
	b.byPayment = maps.Clone(b.byPayment)
	for _, tender := range tenders {
		b.byPayment[tender.Payment] -= tender.Amount
	}
	return b
}

// Spread divides an amount among payments in the given order, each up to what is still refundable of it.
func (b Balance) Spread(amount money.Amount, payments []Payment) []Tender {
	var tenders []Tender
	for _, p := range payments {
		if part := min(amount, b.byPayment[p.ID]); part > 0 {
			tenders = append(tenders, Tender{p.ID, p.Method, part})
			amount -= part
		}
	}
	return tenders
}

// GiftCardsFirst copies the payments in the order in which a refund normally goes back to them.
func GiftCardsFirst(payments []Payment) []Payment {
	return matchingFirst(payments, func(p Payment) bool { return IsGiftCard(p.Method) })
}

// LastFirst copies the payments in reverse, so that an overcharge goes back to the payment that caused it.
func LastFirst(payments []Payment) []Payment {
	payments = slices.Clone(payments)
	slices.Reverse(payments)
	return payments
}

// Unrefunded counts the units that no refund has paid for.
func (o Order) Unrefunded() Units {
	units := o.Everything()
	units.Take(o.Balance().Units)
	return units
}

// IsAdvance reports whether a person counted this refund, made elsewhere, against a request that is not paid yet.
func (r RefundOf[M]) IsAdvance() bool { return r.Against != "" && !r.Goodwill && r.Status != Failed }

// ToExplain lists the refunds that may be for the same goods as a ticket: those that do not say what they were for,
// and other tickets' advances.
func (o Order) ToExplain(ticket string) []Refund {
	otherAdvances := filter(o.Refunds, func(r Refund) bool { return r.IsAdvance() && r.Against != ticket })
	return append(o.Balance().Unexplained, otherAdvances...)
}

// ChargedTwice reports whether whole payments make up what was captured above the total: one of them, or the last few.
// Any other excess may be a duty, a tip or a fee that the order's source left out.
func (o Order) ChargedTwice() bool {
	excess := o.Balance().Captured - o.Total()
	var last money.Amount
	for _, p := range slices.Backward(o.Payments) {
		if p.Status != Captured {
			continue
		}
		last += p.Amount
		if p.Amount == excess || last == excess {
			return true
		}
	}
	return false
}
