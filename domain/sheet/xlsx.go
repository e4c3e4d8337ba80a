package sheet

import (
	"cmp"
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
		err = w.book.SetSheetName(w.book.GetSheetName(0), table.Name)
	} else if err = w.sheet.Flush(); err == nil {
		_, err = w.book.NewSheet(table.Name)
	}
	if err != nil {
		return err
	}
	if w.sheet, err = w.book.NewStreamWriter(table.Name); err != nil {
		return err
	}
	w.table, w.rows = table, 0
	return cmp.Or(
		w.sheet.SetColWidth(1, len(table.Columns), columnWidth),
		w.sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
		w.Row(table.Columns))
}

func (w *xlsxWriter) Row(cells []string) error {
	if w.rows++; w.rows > excelize.TotalRows {
		return fault.TooLarge.Errorf("A worksheet holds only %d rows. Use CSV.", excelize.TotalRows)
	}
	row := make([]any, len(cells))
	for i, text := range cells {
		// The text format also keeps a long reference that someone types in from becoming a number.
		cell, format := excelize.Cell{Value: text}, textFormat
		if whole, fraction, _ := strings.Cut(strings.TrimPrefix(text, "-"), "."); w.table.isNumber(i, text) && len(whole+fraction) <= exactDigits {
			cell.Value, _ = strconv.ParseFloat(text, 64)
			format = strings.TrimSuffix("0."+strings.Repeat("0", len(fraction)), ".")
		}
		var err error
		if cell.StyleID = w.styles[format]; cell.StyleID == 0 {
			if cell.StyleID, err = w.book.NewStyle(&excelize.Style{CustomNumFmt: &format}); err != nil {
				return err
			}
			w.styles[format] = cell.StyleID
		}
		row[i] = cell
	}
	return w.sheet.SetRow("A"+strconv.Itoa(w.rows), row)
}
