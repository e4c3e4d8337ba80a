package ticket

import (
	"regexp"
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/order"
)

// OrderWithoutAddress is why a ticket is with a person when the order that it names has no mail address.
const OrderWithoutAddress Why = "order_without_address"

// maxNumbers bounds the search for the orders that one ticket may name.
const maxNumbers = 10

// A shorter number is more likely a quantity or a size.
var numberLike = regexp.MustCompile(`[A-Za-z-]{0,20}\d{3,20}(?:-?[A-Za-z0-9]{1,20}){0,3}`)

// Numbers lists whatever in the ticket could be the number of an order, as numbers are compared.
func (t Ticket) Numbers() []string {
	if t.Order != "" {
		return []string{order.BareNumber(t.Order)}
	}
	var numbers []string
	for _, found := range numberLike.FindAllString(t.Subject+"\n"+t.Body, maxNumbers) {
		if number := order.BareNumber(strings.TrimLeft(found, "-")); !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
