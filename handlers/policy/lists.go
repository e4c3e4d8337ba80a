package policy

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
)

// joinList writes items with commas, and quotes one that has a comma of its own.
func joinList[T ~string](items []T) string {
	cells := db.Texts(items)
	for i, cell := range cells {
		if strings.ContainsAny(cell, `,"`) {
			cells[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
	}
	return strings.Join(cells, ", ")
}

// splitList reads items that commas or line ends separate.
func splitList[T ~string](typed string) (items []T) {
	reader := csv.NewReader(strings.NewReader(typed))
	reader.TrimLeadingSpace = true
	reader.LazyQuotes = true
	reader.FieldsPerRecord = -1
	rows, _ := reader.ReadAll() // with these options, the reader accepts any text
	for _, cell := range slices.Concat(rows...) {
		cell = strings.TrimSpace(cell)
		if cell != "" {
			items = append(items, T(cell))
		}
	}
	return items
}

var typedFee = regexp.MustCompile(`([^A-Za-z]+)([A-Za-z]{3})[\s,;]*`)

// typedFees splits the fees at their currencies and not at commas, because a comma may be a decimal mark.
func typedFees(typed string) (map[money.Currency]money.Decimal, error) {
	unclear := fault.Invalid.Errorf("write one return fee for each currency, like 6.00 USD, 4.95 EUR")
	if typedFee.ReplaceAllString(typed, "") != "" {
		return nil, unclear
	}
	fees := map[money.Currency]money.Decimal{}
	for _, fee := range typedFee.FindAllStringSubmatch(typed, -1) {
		// A stored policy may have a fee in a currency that is retired since.
		currency := money.Currency(strings.ToUpper(fee[2]))
		if !currency.EverValid() || fees[currency] != "" {
			return nil, unclear
		}
		fees[currency] = money.Decimal(strings.TrimSpace(fee[1]))
		amount, err := currency.ParseTyped(string(fees[currency]))
		if err != nil {
			return nil, err
		}
		// A fee that is written plainly stays as it is, so that an untouched one is no change.
		if plain, err := currency.Parse(fees[currency]); err != nil || plain != amount {
			fees[currency] = currency.Decimal(amount)
		}
	}
	return fees, nil
}
