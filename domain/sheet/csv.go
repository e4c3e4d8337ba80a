package sheet

import (
	"bufio"
	"encoding/csv"
	"io"
	"regexp"
	"slices"
)

// byteOrderMark tells Excel that the file is UTF-8.
const byteOrderMark = "\ufeff"

// A spreadsheet that splits at semicolons or tabs begins a cell after each of those too.
var (
	formula = regexp.MustCompile(`(^|[;\t\r\n])(\p{Zs}*['"=+\-@＝＋－＠])`)
	guarded = regexp.MustCompile(`(^|[;\t\r\n])'`)
	decimal = regexp.MustCompile(`^-?\d+(\.\d+)?$`)
)

// Guard puts an apostrophe wherever a spreadsheet could see the start of a formula.
func Guard(text string) string { return formula.ReplaceAllString(text, "$1'$2") }

// Unguard undoes Guard.
func Unguard(text string) string { return guarded.ReplaceAllString(text, "$1") }

// isNumber reports whether the cell of a column is written as a number.
func (t Table) isNumber(column int, cell string) bool {
	return column < len(t.Columns) && slices.Contains(t.Numbers, t.Columns[column]) && decimal.MatchString(cell)
}

type csvWriter struct {
	out   *csv.Writer
	table Table
	// width is that of the widest table so far. Many programs want every row to have it.
	width int
}

func writeCSV(out io.Writer, fill func(Writer) error) error {
	buffer := bufio.NewWriter(out)
	_, _ = buffer.WriteString(byteOrderMark) // its error stays for Flush
	w := &csvWriter{out: csv.NewWriter(buffer)}
	if err := fill(w); err != nil {
		return err
	}
	w.out.Flush()
	return buffer.Flush()
}

func (w *csvWriter) Begin(table Table) error {
	w.table, w.width = table, max(w.width, len(table.Columns))
	return w.Row(table.Columns)
}

func (w *csvWriter) Row(cells []string) error {
	row := make([]string, max(w.width, len(cells)))
	for i, cell := range cells {
		if w.table.isNumber(i, cell) {
			row[i] = cell
		} else {
			row[i] = Guard(cell)
		}
	}
	return w.out.Write(row)
}
