package imports

import (
	"errors"
	"strings"

	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/words"
)

// headRows is how far down a sheet its header may be.
const headRows = 50

// errStopWalk ends a walk over rows early.
var errStopWalk = errors.New("enough rows")

// record is a row as its file has it.
type record struct {
	Line  int      `json:"line"`
	Cells []string `json:"cells"`
	// Flaw says why its cells cannot be trusted, if they cannot.
	Flaw words.Text `json:"flaw,omitzero"`
	// end is the offset at which the next row begins. It is set for a header in a text file.
	end int
}

// sizeOf estimates the memory that the cells take.
func sizeOf(cells []string) (bytes int) {
	for _, cell := range cells {
		bytes += len(cell) + 16
	}
	return bytes
}

// sheet is one way to read a file as rows: a workbook's sheet, or text under one separator.
type sheet struct {
	name      string
	separator rune
	epoch     epoch
	head      []record
	below     func(header record, each func(record) error) error
}

// found is the row that is taken for a file's header.
type found struct {
	sheet
	header  record
	mapping Mapping
	known   bool
	// score prefers the row in which more fields are found, and then the fuller one.
	score int
}

// findHeader takes the first header that is known or, failing that, the row that looks most like one.
// It returns that row also with an UnknownEncoding.
func (s source) findHeader(layout Layout, mappings []Mapping) (best found, err error) {
	for _, sheet := range s.sheets {
		this := sheet.findHeader(layout, mappings)
		if this.known && best.known && this.name != best.name {
			return best, refusal.Invalid(words.Of("imports.two_sheets", words.Args{
				"first":  quoted(best.name),
				"second": quoted(this.name),
			}))
		}
		if this.beats(best) {
			best = this
		}
	}
	if err := best.checkSplit(); err != nil {
		return best, err
	}
	if len(headingsOf(best.header.Cells)) < 2 && !best.known {
		return best, refusal.Invalid(words.Of("imports.no_table", nil))
	}
	return best, s.undecoded
}

func (s sheet) findHeader(layout Layout, mappings []Mapping) (best found) {
	for _, row := range s.head {
		header := headingsOf(row.Cells)
		m, known := layout.recognise(header, mappings)
		this := found{s, row, m, known, len(m.Columns)<<16 + len(header)}
		if len(m.Columns) < 2 {
			this.score = len(header) // one word that is also a heading says little
		}
		if this.beats(best) {
			best = this
		}
		if known {
			break
		}
	}
	return best
}

func (f found) beats(best found) bool { return !best.known && (f.known || f.score > best.score) }

// Unmapped is the error for a table whose columns are not known.
type Unmapped struct {
	error
	// Guess is a mapping to start from.
	Guess Mapping
}

func (u Unmapped) Unwrap() error { return u.error }

func (f found) unmapped(layout Layout, mappings []Mapping) error {
	if f.mapping.WooCommerce {
		err := refusal.Invalid(words.Of("imports.no_currency", nil))
		return Unmapped{err, f.mapping}
	}
	header := headingsOf(f.header.Cells)
	why := words.Of("imports.unusual_headings", nil)
	if err := layout.check(f.mapping); err != nil {
		why = refusal.Text(err)
	}
	if _, lacks := shopifyMapping(header); layout.Kind == OfOrders && len(lacks) < len(shopifyNeeds)/2 {
		why = words.Of("imports.shopify_lacks", words.Args{"columns": words.Plain(strings.Join(lacks, ", "))})
	}
	for _, m := range mappings {
		if m.Kind == layout.Kind && m.Header == "" && len(m.lacks(header)) > 0 {
			columns := strings.Join(m.lacks(header), ", ")
			why = words.Of("imports.mapped_column_missing", words.Args{"columns": words.Plain(columns)})
		}
	}
	return Unmapped{refusal.Invalid(words.Of("imports.unmapped", words.Args{"why": why})), f.mapping}
}
