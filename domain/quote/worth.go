package quote

import (
	"maps"
	"slices"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/words"
)

// pricing is where each of the order's lines stands, with the quote's lines that have been priced so far.
type pricing struct {
	// used counts the units that come before the next ones, and refunded those of them that count as refunded.
	used, refunded order.Units
	reductions     map[order.LineID]order.Reduction
}

// Rule 6. Refunds take a line's first units, credit the next, and any other remedy those that are left.
func (q *quoting) priceLines() {
	p := pricing{used: maps.Clone(q.balance.Units), refunded: maps.Clone(q.balance.Units)}
	p.reductions = q.order.Reductions()
	q.flagEarlier(p.reductions)
	turns := []func(policy.Remedy) bool{
		func(r policy.Remedy) bool { return r.UsesUnits() && r.Means() == policy.InMoney },
		func(r policy.Remedy) bool { return r.UsesUnits() && r.Means() != policy.InMoney },
		func(r policy.Remedy) bool { return !r.UsesUnits() },
	}
	for _, hasTurn := range turns {
		for i, g := range q.grants {
			if q.Outcome == "" && hasTurn(g.Remedy) {
				q.priceLine(&q.Lines[i], g, p)
			}
		}
	}
}

// flagEarlier flags a line that has had any remedy before, so that no unit is made good twice unseen.
func (q *quoting) flagEarlier(reductions map[order.LineID]order.Reduction) {
	replaced := q.order.Replaced()
	for _, line := range q.Lines {
		if q.balance.Units[line.ID] > 0 || reductions[line.ID] != (order.Reduction{}) {
			q.flag(SecondClaim)
		}
		if replaced[line.ID] > 0 {
			q.flag(ReplacedBefore)
		}
	}
}

func (q *quoting) priceLine(quoted *Line, g grant, p pricing) {
	q.setWorth(quoted, g.index, p.used[g.Line])
	p.used[g.Line] += g.Quantity
	earlier := p.reductions[g.Line]
	switch {
	case g.Remedy.UsesUnits():
		p.refunded[g.Line] += g.Quantity
		quoted.Deducted = min(earlier.Amount, quoted.Worth)
	case g.Remedy.ReducesPrice():
		q.reducePrice(quoted, g, earlier)
	default:
		q.chooseGoods(quoted, g, earlier)
	}
	if quoted.Given > 0 {
		line := q.order.Lines[g.index]
		left := order.WorthOf(line, q.paid[g.index], p.refunded[g.Line], line.Quantity)
		quoted.Given = max(0, min(quoted.Given, left-earlier.Amount))
		quoted.Position = order.Position{Last: p.used[g.Line], Elsewhere: q.order.RefundedElsewhere()[g.Line]}
	}
	if p.reductions != nil {
		earlier.Amount += quoted.Given - quoted.Deducted
		p.reductions[g.Line] = earlier
	}
}

// setWorth works out what some units of the order's line i were paid, after others before them.
func (q *quoting) setWorth(quoted *Line, i, before int) {
	line := q.order.Lines[i]
	slice := func(a money.Amount) money.Amount { return order.WorthOf(line, a, before, quoted.Units) }
	quoted.Price = money.Amount(quoted.Units) * line.UnitPrice
	quoted.Worth = slice(q.paid[i])
	quoted.Tax = slice(q.order.AddedTax(line.Tax))
	quoted.Discount = quoted.Price + quoted.Tax - quoted.Worth
	if quoted.Discount < 0 {
		// A receipt shows no negative discount, so the difference goes to the tax.
		quoted.Tax -= quoted.Discount
		quoted.Discount = 0
	}
	quoted.TaxWithin = min(quoted.Worth, slice(line.Tax-q.order.AddedTax(line.Tax)))
}

// reducePrice works out a partial refund.
func (q *quoting) reducePrice(quoted *Line, g grant, earlier order.Reduction) {
	goods := words.Plain(quoted.Name)
	worth := quoted.Worth - min(quoted.Worth, earlier.Difference)
	given, percent, err := figureOf(g.Wish, q.Currency, worth)
	inReturn := slices.ContainsFunc(q.order.Returns, func(r order.Return) bool {
		return r.Lines[g.Line] > 0 && r.Status != order.ReturnRejected
	})
	switch {
	case err != nil:
		q.escalate(NoFigure, words.Of("quote.bad_figure", words.Args{
			"goods":   goods,
			"problem": words.Plain(err.Error()),
		}))
	case percent == 0:
		q.escalate(NoFigure, words.Of("quote.no_figure", words.Args{"goods": goods}))
	case percent > money.Whole:
		q.escalate(AboveRefundable, words.Of("quote.above_worth", words.Args{"goods": goods, "worth": q.money(worth)}))
	case inReturn && !q.claim.Exception.Override:
		q.escalate(ReturnOnRecord, words.Of("quote.return_on_record", words.Args{"goods": goods}))
	case percent+earlier.Percent > g.MaxPercent && !q.claim.Exception.Override:
		q.escalate(AboveMaxPercent, words.Of("quote.above_max_percent", words.Args{
			"goods":   goods,
			"percent": words.Plain((percent + earlier.Percent).String()),
			"most":    words.Plain(g.MaxPercent.String()),
		}))
	case q.claim.ByPerson:
		q.flag(TypedFigure)
	default:
		q.flag(CustomersFigure)
	}
	quoted.Given, quoted.Percent = given, percent
}

// figureOf gives a reduction of some worth both as an amount and as a percentage.
// A percentage that follows from an amount is rounded up, so that rounding never brings it within a limit.
func figureOf(w Wish, currency money.Currency, worth money.Amount) (money.Amount, money.Percent, error) {
	if w.Amount == "" {
		return w.Percent.Of(worth), w.Percent, nil
	}
	amount, err := currency.Parse(w.Amount)
	switch {
	case err != nil || amount == 0:
		return 0, 0, err
	case amount > worth:
		return amount, money.Whole + 1, nil
	}
	percent, exact := amount.PercentOf(worth)
	if !exact {
		percent++
	}
	return amount, percent, nil
}
