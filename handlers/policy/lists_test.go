package policy

import (
	"fmt"
	"strings"
	"testing"
)

func TestReturnFeesAreReadAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"":                      "map[]",
		"6 USD, 4.95 EUR":       "map[EUR:4.95 USD:6]",
		"4,95 eur;$6.00 USD":    "map[EUR:4.95 USD:6.00]",
		"1.200 JPY,1,5 EUR":     "map[EUR:1.50 JPY:1200]",
		"30 HRK":                "map[HRK:30]",
		"6 ABC":                 "one amount for each",
		"1,250 EUR":             "ambiguous",
		"6.00, 4.95 EUR":        "not an amount",
		"6.00 USD, 4.95":        "one amount for each",
		"6.00 USD and 5.00 USD": "one amount for each",
	} {
		if got := fmt.Sprint(typedAmounts(typed)); !strings.Contains(got, want) {
			t.Errorf("%q gave %s, want %s", typed, got, want)
		}
	}
}
