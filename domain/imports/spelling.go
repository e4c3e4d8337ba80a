package imports

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
)

// DateOrder says how to read 03/04/2026.
type DateOrder string

// The two readings.
const (
	DayFirst   DateOrder = "day_first"
	MonthFirst DateOrder = "month_first"
)

// Spelling is a person's choice for the values that have two readings.
type Spelling struct {
	Dates    DateOrder  `json:"dates,omitempty"`
	Decimals money.Mark `json:"decimals,omitempty"`
}

// Check refuses a choice that does not exist.
func (s Spelling) Check() error {
	if err := fault.OneOf("dates", cmp.Or(s.Dates, DayFirst), []DateOrder{DayFirst, MonthFirst}); err != nil {
		return err
	}
	return fault.OneOf("decimals", cmp.Or(s.Decimals, money.Point), []money.Mark{money.Point, money.Comma})
}

// evidence has, for each spelling that some value of a table shows, the first line that does.
type evidence struct {
	// Dates with dots are apart, since they are usually day first whatever the others are.
	dates, dotted map[DateOrder]int
	decimals      map[money.Mark]int
	yearFirst     int
	// halfConverted has the columns of a workbook whose dates are text just where a number is above 12.
	// That is what a spreadsheet makes of dates that it reads in the wrong order.
	halfConverted map[Field]int
}

// settle takes the spelling that a file shows or, if it shows none or both, the chosen one.
// It settles nothing where the file contradicts the choice, and says so.
func settle[T ~string](chosen T, shown map[T]int) (spelling T, why string) {
	if len(shown) > 1 {
		return chosen, " (the file has both)"
	}
	for only, line := range shown {
		if chosen != "" && chosen != only {
			return "", fmt.Sprintf(" (%s was chosen, but line %d is %s)", chosen, line, only)
		}
		return only, ""
	}
	return chosen, ""
}

// survey reads the whole table a second time, which only a file with a doubtful value pays for.
func (t *table) survey() *evidence {
	if t.evidence != nil {
		return t.evidence
	}
	t.evidence = &evidence{}
	again := t.file
	if whole, ok := again.Reader.(io.ReaderAt); ok {
		again.Reader, again.sample = io.NewSectionReader(whole, 0, math.MaxInt64), nil
	} else if again.sample == nil {
		return t.evidence
	}
	// Evidence from a part of the file is none: the rest might contradict it.
	if seen, err := gather(again, t.layout); err == nil {
		t.evidence = seen
	}
	return t.evidence
}

func gather(file File, layout Layout) (*evidence, error) {
	source, err := open(file)
	if err != nil {
		return nil, err
	}
	defer source.close()
	t, err := source.table(file, layout)
	if err != nil {
		return nil, err
	}
	seen := &evidence{
		dates:         map[DateOrder]int{},
		dotted:        map[DateOrder]int{},
		decimals:      map[money.Mark]int{},
		halfConverted: map[Field]int{},
	}
	return seen, t.each(func(r *Row) error {
		for _, c := range layout.Columns {
			switch {
			case r.problem != nil:
			case c.holds == aTime:
				seen.noteDate(c.Field, r.cell(c.Field), r.Line)
			// A workbook's own numbers say nothing of how its text is written.
			case c.holds == anAmount && (t.epoch == 0 || strings.Contains(r.cell(c.Field), ",")):
				note(seen.decimals, markOf(r.cell(c.Field)), r.Line)
			}
		}
		return nil
	})
}

func (e *evidence) noteDate(field Field, text string, line int) {
	const never = -1
	date, numeric := numericDateOf(text)
	switch day, converted := convertedDay(text); {
	case converted && day > 12, numeric && date.shows() == "":
		e.halfConverted[field] = never
	case numeric:
		note(e.halfConverted, field, line)
		note(e.datesLike(date), date.shows(), line)
		if date.looksYearFirst() {
			e.yearFirst = cmp.Or(e.yearFirst, line)
		}
	}
}

func (e *evidence) datesLike(date numericDate) map[DateOrder]int {
	if date.dotted {
		return e.dotted
	}
	return e.dates
}

func note[T ~string](shown map[T]int, spelling T, line int) {
	if spelling != "" && shown[spelling] == 0 {
		shown[spelling] = line
	}
}
