package quote

import (
	"fmt"
	"slices"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/words"
	"github.com/samber/lo"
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
	// terms holds the terms of each of Lines.
	terms []policy.Then
}

// For works out what the policy gives for a claim on an order. The first rule that ends it wins.
func For(p *policy.Policy, order order.Order, claim Claim) Quote {
	q := &quoting{
		Quote:   Quote{Currency: order.Currency},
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
	if claim.Reason == policy.DuplicateCharge && !claim.Exception.NoLines {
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

func (q *quoting) end(outcome policy.Outcome, cause Cause, format string, args ...any) {
	q.Quote = Quote{Outcome: outcome, Cause: cause, Detail: words.Plain(fmt.Sprintf(format, args...)), Currency: q.Currency}
}

func (q *quoting) money(a money.Amount) string { return q.Currency.Format(a) }

// Rule 1.
func (q *quoting) checkPayments() {
	has := func(status order.PaymentStatus) bool {
		return slices.ContainsFunc(q.order.Payments, func(p order.Payment) bool { return p.Status == status })
	}
	switch {
	case has(order.Disputed):
		q.end(policy.Escalate, PaymentDisputed, "A payment is disputed, so the bank may already have taken the money back.")
	case !has(order.Captured) && has(order.Authorized) && q.order.AnyDelivered():
		q.end(policy.Escalate, NothingCaptured, "The goods have left, but their payment is still pending, "+
			"as with cash on delivery. If the money was collected, record the payment.")
	case !has(order.Captured):
		q.end(policy.Escalate, NothingCaptured, "No payment was captured, so there is nothing to refund.")
	case len(q.order.Doubts) > 0:
		q.end(policy.Escalate, RefundInDoubt, "A reported refund of %s may be one that we know of, or another. "+
			"Both count until a person says which.", q.money(q.order.Doubts[0].Amount))
	case q.balance.Refundable() <= 0:
		q.end(policy.Deny, AlreadyRefunded, "All of the %s that was captured is refunded already.",
			q.money(q.balance.Captured))
	}
}

// Rule 2.
func (q *quoting) checkRefunds() {
	if q.balance.Owed > 0 {
		q.end(policy.Escalate, RefundOwed, "An earlier refund of %s failed and is still owed.", q.money(q.balance.Owed))
		return
	}
	for _, r := range q.order.Refunds {
		if order.IsAdvance(r) && r.Against == q.claim.Ticket {
			q.Advance += r.Amount
		}
	}
	if unexplained := q.order.ToExplain(q.claim.Ticket); len(unexplained) > 0 {
		q.end(policy.Escalate, UnexplainedRefund, "An earlier refund of %s does not say what it was for. "+
			"It may be for these very goods.", q.money(unexplained[0].Amount))
	}
}

func (q *quoting) excess() money.Amount {
	return q.balance.Captured - q.balance.Overcharge - q.order.Total()
}

// Rule 4, for every reason but a duplicate charge.
func (q *quoting) checkTotal() {
	if q.excess() != 0 && !q.removedUnpaid() && !q.claim.Exception.Override {
		q.end(policy.Escalate, PaymentsDiffer, "%s was captured, but the order comes to %s.",
			q.money(q.balance.Captured-q.balance.Overcharge), q.money(q.order.Total()))
	}
}

// Rule 4, for a duplicate charge.
func (q *quoting) refundExcess() {
	clause, found := lo.Find(q.policy.Clauses, policy.NamesDuplicateCharge)
	switch {
	case q.excess() <= 0:
		q.end(policy.Escalate, NoOvercharge, "Nothing above the order's %s was captured.", q.money(q.order.Total()))
		return
	case !q.order.ChargedTwice() && !q.claim.Exception.Override:
		q.end(policy.Escalate, UnexplainedExcess,
			"%s was captured above the order's %s, but no second payment accounts for it. "+
				"It may be a duty, a tip or a fee that the order does not list.",
			q.money(q.excess()), q.money(q.order.Total()))
		return
	case !found && !q.claim.Exception.Override:
		q.end(policy.Escalate, NoClause, "No clause of the policy covers a duplicate charge.")
		return
	case clause.Then.Outcome == policy.Grant || q.claim.Exception.Override:
		q.Overcharge = q.excess()
		q.applyCap()
		q.settle()
	case clause.Then.Outcome == policy.Deny:
		q.end(policy.Deny, PolicyDenies, "%s", q.text(clause))
	default:
		q.end(policy.Escalate, ClauseEscalates, "%s", q.text(clause))
	}
	if found {
		q.Clauses = []policy.ClauseID{clause.ID}
	}
}

// Rule 8. An advance has left the balance already, and comes off later.
func (q *quoting) applyCap() {
	sum := q.Shipping + order.SumOf(q.ChargesOf) + q.Overcharge
	for _, line := range q.Lines {
		sum += line.Worth
	}
	q.Amount = min(sum, q.balance.Refundable()+q.Advance)
	q.Cap = sum - q.Amount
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
	for i, then := range q.terms {
		line := &q.Lines[i]
		line.Restocking = line.Worth.Part(int(then.RestockingPercent), int(money.Whole))
		if len(then.ReturnFee) == 0 {
			continue
		}
		decimal, priced := then.ReturnFee[q.Currency]
		amount, err := q.Currency.Parse(decimal)
		if !priced || err != nil {
			q.end(policy.Escalate, FeeCurrency, "Clause %s has a return fee, but none in %s.", line.Clause, q.Currency)
			return
		}
		fee, room = max(fee, amount), room+line.Worth-line.Restocking
	}
	q.ReturnFee = min(max(0, fee-q.feePaid()), room)
	q.Amount -= q.Restocking() + q.ReturnFee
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
	q.Amount += q.Goodwill - q.Advance
	q.Left = q.balance.Refundable() - q.Amount
	payments := order.GiftCardsFirst(q.order.Payments)
	if q.Overcharge > 0 {
		payments = order.LastFirst(q.order.Payments)
	}
	hasWorth := func(l Line) bool { return l.Worth > 0 }
	switch {
	case q.Amount <= 0 && q.Advance > 0:
		q.end(policy.Escalate, NothingToPay, "The earlier refund of %s covers this whole request.", q.money(q.Advance))
	case q.Amount <= 0 && len(q.Lines) > 0 && !slices.ContainsFunc(q.Lines, hasWorth):
		q.end(policy.Escalate, NothingToPay, "%s cost nothing. It may be a gift, or part of a bundle that carries the price.",
			q.order.List(q.Units()))
	case q.Amount <= 0:
		q.end(policy.Escalate, NothingToPay, "After fees there is nothing left to refund.")
	case q.Left < 0:
		q.end(policy.Escalate, AboveRefundable, "That comes to %s, but only %s is still refundable.",
			q.money(q.Amount), q.money(q.balance.Refundable()))
	default:
		q.Outcome, q.Tenders = policy.Grant, q.balance.Tenders(q.Amount, payments)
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
		q.end(policy.Escalate, NothingToPay, "%s is less than the payment's provider can send.", q.money(q.Rounding))
	}
}
