package imports

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// headBytes is how much of a file is searched for its header.
const headBytes = 64 << 10

// row is one record of a table.
type row struct {
	line    int
	cells   []string
	columns map[string]int
	zone    *time.Location
	// problem is the first thing found wrong with it.
	problem error
}

// key folds a column's name, so that "Received at" is received_at.
func key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// text returns the cell of a column, named by its key, or "" if the table has no such column.
func (r *row) text(column string) string {
	if i, ok := r.columns[column]; ok && i < len(r.cells) {
		return strings.TrimSpace(r.cells[i])
	}
	return ""
}

func (r *row) fail(column string, err error) {
	if r.problem == nil && err != nil {
		r.problem = invalid("%s: %s", column, err)
	}
}

func newReader(text io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(text)
	reader.Comma, reader.FieldsPerRecord = separator, -1
	return reader
}

// findHeader looks, under each separator, for the first row that has the required columns.
func findHeader(head []byte, required []string) (separator rune, header []string, missing []string) {
	missing = required
	for _, separator := range ",;\t|" {
		reader := newReader(bytes.NewReader(head), separator)
		reader.LazyQuotes = true
		for cells, err := reader.Read(); err == nil; cells, err = reader.Read() {
			lacks := slices.DeleteFunc(slices.Clone(required), func(name string) bool {
				return slices.ContainsFunc(cells, func(cell string) bool { return key(cell) == key(name) })
			})
			if len(lacks) == 0 {
				return separator, cells, nil
			}
			if len(lacks) < len(missing) {
				missing = lacks
			}
		}
	}
	return 0, nil, missing
}

// eachRow calls each for every row below the header that is not empty.
func eachRow(text *bufio.Reader, zone *time.Location, what string, required []string, each func(*row) error) error {
	head, _ := text.Peek(headBytes)
	separator, header, missing := findHeader(head, required)
	if header == nil {
		return invalid("this is not JSON or %s: it has no column %s", what, strings.Join(missing, ", "))
	}
	columns := map[string]int{}
	for i, name := range header {
		if _, twice := columns[key(name)]; twice && key(name) != "" {
			return invalid("two columns are called %q", name)
		}
		columns[key(name)] = i
	}
	reader, below := newReader(text, separator), false
	for {
		cells, err := reader.Read()
		r := &row{cells: cells, columns: columns, zone: zone}
		malformed, isMalformed := errors.AsType[*csv.ParseError](err)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case isMalformed:
			r.line, r.problem = malformed.StartLine, invalid("a quotation mark is out of place; put the cell in quotes, and double the marks inside it")
		case err != nil:
			return err
		default:
			r.line, _ = reader.FieldPos(0)
			r.problem = checkCells(cells, len(header))
		}
		if slices.Equal(cells, header) {
			below = true
		} else if below && (isMalformed || strings.TrimSpace(strings.Join(cells, "")) != "") {
			if err := each(r); err != nil {
				return err
			}
		}
	}
}

func checkCells(cells []string, columns int) error {
	switch {
	case slices.ContainsFunc(cells, func(cell string) bool { return !utf8.ValidString(cell) || strings.ContainsRune(cell, 0) }):
		return errEncoding
	case strings.TrimSpace(strings.Join(cells[min(columns, len(cells)):], "")) != "":
		return invalid("the row has %d cells, but the header has %d; a cell may lack its quotes", len(cells), columns)
	}
	return nil
}
