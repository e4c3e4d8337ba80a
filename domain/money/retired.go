package money

import (
	"slices"

	"golang.org/x/text/currency"
)

// recentCurrencies are newer than the table of x/text, which has all earlier codes. Never remove one.
var recentCurrencies = []Currency{"MRU", "SLE", "UYW", "VED", "VES", "XAD", "XCG", "ZWG"}

// EverValid reports whether c is an ISO 4217 code in capitals, or was one. Use it for what is stored:
// [ParseCurrency] refuses a currency once that is retired.
func (c Currency) EverValid() bool {
	if slices.Contains(recentCurrencies, c) {
		return true
	}
	unit, err := currency.ParseISO(string(c))
	return err == nil && unit != currency.XXX && unit.String() == string(c)
}
