package imports

import (
	"errors"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/imports/refusal"
	spreadsheet "github.com/refundry/refundry/domain/sheet"
	"github.com/refundry/refundry/domain/words"
)

// The limits of a workbook. Package sheet has those of its parts.
const (
	MaxWorkbook = 50 << 20
	MaxUnpacked = 512 << 20
	// maxCells limits the memory of a sheet's cells. A cell far to the right, or a text that many cells share, is small
	// in the file but large in memory.
	maxCells = 3 * MaxUnpacked
	// maxHeads bounds the top rows of all the sheets, which are kept while the header is sought.
	maxHeads = 32 << 20
)

var errManyCells = refusal.Of(fault.TooLarge, words.Of("imports.many_cells", nil))

// epoch is the year from which a workbook counts its dates. It is 0 for a text file.
type epoch int

func openWorkbook(file io.Reader) (source, error) {
	packed, err := io.ReadAll(io.LimitReader(file, MaxWorkbook+1))
	if err != nil {
		return source{}, err
	}
	if len(packed) > MaxWorkbook {
		return source{}, spreadsheet.TooLarge(words.Of("imports.limit_packed", words.Args{
			"mib": words.Number(MaxWorkbook >> 20),
		}))
	}
	book, err := spreadsheet.OpenWorkbook(packed, MaxUnpacked)
	if err != nil {
		return source{}, err
	}
	s := source{percent: func() int { return 0 }, close: func() { _ = book.Close() }}
	s.sheets, err = sheetsOf(book)
	if err != nil || len(s.sheets) == 0 {
		s.close()
		if errors.Is(err, errManyCells) {
			return source{}, err
		}
		return source{}, spreadsheet.ErrNoWorkbook
	}
	return s, nil
}

func sheetsOf(book *excelize.File) (sheets []sheet, err error) {
	props, err := book.GetWorkbookProps()
	if err != nil {
		return nil, err
	}
	forHeads := maxHeads
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		s := sheet{name: name, separator: ',', epoch: 1900}
		if props.Date1904 != nil && *props.Date1904 {
			s.epoch = 1904
		}
		s.below = func(header record, each func(record) error) error {
			return eachSheetRow(book, name, header.Line, new(maxCells), each)
		}
		err := eachSheetRow(book, name, 0, &forHeads, func(r record) error {
			s.head = append(s.head, r)
			if len(s.head) == headRows {
				return errStopWalk
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStopWalk) {
			return nil, err
		}
		sheets = append(sheets, s)
	}
	return sheets, nil
}

// eachSheetRow calls each for the rows below the line after. It subtracts their sizes from room, and fails when no room
// is left.
func eachSheetRow(book *excelize.File, name string, after int, room *int, each func(record) error) error {
	rows, err := book.Rows(name)
	if err != nil {
		return spreadsheet.ErrNoWorkbook
	}
	defer rows.Close()
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns()
		if err != nil {
			return spreadsheet.ErrNoWorkbook
		}
		size := sizeOf(cells)
		*room -= size
		if *room < 0 || size > MaxRecord {
			return errManyCells
		}
		if line > after && len(cells) > 0 {
			if err := each(record{Line: line, Cells: cells}); err != nil {
				return err
			}
		}
	}
	if rows.Error() != nil {
		return spreadsheet.ErrNoWorkbook
	}
	return nil
}

// spell writes a workbook's number as the text that it stands for in a column of this type.
// Other cells stay as they are.
func (e epoch) spell(cell string, of cellType) string {
	number, err := strconv.ParseFloat(cell, 64)
	switch {
	case err != nil:
	case of == aTime && number > 20_000 && number < 100_000: // the years 1954 to 2173
		day, _ := excelize.ExcelDateToTime(math.Floor(number), e == 1904)
		if _, part := math.Modf(number); part > 0 {
			return day.Add(time.Duration(math.Round(part*24*60*60)) * time.Second).Format(time.DateTime)
		}
		return day.Format(time.DateOnly)
	case of == anAmount && (len(cell) > 15 || strings.ContainsAny(cell, "eE")):
		// A workbook keeps 76.07 as 76.069999999999993, and a sum may be off in its last digits.
		return strconv.FormatFloat(math.Round(number*1e8)/1e8, 'f', -1, 64)
	}
	return cell
}
