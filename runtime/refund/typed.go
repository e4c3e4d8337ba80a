package refund

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/currency"
	"golang.org/x/text/unicode/norm"

	"github.com/refundry/refundry/runtime/fault"
)

var (
	groupedByCommas = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?$`)
	groupedByPoints = regexp.MustCompile(`^[1-9]\d{0,2}(\.\d{3})+(,\d*)?$`)
	groupedBySpaces = regexp.MustCompile(`^[1-9]\d{0,2}([ '’]\d{3})+([.,]\d*)?$`)
	oneMarkOfThree  = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
)

// ParseTyped reads an amount as a person or a spreadsheet writes it: with a decimal comma, grouped
// thousands, or a currency sign. It refuses one that could be read in two ways, such as "1,250".
func (c Currency) ParseTyped(typed string) (Amount, error) {
	text := strings.ToUpper(norm.NFKC.String(typed))
	text = strings.TrimFunc(strings.Replace(text, string(c), "", 1), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.Is(unicode.Sc, r) && c.hasSign(r)
	})
	switch {
	case text == "":
		return c.Parse(Decimal(strings.TrimSpace(typed)))
	case oneMarkOfThree.MatchString(text) && c.Digits() == 3 && strings.Contains(text, "."):
		// The currency's own way to write an amount.
	case oneMarkOfThree.MatchString(text) && c.Digits() > 0:
		whole, rest := text[:len(text)-4], text[len(text)-3:]
		return 0, fault.New(fault.Invalid, "%q is ambiguous: its mark may group thousands or begin the decimals; write %s%s, or %s.%s",
			typed, whole, rest, whole, rest[:c.Digits()])
	case groupedByCommas.MatchString(text):
		text = strings.ReplaceAll(text, ",", "")
	case groupedByPoints.MatchString(text):
		text = strings.ReplaceAll(text, ".", "")
	case groupedBySpaces.MatchString(text):
		text = strings.NewReplacer(" ", "", "'", "", "’", "").Replace(text)
	}
	amount, err := c.Parse(Decimal(strings.Replace(text, ",", ".", 1)))
	if err != nil {
		return c.Parse(Decimal(typed)) // so that the refusal quotes what was typed
	}
	return amount, nil
}

// hasSign keeps "$5" from being taken for five euros.
func (c Currency) hasSign(sign rune) bool {
	unit, err := currency.ParseISO(string(c))
	return err == nil && strings.ContainsRune(fmt.Sprint(currency.NarrowSymbol(unit)), sign)
}
