package imports

import (
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/words"
)

var yearLast = regexp.MustCompile(`^(\d{1,2})([-/.])(\d{1,2})[-/.](\d{4}|\d{2})\b`)

// numericDate is a date such as 03/04/2026, which may be day first or month first. rest is the text after it.
type numericDate struct {
	first, second int
	year, rest    string
	dotted        bool
}

func numericDateOf(text string) (date numericDate, ok bool) {
	parts := yearLast.FindStringSubmatch(text)
	if parts == nil {
		return date, false
	}
	date.first, _ = strconv.Atoi(parts[1])
	date.second, _ = strconv.Atoi(parts[3])
	date.year = parts[4]
	date.rest = text[len(parts[0]):]
	date.dotted = parts[2] == "."
	return date, true
}

// provenOrder returns the only order in which the date is valid, or "" if it is valid in both.
func (d numericDate) provenOrder() DateOrder {
	switch {
	case d.second > 12:
		return MonthFirst
	case d.first > 12:
		return DayFirst
	}
	return ""
}

func (d numericDate) mayBeYearFirst() bool { return len(d.year) == 2 && d.first >= 20 }

// looksYearFirst is for 26/04/03, which is likelier to be in 2026 than in 2003.
func (d numericDate) looksYearFirst() bool { return d.mayBeYearFirst() && d.year < "20" }

// inOrder writes the date with its year first, or asks which way round it is.
func (c calendar) inOrder(d numericDate, typed string) (string, error) {
	if c.chosen == "" && (d.looksYearFirst() || d.mayBeYearFirst() && c.shown().yearFirst > 0) {
		return "", question{refusal.Invalid(words.Of("imports.year_first", words.Args{"value": quoted(typed)}))}
	}
	year := "20"[:4-len(d.year)] + d.year // a year of two digits is in this century
	dayFirst := fmt.Sprintf("%s-%02d-%02d", year, d.second, d.first)
	monthFirst := fmt.Sprintf("%s-%02d-%02d", year, d.first, d.second)
	order := d.provenOrder()
	var why words.Text
	if order == "" && d.first != d.second {
		order, why = chooseSpelling(c.chosen, c.shown().datesLike(d))
	}
	switch {
	case order == MonthFirst:
		return monthFirst + d.rest, nil
	case order == DayFirst, d.first == d.second, d.dotted && why.IsZero():
		return dayFirst + d.rest, nil
	}
	return "", question{refusal.Invalid(words.Of("imports.ambiguous_date", words.Args{
		"value":       quoted(typed),
		"day_first":   words.Plain(dayFirst),
		"month_first": words.Plain(monthFirst),
		"why":         why,
	}))}
}

// convertedDay gives the day of the month of a date as epoch.spell writes it.
func convertedDay(text string) (day int, ok bool) {
	t, err := time.Parse(time.DateOnly, text[:min(len(text), len(time.DateOnly))])
	return t.Day(), err == nil
}
