package order_test

import (
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
)

// This file is a person who knows the truth, and says only what the desk asks and has a form for.

// Answer answers the first of the desk's questions.
func (d *trial) Answer(*rapid.T) { d.answerOne() }

func (d *trial) answerOne() (answered bool) {
	merged := d.Merged()
	if len(merged.Doubts) > 0 {
		d.say(merged.Doubts[0])
		return true
	}
	if slices.ContainsFunc(merged.Balance().Unexplained, d.recognise) || d.lower() {
		return true
	}
	// The export that lower imports may have changed what is asked.
	merged = d.Merged()
	return len(merged.Doubts) > 0 || slices.ContainsFunc(merged.Balance().Unexplained, d.explain)
}

func (d *trial) say(about order.Doubt) {
	shared := d.shared(about)
	answer := order.Answer{Pairing: about.Pairing, Same: shared > 0}
	if answer.Same && about.Divisible {
		answer.Part = shared
	}
	if _, _, err := d.Order.Answer("person", d.tick(), answer); err != nil {
		panic(err) // rapid reports it, with the history that led to it
	}
}

// behind lists the movements that a row stands for, failed or not.
func (d *trial) behind(by order.Reporter, id order.RefundID) []*movement {
	if by == order.ByProvider {
		return slices.DeleteFunc(slices.Clone(d.movements), func(m *movement) bool { return m.id != id })
	}
	i := slices.IndexFunc(d.Snapshot.Refunds, func(r order.Refund) bool { return r.ID == id })
	if i < 0 {
		return nil
	}
	// A total is that of the newest report which showed that amount.
	var newest report
	row := d.Snapshot.Refunds[i]
	for _, r := range d.seen {
		shown := slices.ContainsFunc(r.order.Refunds, func(other order.Refund) bool {
			return other.ID == id && other.Amount == row.Amount && other.Status != order.Failed
		})
		if shown && r.at.After(newest.at) {
			newest = r
		}
	}
	return slices.DeleteFunc(slices.Clone(newest.holds), func(m *movement) bool { return !newest.source.belongs(m, id) })
}

// belongs reports whether a movement belongs in a row.
func (s source) belongs(m *movement, row order.RefundID) bool {
	ofPayment := "total_" + order.RefundID(s.Payments[m.tender])
	return row == order.RefundedTotal || row == ofPayment || strings.HasSuffix(string(row), string(m.id))
}

// named lists the movements that the desk means by the id of a known refund.
func (d *trial) named(id order.RefundID) (movements []*movement) {
	for _, k := range d.known {
		if k.as == id {
			movements = append(movements, k.movement)
		}
	}
	if movements == nil && slices.ContainsFunc(d.card.provided.Refunds, func(r order.Refund) bool { return r.ID == id }) {
		return d.behind(order.ByProvider, id)
	}
	return movements
}

// shared is how much of a known refund is in a row.
func (d *trial) shared(about order.Doubt) money.Amount {
	inRow := d.behind(about.Reporter, about.Row)
	return sum(slices.DeleteFunc(d.named(about.Refund), func(m *movement) bool { return !slices.Contains(inRow, m) }))
}

// lower gives the total that the shop shows now, if that is less than it has reported. Every claim asks for that total.
func (d *trial) lower() bool {
	if d.shopTotal() < d.Settled() {
		d.take(d.export()) // as the form says: an export that lists each refund tells which has failed
	}
	if d.LowerTotal("person", d.shopTotal()) != nil {
		return false
	}
	d.shop = d.export()
	d.shop.order = d.Snapshot
	d.seen = append(d.seen, d.shop)
	return true
}

// recognise says that a row is, or holds, a refund that the desk knows.
func (d *trial) recognise(r order.Refund) bool {
	for _, pairing := range d.Pairings() {
		if pairing.Row == r.ID && d.shared(pairing) > 0 {
			d.say(pairing)
			return true
		}
	}
	return false
}

// explain says what all that is left of a refund was for.
func (d *trial) explain(r order.Refund) bool {
	meant := d.named(r.ID)
	stated := order.Units{}
	if meant == nil {
		meant = slices.DeleteFunc(d.behind(order.ByShop, r.ID), func(m *movement) bool {
			return d.firstHand(m) || d.card.has(m)
		})
		row := d.Merged()
		row.Refunds = slices.DeleteFunc(row.Refunds, func(part order.Refund) bool { return part.ID != r.ID })
		if row.Balance().Refunded != sum(meant) {
			return false // the row holds something else too
		}
		stated = row.Balance().Units
	}
	if slices.ContainsFunc(meant, func(m *movement) bool { return m.status == order.Failed }) {
		return false
	}
	purpose := order.Purpose{Lines: order.Units{}}
	for line, n := range unitsOf(meant) {
		if n > stated[line] {
			purpose.Lines[line] = n - stated[line]
		}
	}
	purpose.Goodwill = len(purpose.Lines) == 0
	d.explained = append(d.explained, meant...)
	said := order.Explanation{Refund: r.ID, Amount: r.Amount, Purpose: purpose}
	d.Order.Enter("person", d.tick(), order.Typed{Explanation: &order.TypedExplanation{Explanation: said}})
	return true
}
