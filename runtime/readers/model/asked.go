package model

import (
	"cmp"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
)

// asked is a request as a model writes it: a strict schema cannot have line ids for keys.
type asked struct {
	Lines    []units       `json:"lines"`
	Reason   policy.Reason `json:"reason"`
	HasGoods bool          `json:"has_goods"`
}

// units are some of a line's, with what is asked for them.
type units struct {
	Line     order.LineID   `json:"line"`
	Quantity int            `json:"quantity"`
	Remedy   policy.Remedy  `json:"remedy,omitempty"`
	For      string         `json:"for,omitempty"`
	Percent  *money.Percent `json:"percent,omitempty"`
	Amount   *money.Decimal `json:"amount,omitempty"`
	Reason   policy.Reason  `json:"own_reason,omitempty"`
}

func askedIn(r quote.Request) asked {
	a := asked{Reason: r.MainReason(), HasGoods: r.HasGoods, Lines: []units{}}
	items := r.Items
	for _, line := range r.Lines.Lines() {
		items = append(items, quote.Item{Line: line, Quantity: r.Lines[line], Wish: r.Wish})
	}
	for _, item := range items {
		a.Lines = append(a.Lines, units{
			Line:     item.Line,
			Quantity: item.Quantity,
			Remedy:   item.Remedy,
			For:      item.For,
			Percent:  lo.EmptyableToPtr(item.Percent),
			Amount:   lo.EmptyableToPtr(item.Amount),
			Reason:   lo.Ternary(item.Reason == a.Reason, "", item.Reason),
		})
	}
	return a
}

func (a asked) items() []quote.Item {
	return lo.Map(a.Lines, func(u units, _ int) quote.Item {
		wish := quote.Wish{
			Remedy:  u.Remedy.Named(),
			For:     clip(u.For, quote.MaxWords),
			Percent: lo.FromPtr(u.Percent),
			Amount:  lo.FromPtr(u.Amount),
		}
		return quote.Item{Line: u.Line, Quantity: u.Quantity, Reason: cmp.Or(u.Reason, a.Reason), Wish: wish}
	})
}

func (a asked) request() quote.Request {
	return quote.Request{Reason: a.Reason, HasGoods: a.HasGoods}.WithItems(a.items())
}

// sound reports whether the request makes sense, with a quantity for each line and nothing said twice.
func (a asked) sound() bool {
	distinct := lo.UniqBy(a.items(), func(item quote.Item) quote.Item {
		item.Quantity = 0
		return item
	})
	return a.request().Check() == nil && len(distinct) == len(a.Lines)
}

// within reports whether the order has all the units.
func (a asked) within(o order.Order) bool { return o.Everything().Covers(a.request().Units()) }
