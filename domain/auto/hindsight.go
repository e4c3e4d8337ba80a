package auto

import (
	"slices"
	"time"

	"github.com/refundry/refundry/domain/calendar"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
)

// PastClaim is a refund that finance was asked to approve, and what became of it.
type PastClaim struct {
	Claim
	Ticket ticket.ID             `json:"ticket"`
	Order  order.ID              `json:"order"`
	Email  string                `json:"email"`
	At     time.Time             `json:"at"`
	Status ticket.ApprovalStatus `json:"status"`
}

// Hindsight is what a rule would have done with past refunds.
type Hindsight struct {
	// Tickets had a refund asked for, and Covered of them would not have waited.
	Tickets, Covered int
	Totals           map[money.Currency]money.Amount
	// Disputed are the covered refunds that a person turned down or, where the status is another, replaced with
	// their own.
	Disputed []PastClaim
	// Left counts the other tickets, by why the rule would have left them.
	Left map[Obstacle]int
}

// LookBack puts past claims, oldest first, to the terms. Each ticket is judged by its first, as it would have been.
func (t Terms) LookBack(past []PastClaim) Hindsight {
	type day struct {
		date     calendar.Date
		currency money.Currency
	}
	h := Hindsight{Totals: map[money.Currency]money.Amount{}, Left: map[Obstacle]int{}}
	spent, customers := map[day]money.Amount{}, map[string][]ticket.Sum{}
	seen := map[ticket.ID]bool{}
	covered := map[ticket.ID]*PastClaim{}
	refused := map[order.ID]bool{}
	for _, c := range past {
		today := day{t.Day(c.At), c.Currency}
		paid := c.Status == ticket.Approved && covered[c.Ticket] == nil
		if !seen[c.Ticket] {
			c.OtherOrders = (&ticket.Totals{Sums: customers[c.Email]}).Besides(c.Email, c.Order, c.Currency)
			obstacle := t.excludes(c.Claim, spent[today])
			if obstacle == "" && refused[c.Order] {
				obstacle = TurnedDown
			}
			seen[c.Ticket] = true
			if obstacle != "" {
				h.Left[obstacle]++
			} else {
				covered[c.Ticket] = &c
				paid = true
				spent[today] += c.Amount
				h.Totals[c.Currency] += c.Amount
			}
		}
		if paid {
			sum := ticket.Sum{Email: c.Email, Order: c.Order, Currency: c.Currency, Amount: c.Amount}
			customers[c.Email] = append(customers[c.Email], sum)
		}
		refused[c.Order] = refused[c.Order] || c.Status.TurnsDown()
		first := covered[c.Ticket]
		sameTicket := func(d PastClaim) bool { return d.Ticket == c.Ticket }
		if first != nil && first.disputedBy(c) && !slices.ContainsFunc(h.Disputed, sameTicket) {
			h.Disputed = append(h.Disputed, *first)
			h.Disputed[len(h.Disputed)-1].Status = c.Status
		}
	}
	h.Tickets, h.Covered = len(seen), len(covered)
	return h
}

// disputedBy reports whether a claim of the same ticket shows that people did not want this one.
func (c PastClaim) disputedBy(later PastClaim) bool {
	edited := slices.Contains(later.Flags, ticket.Edited) || slices.Contains(later.Flags, ticket.Excepted)
	return c.Status != ticket.Approved && (later.Status.TurnsDown() || edited)
}
