package imports

import (
	"regexp"
	"slices"
	"strings"
)

var (
	totalWords = regexp.MustCompile(`(?i)^\s*((grand |sub-?)?totale?s?|sum|summe|gesamt|suma|totaal|合计|总计|合計)\s*:?\s*$`)
	content    = regexp.MustCompile(`[\pL\pN]`)
	letters    = regexp.MustCompile(`\pL`)
)

// isDecoration reports whether the row is empty, a rule, or a row of totals.
func (r *Row) isDecoration() bool {
	anchor := r.cell(r.table.layout.anchor)
	first := slices.IndexFunc(r.cells, content.MatchString)
	switch {
	case first < 0:
		return true
	case anchor == "":
		return totalWords.MatchString(r.cells[first]) || totalWords.MatchString(r.cell(r.table.layout.Columns[0].Field))
	}
	return anchor == strings.TrimSpace(r.cells[first]) && totalWords.MatchString(anchor) &&
		!slices.ContainsFunc(r.cells[first+1:], letters.MatchString)
}

// isHeader reports whether most of the row is the table's headings again, as where two exports were joined.
// If any has moved, the rows below would be misread.
func (r *Row) isHeader() (again, moved bool) {
	keys := r.table.keys
	isHeading := func(cell string) bool { return len(cell) > 0 && r.table.headings[key(cell)] != "" }
	if !slices.ContainsFunc(r.cells[:min(3, len(r.cells))], isHeading) {
		return false, false
	}
	balance := 0
	for i, cell := range r.cells {
		if isHeading(cell) {
			balance, moved = balance+1, moved || i >= len(keys) || keys[i] != key(cell)
		} else if filled(cell) {
			balance--
		}
	}
	return balance > 1, balance > 1 && moved
}
