package quote

import (
	"slices"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/words"
)

// sums are those of the money, or of the credit.
func (q *quoting) sums(means policy.Means) *Sums {
	if means == policy.InCredit {
		return &q.Credit
	}
	return &q.Sums
}

// extrasIn is how shipping, charges and goodwill go back: as credit only if no item goes back as money.
func (q *quoting) extrasIn() policy.Means {
	asksForCredit := q.In(policy.InCredit).Any() || len(q.Lines) == 0 && q.claim.Remedy.Means() == policy.InCredit
	if asksForCredit && !q.In(policy.InMoney).Any() {
		return policy.InCredit
	}
	return policy.InMoney
}

// Rule 9. A parcel's one return fee comes off the money or, if no line of that bears a fee, off the credit.
func (q *quoting) takeFees() {
	if q.claim.Exception.WaiveFees {
		return
	}
	var fee money.Amount
	room := map[policy.Means]money.Amount{}
	for i, g := range q.grants {
		line := &q.Lines[i]
		line.Restocking = g.RestockingPercent.Of(line.Worth - line.Deducted)
		if len(g.ReturnFee) == 0 {
			continue
		}
		decimal, priced := g.ReturnFee[q.Currency]
		amount, err := q.Currency.Parse(decimal)
		if !priced || err != nil {
			q.escalate(FeeCurrency, words.Of("quote.fee_currency", words.Args{
				"clause":   words.Plain(line.Clause),
				"currency": words.Plain(q.Currency),
			}))
			return
		}
		fee = max(fee, amount)
		room[g.Remedy.Means()] += line.Worth - line.Deducted - line.Restocking
	}
	for _, means := range policy.AllMeans {
		if most, bears := room[means]; bears {
			q.sums(means).ReturnFee = min(max(0, fee-q.feePaid()), most)
			return
		}
	}
}

// feePaid is what earlier refunds took for the parcels that brought these units back.
func (q *quoting) feePaid() money.Amount {
	if len(q.Parcels) == 0 || q.Waits(policy.ForReturn) {
		return 0
	}
	paid := money.MaxAmount
	for _, parcel := range q.Parcels {
		paid = min(paid, q.balance.ParcelFees[parcel])
	}
	return paid
}

// Rules 8 and 10: the money first, and then the credit out of what remains.
func (q *quoting) settle() {
	extras := q.sums(q.extrasIn())
	extras.Goodwill = q.claim.Exception.Goodwill
	extras.Advance = q.advance
	q.Left = q.balance.Refundable()
	for _, means := range []policy.Means{policy.InMoney, policy.InCredit} {
		p := q.In(means)
		onlyPayout := q.sums(means) == extras && !q.In(policy.InGoods).Any()
		if p.Any() || onlyPayout || p.SumWhere(func(Term) bool { return true }) != 0 {
			q.payOut(p)
		}
		if q.Outcome != "" {
			return
		}
	}
	q.addBonus()
	if q.claim.Gift {
		q.flag(Gift)
	}
	if q.order.Converted {
		q.flag(Converted)
	}
	if q.claim.Gift && q.Amount > 0 {
		q.escalate(GiftInMoney, words.Of("quote.gift_in_money", words.Args{"amount": q.money(q.Amount)}))
		return
	}
	q.Outcome = policy.Grant
}

// payOut caps a payout, adds it up, and takes it out of the payments' balances.
// An advance is not counted against the cap, since it is taken off the amount as a term of its own.
func (q *quoting) payOut(p Payout) {
	paid := p.SumWhere(func(t Term) bool { return t.Role == WasPaid })
	p.Cap = max(0, paid-q.Left-p.Advance)
	if p.Cap > 0 {
		q.flag(Capped)
	}
	p.Amount = p.SumWhere(func(Term) bool { return true })
	q.checkAmount(p)
	if q.Outcome != "" {
		return
	}
	payments := order.GiftCardsFirst(q.order.Payments)
	if p.Overcharge > 0 {
		payments = order.LastFirst(q.order.Payments)
	}
	p.Tenders = q.balance.After(q.Tenders).Spread(p.Amount, payments)
	if p.Means == policy.InMoney {
		p.Sums = q.rounded(p.Sums)
	}
	*q.sums(p.Means) = p.Sums
	q.Left -= p.Amount
	if p.Amount == 0 {
		q.escalate(NothingToPay, words.Of("quote.too_small_to_send", words.Args{"amount": q.money(p.Rounding)}))
	}
}

func (q *quoting) checkAmount(p Payout) {
	hasWorth := func(l Line) bool { return l.Worth > 0 }
	hadReduction := func(l Line) bool { return l.Deducted > 0 || !l.UsesUnits() }
	switch {
	case p.Amount <= 0 && p.Advance > 0:
		q.escalate(NothingToPay, words.Of("quote.advance_covers_all", words.Args{"amount": q.money(p.Advance)}))
	case p.Amount <= 0 && len(p.Lines) > 0 && !slices.ContainsFunc(p.Lines, hasWorth):
		q.escalate(NothingToPay, words.Of("quote.cost_nothing", words.Args{
			"goods": words.Plain(q.order.List(p.Units())),
		}))
	case p.Amount <= 0 && slices.ContainsFunc(p.Lines, hadReduction):
		q.escalate(NothingToPay, words.Of("quote.reductions_take_all", nil))
	case p.Amount <= 0:
		q.escalate(NothingToPay, words.Of("quote.fees_take_all", nil))
	case p.Amount > q.Left:
		q.escalate(AboveRefundable, words.Of("quote.above_refundable", words.Args{
			"amount":     q.money(p.Amount),
			"refundable": q.money(q.Left),
		}))
	}
}

// rounded takes off what a provider cannot send, so that what is approved is what is sent.
func (q *quoting) rounded(s Sums) Sums {
	for i, tender := range s.Tenders {
		if p, _ := q.order.Payment(tender.Payment); p.Multiple > 1 {
			s.Rounding += tender.Amount % p.Multiple
			s.Tenders[i].Amount -= tender.Amount % p.Multiple
		}
	}
	s.Tenders = slices.DeleteFunc(s.Tenders, func(t order.Tender) bool { return t.Amount == 0 })
	s.Amount -= s.Rounding
	return s
}

// addBonus gives the lowest bonus of the credit's lines. What came from a gift card or from credit earns none,
// so that spending credit and returning the goods gains nothing. Nor does goodwill, or a gift, whose
// recipient has no cash to give up for it.
func (q *quoting) addBonus() {
	var percents []money.Percent
	for _, g := range q.grants {
		if g.Remedy.Means() == policy.InCredit && q.order.AddOns()[g.Line] == 0 {
			percents = append(percents, g.BonusPercent)
		}
	}
	if len(percents) == 0 || q.claim.Gift {
		return
	}
	earning := q.Credit.Amount - q.Credit.Goodwill
	for _, tender := range q.Credit.Tenders {
		if order.IsGiftCard(tender.Method) {
			earning -= tender.Amount
		}
	}
	q.Credit.Bonus = slices.Min(percents).Of(max(0, earning))
	q.Credit.Amount += q.Credit.Bonus
	hadBonus := func(r order.Refund) bool { return r.Bonus > 0 && r.Status != order.Failed }
	if q.Credit.Bonus > 0 && (q.order.Recent.Bonus || slices.ContainsFunc(q.order.Refunds, hadBonus)) {
		q.flag(SecondBonus)
	}
}
