package sheet

import (
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/refundry/refundry/domain/fault"
)

const (
	// exactDigits is how many digits a spreadsheet's number keeps.
	exactDigits = 15
	textFormat  = "@"
	columnWidth = 18
)

// xlsxWriter gives each cell its type, so none needs a guard. Long sheets wait in temporary files.
type xlsxWriter struct {
	book   *excelize.File
	sheet  *excelize.StreamWriter
	table  Table
	rows   int
	styles map[string]int // by number format
}

func writeXLSX(out io.Writer, fill func(Writer) error) (err error) {
	w := &xlsxWriter{book: excelize.NewFile(), styles: map[string]int{}}
	defer func() { err = errors.Join(err, w.book.Close()) }()
	if err := fill(w); err != nil {
		return err
	}
	if err := w.sheet.Flush(); err != nil {
		return err
	}
	return w.book.Write(out)
}

func (w *xlsxWriter) Begin(table Table) (err error) {
	if w.sheet == nil {
		// A new workbook already has one sheet.
		if err := w.book.SetSheetName(w.book.GetSheetName(0), table.Name); err != nil {
			return err
		}
	} else {
		if err := w.sheet.Flush(); err != nil {
			return err
		}
		if _, err := w.book.NewSheet(table.Name); err != nil {
			return err
		}
	}
	w.sheet, err = w.book.NewStreamWriter(table.Name)
	if err != nil {
		return err
	}
	w.table = table
	w.rows = 0
	if err := w.sheet.SetColWidth(1, len(table.Columns), columnWidth); err != nil {
		return err
	}
	frozenHeader := &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	if err := w.sheet.SetPanes(frozenHeader); err != nil {
		return err
	}
	return w.Row(table.Columns)
}

func (w *xlsxWriter) Row(cells []string) error {
	w.rows++
	if w.rows > excelize.TotalRows {
		return fault.TooLarge.Errorf("A worksheet holds only %d rows. Use CSV.", excelize.TotalRows)
	}
	row := make([]any, len(cells))
	for i, text := range cells {
		cell := excelize.Cell{Value: text}
		// The text format also keeps a long reference that someone types in from becoming a number.
		format := textFormat
		whole, fraction, _ := strings.Cut(strings.TrimPrefix(text, "-"), ".")
		if w.table.isNumber(i, text) && len(whole+fraction) <= exactDigits {
			cell.Value, _ = strconv.ParseFloat(text, 64)
			format = strings.TrimSuffix("0."+strings.Repeat("0", len(fraction)), ".")
		}
		cell.StyleID = w.styles[format]
		if cell.StyleID == 0 {
			var err error
			cell.StyleID, err = w.book.NewStyle(&excelize.Style{CustomNumFmt: &format})
			if err != nil {
				return err
			}
			w.styles[format] = cell.StyleID
		}
		row[i] = cell
	}
	return w.sheet.SetRow("A"+strconv.Itoa(w.rows), row)
}
