package imports

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/words"
)

const separators = ",;\t|"

// textSheets lists the ways in which text might be a table: one for each separator.
func textSheets(text io.Reader, head []byte) (sheets []sheet) {
	for _, separator := range separators {
		s := sheet{separator: separator}
		reader := newReader(bytes.NewReader(head), separator, true)
		for cells, err := reader.Read(); err == nil && len(s.head) < headRows; cells, err = reader.Read() {
			end := int(reader.InputOffset())
			s.head = append(s.head, record{Cells: cells, Line: 1 + bytes.Count(head[:end-1], []byte("\n")), end: end})
		}
		s.below = func(header record, each func(record) error) error {
			if _, err := io.CopyN(io.Discard, text, int64(header.end)); err != nil {
				return err
			}
			rest := &window{text: text, line: header.Line + 1, separator: string(separator)}
			return eachRecord(rest, separator, header, each)
		}
		sheets = append(sheets, s)
	}
	return sheets
}

func newReader(text io.Reader, separator rune, lazy bool) *csv.Reader {
	reader := csv.NewReader(text)
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = lazy
	// Trimming would take a tab, and so an empty cell, for a space.
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

func eachRecord(text *window, separator rune, header record, each func(record) error) error {
	reader := newReader(text, separator, false)
	narrowest := len(headingsOf(header.Cells))
	for {
		cells, err := reader.Read()
		raw := text.releaseUntil(reader.InputOffset())
		malformed, ok := errors.AsType[*csv.ParseError](err)
		switch {
		case ok:
			err = eachMisquoted(raw, separator, header.Line+malformed.StartLine, each)
		case errors.Is(err, io.EOF):
			return nil
		case err == nil:
			line, _ := reader.FieldPos(0)
			r := record{Line: header.Line + line, Cells: cells}
			// Some programs leave out a row's last empty cells, but then earlier rows show it.
			if len(cells) < narrowest && !bytes.HasSuffix(raw, []byte("\n")) {
				r.Flaw = words.Of("imports.row_cut_short", nil)
			}
			narrowest = min(narrowest, len(cells))
			err = each(r)
		}
		if err != nil {
			return err
		}
	}
}

// eachMisquoted reads text that breaks the rules for quotation marks. If no cell begins with a quotation mark, as in
// 12" Pan, the text is still clear. Otherwise an open quote may hide later rows, so each line is rejected by itself.
func eachMisquoted(raw []byte, separator rune, first int, each func(record) error) error {
	flaw := words.Of("imports.stray_quote", words.Args{"line": words.Number(first)})
	beginsWithQuote := func(cell string) bool { return strings.HasPrefix(strings.TrimSpace(cell), `"`) }
	line := first
	for text := range strings.Lines(strings.TrimLeft(string(raw), "\r\n")) {
		r := record{Line: line, Cells: strings.Split(strings.TrimRight(text, "\r\n"), string(separator))}
		if slices.ContainsFunc(r.Cells, beginsWithQuote) {
			// A reader with lazy quotes refuses nothing, so there is no error to check.
			r.Cells, _ = newReader(strings.NewReader(text), separator, true).Read()
			r.Flaw = flaw
		} else if line > first {
			r.Flaw = flaw
		}
		if err := each(r); err != nil {
			return err
		}
		line++
	}
	return nil
}
