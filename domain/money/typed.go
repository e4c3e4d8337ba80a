package money

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/currency"
	"golang.org/x/text/unicode/norm"

	"github.com/refundry/refundry/domain/fault"
)

var (
	groupedByCommas = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?$`)
	groupedByPoints = regexp.MustCompile(`^[1-9]\d{0,2}(\.\d{3})+(,\d*)?$`)
	groupedBySpaces = regexp.MustCompile(`^[1-9]\d{0,2}([ '’]\d{3})+([.,]\d*)?$`)
	oneMarkOfThree  = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	endsInDecimals  = regexp.MustCompile(`\d([.,])\d{1,2}\D*$`)
)

// Mark is what stands before an amount's decimals.
type Mark string

// The decimal marks. Whoever uses one of them for decimals may use the other to group thousands.
const (
	Point Mark = "point"
	Comma Mark = "comma"
)

// MarkOf returns the mark that an amount shows its writer to use, or "" if it does not show.
func MarkOf(typed string) Mark {
	if parts := endsInDecimals.FindStringSubmatch(typed); parts != nil {
		return map[string]Mark{".": Point, ",": Comma}[parts[1]]
	}
	return ""
}

// Ambiguous is the refusal of an amount that has two readings.
type Ambiguous struct{ error }

// Unwrap returns the refusal that a person is shown.
func (a Ambiguous) Unwrap() error { return a.error }

// ParseTyped reads an amount as a person or a spreadsheet writes it: with a decimal comma, grouped
// thousands, or a currency sign. It refuses one that could be read in two ways, such as "1,250".
func (c Currency) ParseTyped(typed string) (Amount, error) { return c.ParseMarked(typed, "") }

// ParseMarked is ParseTyped for a writer whose decimal mark is known.
func (c Currency) ParseMarked(typed string, mark Mark) (Amount, error) {
	if point := strings.IndexByte(typed, '.'); point < 0 || len(typed)-point != 4 {
		if amount, err := c.Parse(Decimal(typed)); err == nil {
			return amount, nil
		}
	}
	text := c.withoutSigns(typed)
	doubtful := oneMarkOfThree.MatchString(text)
	pointed := strings.Contains(text, ".")
	switch {
	case text == "":
		return c.Parse(Decimal(strings.TrimSpace(typed)))
	case doubtful && mark == "" && c.Digits() == 3 && pointed:
		// The currency's own way to write an amount.
	case doubtful && mark == "" && c.Digits() > 0:
		whole, rest := text[:len(text)-4], text[len(text)-3:]
		return 0, Ambiguous{fault.Invalid.Errorf(
			"%q is ambiguous: its mark may group thousands or begin the decimals; write %s%s or %s.%s",
			typed, whole, rest, whole, rest[:c.Digits()])}
	case doubtful && mark != "" && pointed == (mark == Point):
		return c.Parse(Decimal(strings.Replace(text, ",", ".", 1)))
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

var localSigns = map[Currency][]string{
	"CNY": {"元", "RMB"},
	"JPY": {"円"},
	"CHF": {"FR."},
	"DKK": {"KR."},
	"CAD": {"C$"},
	"SGD": {"S$"},
}

// withoutSigns takes off this currency's own signs, so that "$5" is never five euros.
func (c Currency) withoutSigns(typed string) string {
	text := strings.TrimSpace(strings.ToUpper(norm.NFKC.String(typed)))
	if unit, err := currency.ParseISO(string(c)); err == nil && strings.Trim(text, "0123456789.,") != "" {
		narrow := fmt.Sprint(currency.NarrowSymbol(unit))
		standard := []string{string(c), string(c[:2]) + narrow, fmt.Sprint(currency.Symbol(unit)), narrow}
		for _, sign := range slices.Concat(localSigns[c], standard) {
			sign = strings.ToUpper(norm.NFKC.String(sign))
			text = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(text, sign), sign))
		}
	}
	return strings.TrimSuffix(strings.TrimSuffix(text, ",-"), ".-") // as in 12,- for twelve even
}
