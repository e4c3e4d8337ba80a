package imports

import (
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/words"
)

// fewestColumns is how many columns a table must have before one cell can be suspected of holding a whole row.
const fewestColumns = 3

// checkSplit refuses a file with a whole row in one cell. A spreadsheet that expects another separator opens
// a file so, and then saves it so. The message quotes nothing, because that cell holds a customer's whole row.
func (r record) checkSplit(columns int) error {
	if !r.Flaw.IsZero() || columns < fewestColumns || len(r.Cells) == 0 || slices.ContainsFunc(r.Cells[1:], filled) {
		return nil
	}
	for _, separator := range separators {
		// A note below the table may have commas too, but with a space after each.
		tight := strings.Count(r.Cells[0], string(separator)) - strings.Count(r.Cells[0], string(separator)+" ")
		if tight >= columns-1 {
			return refusal.Invalid(words.Of("imports.one_column", words.Args{"line": words.Number(r.Line)}))
		}
	}
	return nil
}

// checkSplit looks at the top of the table, so that nothing is imported or asked about before the cause is named.
func (f found) checkSplit() error {
	columns := len(f.header.Cells)
	if len(headingsOf(f.header.Cells)) < 2 {
		return f.header.checkSplit(fewestColumns)
	}
	for _, row := range f.head {
		if row.Line <= f.header.Line {
			continue
		}
		if err := row.checkSplit(columns); err != nil {
			return err
		}
	}
	return nil
}
