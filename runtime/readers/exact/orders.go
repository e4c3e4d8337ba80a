package exact

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/samber/lo"
	"golang.org/x/text/unicode/norm"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
)

var (
	code = regexp.MustCompile(`[#＃]?[A-Za-z]*[-_]?\p{Nd}[\p{Nd}A-Za-z_-]*`)
	// orderWord ends where an order's number may begin.
	orderWord = regexp.MustCompile(`(?i)(order|pedido|orden|bestell\pL*|auftrag\pL*|commande|订单|訂單|单号)` +
		`[^\pL\d]{0,3}(\pL{1,6}[^\pL\d]{1,3}){0,2}\p{Han}{0,3}$`)
	year = regexp.MustCompile(`^20[123]\d$`)
)

// minDigits is the fewest that are taken for an order's number with no "#" before them.
const minDigits = 3

// reference is an order's number in a text.
type reference struct {
	Span
	// orders are those of the sender's that it may mean. With none, it is a number that is not theirs.
	orders []order.Order
}

func digitsOf(text string) string {
	return strings.Map(func(r rune) rune { return lo.Ternary(unicode.IsDigit(r), r, -1) }, text)
}

// references finds the orders' numbers. One that is not the sender's counts if it is introduced as an order's, or if it
// is as long as theirs.
func references(text string, orders []order.Order) (found []reference) {
	const lookBack = 40
	byDigits := lo.GroupBy(orders, func(o order.Order) string { return digitsOf(o.Label()) })
	lengths := lo.MapKeys(byDigits, func(_ []order.Order, digits string) int { return len(digits) })
	for _, at := range code.FindAllStringIndex(text, -1) {
		typed := strings.TrimRight(norm.NFKC.String(text[at[0]:at[1]]), "-_")
		digits, hashed := digitsOf(typed), strings.HasPrefix(typed, "#")
		if len(digits) < minDigits && !hashed {
			continue
		}
		meant := lo.Filter(orders, func(o order.Order, _ int) bool { return o.Named(typed) })
		if len(meant) == 0 {
			meant = byDigits[digits]
		}
		introduced := hashed || orderWord.MatchString(text[max(0, at[0]-lookBack):at[0]])
		_, asLong := lengths[len(digits)]
		looksLikeOne := typed == digits && len(digits) > minDigits && asLong && !amongDigits(text, at[0], at[1])
		if len(meant) > 0 || (introduced || looksLikeOne) && !year.MatchString(typed) && !inAnyTitle(typed, orders) {
			found = append(found, reference{Span{at[0], at[1]}, meant})
		}
	}
	return found
}

// amongDigits reports whether a number is part of a longer one, such as a telephone's, a date or a price.
func amongDigits(text string, start, end int) bool {
	const near = 2
	return digitsOf(text[max(0, start-near):start]+text[end:min(len(text), end+near)]) != ""
}

// inAnyTitle reports whether a number is part of some product's name, as in "Puzzle, 1000 pieces".
func inAnyTitle(number string, orders []order.Order) bool {
	return slices.ContainsFunc(orders, func(o order.Order) bool {
		return slices.ContainsFunc(o.Lines, func(l order.Line) bool { return strings.Contains(l.Name(), number) })
	})
}

// Orders are those of the sender's that a ticket may be about.
type Orders struct {
	Candidates []order.Order
	// Numbers are where the customer's own words have an order's number.
	Numbers []Span
	// ID is the one candidate's, or else the order that a form stated. The gate says why that cannot be read.
	ID    order.ID
	Doubt agent.Doubt
}

// FindOrders narrows the sender's orders by a form's field, or else by the numbers in the text.
func (t Text) FindOrders(stated string, orders []order.Order) Orders {
	found := t.numbered(orders)
	if stated != "" {
		meant := lo.Filter(orders, func(o order.Order, _ int) bool { return string(o.ID) == stated })
		if len(meant) == 0 {
			meant = lo.Filter(orders, func(o order.Order, _ int) bool { return o.Named(stated) })
		}
		found = Orders{Candidates: meant[:min(1, len(meant))], Numbers: found.Numbers, ID: order.ID(stated)}
		if len(meant) == 0 {
			found.Doubt = agent.UnknownOrder
		}
	}
	if len(found.Candidates) == 1 {
		found.ID = found.Candidates[0].ID
	}
	return found
}

func (t Text) numbered(orders []order.Order) (found Orders) {
	named := references(t.Own, orders)
	found.Numbers = lo.Map(named, func(ref reference, _ int) Span { return ref.Span })
	if len(named) == 0 {
		// Quoted mail may tell which order is meant, but is full of other numbers.
		named = lo.Filter(references(head(t.all, 2*maxText), orders), func(ref reference, _ int) bool {
			return len(ref.orders) > 0 || t.all[ref.Start] == '#'
		})
	}
	switch {
	case slices.ContainsFunc(named, func(ref reference) bool { return len(ref.orders) == 0 }):
		found.Doubt = agent.UnknownOrder
	case len(orders) == 0:
		found.Doubt = agent.NoOrders
	case len(named) == 0:
		found.Candidates = orders
	default:
		meant := lo.FlatMap(named, func(ref reference, _ int) []order.Order { return ref.orders })
		found.Candidates = lo.UniqBy(meant, func(o order.Order) order.ID { return o.ID })
		if len(found.Candidates) > 1 {
			found.Doubt = agent.WhichOrder
		}
	}
	return found
}
