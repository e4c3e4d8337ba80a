package ticket

import (
	"maps"
	"slices"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
)

// Order is an order's three parts as they are stored: the snapshot, people's facts, and our own actions.
type Order struct {
	Snapshot   order.Order `json:"snapshot"`
	Facts      order.Facts `json:"facts"`
	ImportedAt time.Time   `json:"imported_at"`
	// Typists entered the facts, and so cannot approve money that rests on them.
	Typists []shop.UserID `json:"typists"`
	// MadeGood lists the requests about the order that were met without a refund here.
	MadeGood []MadeGood `json:"made_good"`
	// Actions are those of every ticket about this order, oldest first.
	Actions Actions `json:"-"`
	// Catalogue and Others, which are the customer's latest orders, are loaded only where the order is quoted.
	Catalogue order.Catalogue `json:"-"`
	Others    []*Order        `json:"-"`
	// Amended is set once Facts or MadeGood has changed and must be saved.
	Amended bool `json:"-"`
}

// Merged is the order as it stands.
func (o *Order) Merged() order.Order {
	facts := o.Facts
	for _, action := range o.Actions {
		if action.Kind == Void && action.PaymentStatus() == Succeeded {
			facts.Payments = map[order.PaymentID]order.Change{}
			maps.Copy(facts.Payments, o.Facts.Payments)
			for _, step := range action.Steps {
				facts.Payments[step.Payment] = order.Change{From: order.Authorized, To: order.Voided}
			}
		}
	}
	return order.Merge(o.withSent(), facts, o.paid())
}

// withSent is the snapshot with the parcels of new goods that we have sent.
func (o *Order) withSent() order.Order {
	snapshot := o.Snapshot
	for _, action := range o.Actions {
		if parcel, sent := action.parcel(); sent {
			snapshot = snapshot.WithSent(parcel, action.Facts)
		}
	}
	return snapshot
}

// given is the value of the remedies that the order has had: its refunds, their bonuses, and the goods that we sent.
func (o *Order) given() money.Amount {
	merged := o.Merged()
	given := merged.Balance().Refunded
	for _, refund := range merged.Refunds {
		if refund.Status != order.Failed {
			given += refund.Bonus
		}
	}
	for _, action := range o.Actions {
		if _, sent := action.parcel(); sent {
			given += action.Quote.In(policy.InGoods).Amount
		}
	}
	return given
}

func (o *Order) paid() (own []order.Paid) {
	for _, action := range o.Actions {
		own = append(own, action.paid()...)
	}
	return own
}

// movedSince reports whether the facts differ from those that an action was approved on, its own refunds aside.
func (o *Order) movedSince(action *Action) bool {
	return without(o.mergedAsSent(action), action).Since(action.Facts).Any()
}

// mergedAsSent is Merged without those tenders of an action that have not been sent.
// They cannot account for a refund that the source reports, whatever its amount.
func (o *Order) mergedAsSent(action *Action) order.Order {
	sent := *action
	sent.Progress = slices.Clone(action.Progress)
	for i, step := range sent.Progress {
		if step.State == Ready || step.State == Task {
			sent.Progress[i].State = Skipped
		}
	}
	copied := *o
	copied.Actions = slices.Clone(o.Actions)
	copied.Actions[slices.Index(o.Actions, action)] = &sent
	return copied.Merged()
}

// without takes an action's own refunds and new goods out of a merged order.
func without(o order.Order, action *Action) order.Order {
	o.Refunds = slices.DeleteFunc(slices.Clone(o.Refunds), func(r order.Refund) bool {
		return r.Own != nil && r.Action == string(action.ID)
	})
	o.Shipments = slices.DeleteFunc(slices.Clone(o.Shipments), func(s order.Shipment) bool {
		return s.Own != nil && s.Own.Action == string(action.ID)
	})
	return o
}

// Reports lists the refunds that the source and the payments' providers report.
func (o *Order) Reports() []order.Refund { return o.Facts.Reports(o.Snapshot) }

// confirms finds the reference under which a tender that a connector sent is reported as paid, or returns "".
func (o *Order) confirms(action *Action, i int) string {
	step := action.Progress[i]
	if !action.Steps[i].SendsMoneyBack() {
		return ""
	}
	for _, r := range o.Reports() {
		tagged := step.Reference == "" && r.Action == string(action.ID) && r.Payment == action.Steps[i].Payment &&
			r.Kind != order.Credit
		matches := tagged || string(r.ID) == step.Reference
		if r.Status == order.Succeeded && step.Via != ByHand && matches && r.Amount == action.Steps[i].Amount {
			return string(r.ID)
		}
	}
	return ""
}

// Reported is what each of Reports stands at.
func (o *Order) Reported() order.ReportedAmounts { return o.Facts.Reported(o.Snapshot) }

// Holder is the money action that has the order to itself, or nil.
func (o *Order) Holder() *Action {
	return o.Actions.Last(func(a *Action) bool { return a.Approval.Holds })
}

// Cancelled reports whether a ticket's units were cancelled already:
// with the whole order, or by us and not yet paid for.
func (o *Order) Cancelled(ticket ID, units order.Units) bool {
	latest := o.Actions.Last(func(a *Action) bool {
		return a.Ticket == ticket && (a.PaymentStatus() != "" || a.Any(func(args StepArgs, s Step) bool {
			return args.Capability == gate.CancelLines && s.State == Succeeded && args.Lines.Covers(units)
		}))
	})
	return !o.Snapshot.CancelledAt.IsZero() || latest != nil && latest.PaymentStatus() == ""
}

func withUser(users []shop.UserID, user shop.UserID) []shop.UserID {
	if slices.Contains(users, user) {
		return users
	}
	return append(users, user)
}

// Settled is the refunded total that the shop's own system should show:
// what it last reported, and what we paid there since.
func (o *Order) Settled() money.Amount { return order.ShopTotal(o.Snapshot, o.Facts, o.paid()) }

// unshipped counts the units of a quote that could still leave the warehouse.
func (o *Order) unshipped(q quote.Quote) order.Units {
	units, unshipped := order.Units{}, o.Merged().Unshipped()
	bought := o.Snapshot.Everything()
	for _, line := range q.Lines {
		if line.Remedy.ReducesPrice() {
			continue // the customer still wants these
		}
		n := line.Units
		if line.State == policy.StateDelivered {
			n -= bought[line.ID] - unshipped[line.ID] // of a split line, the delivered units are meant first
		}
		n = min(n, unshipped[line.ID]-units[line.ID])
		if n > 0 {
			units[line.ID] += n
		}
	}
	return units
}
