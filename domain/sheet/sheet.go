// Package sheet writes tables as CSV or XLSX, a row at a time, so that no cell runs as a formula, and reads them back.
// It imports only fault, refusal and words.
package sheet

import (
	"io"
	"strings"
	"unicode"

	"github.com/refundry/refundry/domain/fault"
)

// Format is a kind of file, named by its extension.
type Format string

// The formats.
const (
	CSV  Format = "csv"
	XLSX Format = "xlsx"
)

// ParseFormat reads an extension.
func ParseFormat(extension string) (Format, error) {
	if format := Format(strings.ToLower(strings.TrimPrefix(extension, "."))); format == CSV || format == XLSX {
		return format, nil
	}
	return "", fault.Invalid.Errorf("The file must be .csv or .xlsx.")
}

// MediaType is the format's name in HTTP.
func (f Format) MediaType() string {
	if f == XLSX {
		return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	}
	return "text/csv; charset=utf-8"
}

// Table is a worksheet of a workbook, or a run of rows under a header in a CSV file.
type Table struct {
	Name    string
	Columns []string
	// Numbers names the columns whose cells are decimals. All other cells are text.
	Numbers []string
}

// Writer takes tables, each followed by its rows.
type Writer interface {
	Begin(Table) error
	Row(cells []string) error
}

// Write makes a file of what fill writes.
func (f Format) Write(out io.Writer, fill func(Writer) error) error {
	if f == XLSX {
		return writeXLSX(out, fill)
	}
	return writeCSV(out, fill)
}

// Line puts text on one line, without the characters that one of the formats cannot give back.
func Line(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, text))
}
