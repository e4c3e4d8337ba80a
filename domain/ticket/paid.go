package ticket

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
)

// This file says how an action's payments stand on its order: as refunds, and as a parcel of new goods.

// paid lists the action's refunds, in money and in credit, from the moment that any of its payments is committed.
func (a *Action) paid() []order.Paid {
	if a.PaymentStatus() == "" {
		return nil
	}
	var paid []order.Paid
	for i, step := range a.Progress {
		if step.State != Skipped {
			paid = append(paid, a.refunds(i)...)
		}
	}
	return paid
}

// refunds lists what one step takes out of the order's payments. Money goes back to one, and credit may use up several.
func (a *Action) refunds(i int) []order.Paid {
	args := a.Steps[i]
	row := func(id string, tender order.Tender) order.Paid {
		refund := a.Quote.Row(args.Means(), tender, string(a.Ticket), string(a.ID))
		refund.ID = order.RefundID(id)
		return a.withProgress(refund, a.Progress[i])
	}
	switch args.Means() {
	case policy.InMoney:
		return []order.Paid{row(args.Key, order.Tender{Payment: args.Payment, Amount: args.Amount})}
	case policy.InCredit:
		return lo.Map(a.Quote.Credit.Tenders, func(tender order.Tender, _ int) order.Paid {
			return row(args.Key+"-"+string(tender.Payment), tender)
		})
	default:
		return nil
	}
}

func (a *Action) withProgress(row order.Refund, step Step) order.Paid {
	p := order.Paid{
		Refund: row, Route: step.Route, Reference: order.RefundID(step.Reference),
		Before: a.Reported, Of: a.Payments[row.Payment],
		Began: step.StartedAt, At: cmp.Or(step.FinishedAt, step.StartedAt),
		Unsent: step.State == Ready || step.State == Task,
		Repaid: step.State == Succeeded && step.Via == ByHand && step.Attempts > 0,
	}
	if step.Via != ByHand {
		p.Via = step.Via
	}
	if row.Kind == order.Credit {
		p.Route = order.RouteUnknown // some shops list credit on the order, and others do not
	}
	switch step.State {
	case Failed:
		p.Status = order.Failed
		p.Own.Owed = true
	case Succeeded:
		p.Status = order.Succeeded
	default:
		p.Status = order.Pending
	}
	return p
}

// parcel is the shipment of the action's new goods, once they have left.
func (a *Action) parcel() (_ order.Shipment, sent bool) {
	i := slices.IndexFunc(a.Steps, StepArgs.SendsGoods)
	if i < 0 || a.StepAt(i).State != Succeeded {
		return order.Shipment{}, false
	}
	parcel := a.Quote.Parcel(string(a.Ticket), string(a.ID))
	parcel.ID = order.ShipmentID(order.SentPrefix + a.ID)
	parcel.ShippedAt = a.Progress[i].FinishedAt
	if a.Progress[i].Via == ByHand {
		parcel.Tracking = a.Progress[i].Reference
	}
	return parcel, true
}

// Unrecorded counts the action's units whose remedy the order does not show yet.
func (a *Action) Unrecorded() order.Units {
	return a.Quote.UnitsWhere(func(l quote.Line) bool { return !a.recorded(l) })
}

// recorded reports whether the order shows the remedy of one of the action's lines yet.
func (a *Action) recorded(line quote.Line) bool {
	if line.Remedy.Means() != policy.InGoods {
		return a.PaymentStatus() != ""
	}
	_, sent := a.parcel()
	return sent
}
