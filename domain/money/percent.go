package money

import (
	"strconv"
	"strings"

	"github.com/refundry/refundry/domain/fault"
)

// Percent is a percentage in hundredths, so that 12.5 is exact.
type Percent int

// Whole is 100 percent.
const Whole Percent = 100_00

func (p Percent) String() string { return strconv.FormatFloat(float64(p)/100, 'f', -1, 64) }

// MarshalJSON writes the percentage as a number.
func (p Percent) MarshalJSON() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalJSON reads a percentage with up to two decimals.
func (p *Percent) UnmarshalJSON(raw []byte) error {
	const hundredths Currency = "USD"
	text := strings.Trim(string(raw), "\"%\n ")
	n, err := hundredths.Parse(Decimal(text))
	if err != nil || Percent(n) > Whole {
		return fault.Invalid.Errorf("percent %q is not a number from 0 to 100", text)
	}
	*p = Percent(n)
	return nil
}

// ParsePercent reads a percentage as a person types it, with a point or a comma. An empty one is zero.
func ParsePercent(typed string) (p Percent, err error) {
	err = p.UnmarshalJSON([]byte(strings.Replace(typed, ",", ".", 1)))
	return p, err
}

// Of is that share of an amount, rounded half up.
func (p Percent) Of(a Amount) Amount { return a.Part(int(p), int(Whole)) }

// PercentOf says what share of a whole the amount is, rounded down, and whether that was exact.
// The whole must be above zero, and the amount no larger.
func (a Amount) PercentOf(whole Amount) (_ Percent, exact bool) {
	share, rest := Amount(Whole).mulDiv(int64(a), int64(whole))
	return Percent(share), rest == 0
}
