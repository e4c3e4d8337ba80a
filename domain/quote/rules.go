package quote

import (
	"slices"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/words"
)

// quoting is one pass through the rules in docs/formats.md, whose numbers the comments use.
type quoting struct {
	Quote
	order   *order.Order
	policy  *policy.Policy
	claim   Claim
	balance order.Balance
	// paid holds what was paid for each of the order's lines.
	paid []money.Amount
	// thens holds, for each of Lines, what its clause says is to happen.
	thens []policy.Then
}

// For works out what the policy gives for a claim on an order. The first rule that ends it wins.
func For(p *policy.Policy, order order.Order, claim Claim) Quote {
	if claim.Reason.MoneyOnly() {
		claim.Remedy = "" // money that was taken by mistake always goes back as money
	}
	q := &quoting{
		Quote:   Quote{Remedy: claim.Remedy, Currency: order.Currency},
		order:   &order,
		policy:  p,
		claim:   claim,
		balance: order.Balance(),
	}
	q.paid = order.PaidByLine()
	rules := []func(){
		q.checkPayments, q.checkRefunds, q.checkTotal, q.checkTicketDate, q.chooseLines,
		q.addShipping, q.addCharges, q.checkShares, q.applyCap, q.awaitGoods, q.takeFees, q.settle,
	}
	if claim.Reason.MoneyOnly() && !claim.Exception.NoLines {
		rules = []func(){q.checkPayments, q.checkRefunds, q.refundExcess}
	}
	for _, rule := range rules {
		rule()
		if q.Outcome != "" {
			break
		}
	}
	return q.Quote
}

// end replaces the quote with one that refunds nothing.
func (q *quoting) end(outcome policy.Outcome, cause Cause, detail words.Text) {
	q.Quote = Quote{Outcome: outcome, Cause: cause, Detail: detail, Currency: q.Currency}
}

func (q *quoting) deny(cause Cause, detail words.Text)     { q.end(policy.Deny, cause, detail) }
func (q *quoting) escalate(cause Cause, detail words.Text) { q.end(policy.Escalate, cause, detail) }

func (q *quoting) money(a money.Amount) words.Text { return words.Money(q.Currency, a) }

// Rule 1.
func (q *quoting) checkPayments() {
	has := func(status order.PaymentStatus) bool {
		return slices.ContainsFunc(q.order.Payments, func(p order.Payment) bool { return p.Status == status })
	}
	switch {
	case has(order.Disputed):
		q.escalate(PaymentDisputed, words.Of("quote.payment_disputed", nil))
	case !has(order.Captured) && has(order.Authorized) && q.order.AnyDelivered():
		q.escalate(NothingCaptured, words.Of("quote.payment_pending", nil))
	case !has(order.Captured):
		q.escalate(NothingCaptured, words.Of("quote.nothing_captured", nil))
	case len(q.order.Doubts) > 0:
		q.escalate(RefundInDoubt, words.Of("quote.refund_in_doubt", words.Args{
			"amount": q.money(q.order.Doubts[0].Amount),
		}))
	case q.balance.Refundable() <= 0:
		q.deny(AlreadyRefunded, words.Of("quote.all_refunded", words.Args{"captured": q.money(q.balance.Captured)}))
	}
}

// Rule 2.
func (q *quoting) checkRefunds() {
	if q.balance.Owed > 0 {
		q.escalate(RefundOwed, words.Of("quote.refund_owed", words.Args{"amount": q.money(q.balance.Owed)}))
		return
	}
	for _, r := range q.order.Refunds {
		if r.IsAdvance() && r.Against == q.claim.Ticket {
			q.Advance += r.Amount
		}
	}
	if unexplained := q.order.ToExplain(q.claim.Ticket); len(unexplained) > 0 {
		q.escalate(UnexplainedRefund, words.Of("quote.unexplained_refund", words.Args{
			"amount": q.money(unexplained[0].Amount),
		}))
	}
}

// excess is what was captured above the order's total and is not refunded yet. It is negative if less was captured.
func (q *quoting) excess() money.Amount {
	return q.balance.Captured - q.balance.Overcharge - q.order.Total()
}

// Rule 4, for every reason but a duplicate charge.
func (q *quoting) checkTotal() {
	if q.excess() != 0 && !q.removedUnpaid() && !q.claim.Exception.Override {
		q.escalate(PaymentsDiffer, words.Of("quote.payments_differ", words.Args{
			"captured": q.money(q.balance.Captured - q.balance.Overcharge),
			"total":    q.money(q.order.Total()),
		}))
	}
}

// Rule 4, for a duplicate charge.
func (q *quoting) refundExcess() {
	clause, found := q.policy.MatchReason(q.claim.Reason)
	switch {
	case q.excess() <= 0:
		q.escalate(NoOvercharge, words.Of("quote.no_overcharge", words.Args{"total": q.money(q.order.Total())}))
		return
	case !q.order.ChargedTwice() && !q.claim.Exception.Override:
		q.escalate(UnexplainedExcess, words.Of("quote.unexplained_excess", words.Args{
			"excess": q.money(q.excess()),
			"total":  q.money(q.order.Total()),
		}))
		return
	case !found && !q.claim.Exception.Override:
		q.escalate(NoClause, words.Of("quote.no_clause_for_duplicate", nil))
		return
	case clause.Then.Outcome == policy.Grant || q.claim.Exception.Override:
		q.Overcharge = q.excess()
		q.applyCap()
		q.settle()
	case clause.Then.Outcome == policy.Deny:
		q.deny(PolicyDenies, q.text(clause))
	default:
		q.escalate(ClauseEscalates, q.text(clause))
	}
	if found {
		q.Clauses = []policy.ClauseID{clause.ID}
	}
}

// Rule 8. An advance is not counted against the cap, since it is taken off the amount as a term of its own.
func (q *quoting) applyCap() {
	paid := q.SumWhere(func(t Term) bool { return t.Role == WasPaid })
	q.Cap = max(0, paid-q.balance.Refundable()-q.Advance)
	if q.Cap > 0 {
		q.Flags = append(q.Flags, Capped)
	}
}

// Rule 9.
func (q *quoting) takeFees() {
	if q.claim.Exception.WaiveFees {
		return
	}
	var fee, room money.Amount
	for i, then := range q.thens {
		line := &q.Lines[i]
		line.Restocking = line.Worth.Part(int(then.RestockingPercent), int(money.Whole))
		if len(then.ReturnFee) == 0 {
			continue
		}
		decimal, priced := then.ReturnFee[q.Currency]
		amount, err := q.Currency.Parse(decimal)
		if !priced || err != nil {
			q.escalate(FeeCurrency, words.Of("quote.fee_currency", words.Args{
				"clause":   words.Plain(line.Clause),
				"currency": words.Plain(q.Currency),
			}))
			return
		}
		fee = max(fee, amount)
		room += line.Worth - line.Restocking
	}
	q.ReturnFee = min(max(0, fee-q.feePaid()), room)
}

// feePaid is what earlier refunds took for the very parcels that these units came back in.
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

// Rule 10.
func (q *quoting) settle() {
	q.Goodwill = q.claim.Exception.Goodwill
	q.Amount = q.SumWhere(func(Term) bool { return true })
	q.Left = q.balance.Refundable() - q.Amount
	payments := order.GiftCardsFirst(q.order.Payments)
	if q.Overcharge > 0 {
		payments = order.LastFirst(q.order.Payments)
	}
	hasWorth := func(l Line) bool { return l.Worth > 0 }
	switch {
	case q.Amount <= 0 && q.Advance > 0:
		q.escalate(NothingToPay, words.Of("quote.advance_covers_all", words.Args{"amount": q.money(q.Advance)}))
	case q.Amount <= 0 && len(q.Lines) > 0 && !slices.ContainsFunc(q.Lines, hasWorth):
		q.escalate(NothingToPay, words.Of("quote.cost_nothing", words.Args{
			"goods": words.Plain(q.order.List(q.Units())),
		}))
	case q.Amount <= 0:
		q.escalate(NothingToPay, words.Of("quote.fees_take_all", nil))
	case q.Left < 0:
		q.escalate(AboveRefundable, words.Of("quote.above_refundable", words.Args{
			"amount":     q.money(q.Amount),
			"refundable": q.money(q.balance.Refundable()),
		}))
	default:
		q.Outcome = policy.Grant
		q.Tenders = q.balance.Spread(q.Amount, payments)
		if q.order.Converted {
			q.Flags = append(q.Flags, Converted)
		}
		q.roundTenders()
	}
}

// roundTenders takes off what a provider cannot send, so that what is approved is what is sent.
func (q *quoting) roundTenders() {
	for i, tender := range q.Tenders {
		if p, _ := q.order.Payment(tender.Payment); p.Multiple > 1 {
			q.Rounding += tender.Amount % p.Multiple
			q.Tenders[i].Amount -= tender.Amount % p.Multiple
		}
	}
	q.Tenders = slices.DeleteFunc(q.Tenders, func(t order.Tender) bool { return t.Amount == 0 })
	q.Amount -= q.Rounding
	q.Left += q.Rounding
	if q.Amount == 0 {
		q.escalate(NothingToPay, words.Of("quote.too_small_to_send", words.Args{"amount": q.money(q.Rounding)}))
	}
}
