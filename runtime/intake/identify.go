package intake

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/refund"
)

// exponent is what a spreadsheet makes of a long number. Digits are lost, so it could be any of many orders.
var exponent = regexp.MustCompile(`^#?\d([.,]\d+)?[eE]\+\d+$`)

// Fold makes one order of those that share an id, however it is written.
// If they cannot be the same order, it refuses them all.
func Fold(sent []refund.Order, now time.Time) ([]refund.Order, fault.Partial) {
	orders, refused := make([]refund.Order, len(sent)), fault.Partial{}
	earlier := make(map[string][]int, len(sent))
	for i, order := range sent {
		if exponent.MatchString(string(order.ID)) {
			refused[string(order.ID)] = "a spreadsheet has shortened its id; export it again, and keep the id as text"
		}
		number := refund.PlainNumber(string(order.ID))
		for _, at := range earlier[number] {
			if orders[at].ID == order.ID && clash(orders[at], order) != "" {
				refused[string(order.ID)] = "two different orders have that number"
			}
			if isRespelled(orders[at], order) {
				order.ID, order.Number = orders[at].ID, orders[at].Number
			}
		}
		orders[i] = order.ReceivedAt(now)
		// Only the last order under each id is kept. Otherwise, in a file that repeats one order,
		// each copy would be compared with all the earlier ones.
		others := slices.DeleteFunc(earlier[number], func(at int) bool { return orders[at].ID == order.ID })
		earlier[number] = append(others[max(0, len(others)-db.MaxCandidates):], i)
	}
	isRefused := func(order refund.Order) bool { return refused[string(order.ID)] != "" }
	return slices.DeleteFunc(refund.Latest(orders), isRefused), refused
}

// isRespelled reports whether fresh is old under an id that a spreadsheet has written in another way.
func isRespelled(old, fresh refund.Order) bool {
	fromFiles := old.Source.ID == "" && fresh.Source.ID == ""
	alike := old.ID != fresh.ID && refund.PlainNumber(string(old.ID)) == refund.PlainNumber(string(fresh.ID))
	return fromFiles && alike && resembles(old, fresh)
}

// resembles reports whether nothing but their numbers tells two orders apart.
func resembles(a, b refund.Order) bool {
	if a.Currency != b.Currency || otherCustomer(a, b) || otherDay(a, b) {
		return false
	}
	return shareGoods(a, b) || a.Total() == b.Total()
}

// clash says why fresh cannot be the same order as old, if it cannot.
func clash(old, fresh refund.Order) string {
	switch {
	case old.Currency != fresh.Currency:
		return fmt.Sprintf("it is stored in %s, and cannot become %s", old.Currency, fresh.Currency)
	case old.Source.ID != "" && fresh.Source.ID != "" && old.Source.ID != fresh.Source.ID:
		return "another order of the store has that number already"
	case old.Source.ID == "" && fresh.Source.ID == "" && isAnothers(old, fresh):
		return "another customer's order has that number already"
	}
	return ""
}

// isAnothers reports whether fresh is another customer's order. An order whose address was only corrected
// keeps its day and some of its goods.
func isAnothers(old, fresh refund.Order) bool {
	return otherCustomer(old, fresh) && (otherDay(old, fresh) || !shareGoods(old, fresh))
}

func otherCustomer(a, b refund.Order) bool {
	return a.Customer.Email != "" && b.Customer.Email != "" && a.Customer.Email != b.Customer.Email
}

func otherDay(a, b refund.Order) bool {
	const slack = 36 * time.Hour // a bare date is its noon, perhaps in another zone
	return !a.PlacedAt.IsZero() && !b.PlacedAt.IsZero() && a.PlacedAt.Sub(b.PlacedAt).Abs() > slack
}

func shareGoods(a, b refund.Order) bool {
	return slices.ContainsFunc(a.Lines, func(one refund.Line) bool {
		return slices.ContainsFunc(b.Lines, func(other refund.Line) bool {
			return one.Title == other.Title || one.SKU != "" && one.SKU == other.SKU
		})
	})
}

// identify keeps an order that comes in two ways under one id, or it could be refunded under each.
func identify(tx *db.Tx, orders []refund.Order, refused fault.Partial) ([]refund.Order, error) {
	namesakes, err := tx.Namesakes(orders)
	var kept []refund.Order
	for _, order := range orders {
		others := namesakes[order.ID]
		if i := slices.IndexFunc(others, func(other refund.Order) bool { return isRespelled(other, order) }); i >= 0 {
			order.ID, order.Number = others[i].ID, others[i].Number
			kept = append(kept, order)
			continue
		}
		id, problem := storedAs(order, others)
		if problem != "" {
			refused[string(order.ID)] = problem
			continue
		}
		order.ID = id
		kept = append(kept, order)
	}
	return kept, err
}

// storedAs chooses the id of an order whose own is not stored, given those that have its number, or says why it cannot.
func storedAs(order refund.Order, namesakes []refund.Order) (_ refund.OrderID, problem string) {
	var imported, same []refund.Order
	for _, other := range namesakes {
		sameCustomer := other.Customer.Email == order.Customer.Email || other.IsErased()
		switch {
		case refund.BareNumber(other.Label()) != refund.BareNumber(order.Label()) && !resembles(other, order):
			// Two orders that only look alike in their numbers, such as 0042 and 42.
		case order.Source.ID == "":
			if other.Source.ID != "" && sameCustomer {
				return "", fmt.Sprintf("the store has brought it already, as %s", other.ID)
			}
			if sameCustomer && (hasNoOwnID(order) || hasNoOwnID(other)) {
				return "", fmt.Sprintf("it is stored already, as %s", other.ID)
			}
		case other.Source.ID == order.Source.ID:
			return other.ID, ""
		case other.Source.ID == "" && sameCustomer:
			same = append(same, other)
		case other.Source.ID == "":
			imported = append(imported, other)
		}
	}
	if len(same) == 1 {
		return same[0].ID, ""
	}
	if doubtful := slices.Concat(same, imported); len(doubtful) > 0 {
		return "", fmt.Sprintf("the imported order %s has its number, and may or may not be the same order",
			doubtful[0].ID)
	}
	return order.ID, ""
}

// hasNoOwnID reports whether an order is known only by its number, as in a table.
func hasNoOwnID(order refund.Order) bool {
	return string(order.ID) == strings.TrimLeft(order.Label(), "#")
}
