package order

import (
	"regexp"
	"strings"
)

var (
	digitsAsNumber = regexp.MustCompile(`^([0-9][0-9,.' \x{a0}\x{202f}]*?)([.,]00?)?$`)
	notDigits      = regexp.MustCompile(`^[^1-9]+|[^0-9]`)
)

// PlainNumber is BareNumber without what a spreadsheet adds to digits or takes from them:
// 002004, 2,004 and 2004.0 all give 2004. The column orders.plain_number follows the same rule.
func PlainNumber(name string) string {
	name = BareNumber(name)
	if strings.Trim(name, "0123456789") == "" {
		return strings.TrimLeft(name, "0") // most orders, without the cost of a pattern
	}
	parts := digitsAsNumber.FindStringSubmatch(name)
	if parts == nil {
		return name
	}
	return notDigits.ReplaceAllString(parts[1], "")
}
