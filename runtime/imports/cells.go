package imports

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/refundry/refundry/runtime/refund"
)

func (r *row) money(column string, currency refund.Currency) refund.Amount {
	amount, err := currency.ParseTyped(r.text(key(column)))
	r.fail(column, err)
	return amount
}

var wholeNumber = regexp.MustCompile(`^(\d{1,9})([.,]0{1,2})?$`)

func (r *row) count(column string) int {
	text := r.text(key(column))
	parts := wholeNumber.FindStringSubmatch(text)
	if parts == nil {
		r.fail(column, invalid("%q is not a whole number", text))
		return 0
	}
	n, _ := strconv.Atoi(parts[1])
	return n
}

func (r *row) yes(column string, blank bool) bool {
	switch text := r.text(key(column)); strings.ToLower(text) {
	case "":
		return blank
	case "true", "yes", "y", "1":
		return true
	case "false", "no", "n", "0":
	default:
		r.fail(column, invalid("%q is neither true nor false", text))
	}
	return false
}

func (r *row) time(column string) time.Time {
	t, err := ParseTime(r.text(key(column)), r.zone)
	r.fail(column, err)
	return t
}

var (
	yearFirst = regexp.MustCompile(`^(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?`)
	yearLast  = regexp.MustCompile(`^(\d{1,2})([-/.])(\d{1,2})[-/.](\d{4}|\d{2})\b`)
	dates     = []string{"2006-1-2", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2-Jan-2006", "2-Jan-06", "Mon 2 Jan 2006"}
	clocks    = []string{" 15:04:05", " 15:04", " 3:04:05 PM", " 3:04 PM", ""}
	offsets   = []string{" -0700", "", "Z07:00", " Z07:00", "-0700", "-07"}
	spellings = strings.NewReplacer(", ", " ", " UTC", "Z", " GMT", "Z", " am", " AM", " pm", " PM")
	isoT      = regexp.MustCompile(`(\d)T(\d)`)
)

// ParseTime reads a time as people and spreadsheets write it. One with no offset is in zone.
// It refuses a date such as 03/04/2026, whose day and month could be either way round.
func ParseTime(typed string, zone *time.Location) (time.Time, error) {
	if t, err := time.Parse(time.RFC3339, typed); err == nil || typed == "" {
		return t.UTC(), nil
	}
	text := isoT.ReplaceAllString(spellings.Replace(strings.Join(strings.Fields(typed), " ")), "$1 $2")
	text = yearFirst.ReplaceAllString(text, "$1-$2-$3")
	if parts := yearLast.FindStringSubmatch(text); parts != nil {
		day, _ := strconv.Atoi(parts[1])
		month, _ := strconv.Atoi(parts[3])
		year := "20"[:4-len(parts[4])] + parts[4]
		if month > 12 {
			day, month = month, day
		} else if day <= 12 && day != month && parts[2] != "." {
			return time.Time{}, invalid("%q could be day first or month first; write %s-%02d-%02d or %s-%02d-%02d", typed, year, month, day, year, day, month)
		}
		text = fmt.Sprintf("%s-%d-%d%s", year, month, day, text[len(parts[0]):])
	}
	for _, date := range dates {
		for _, clock := range clocks {
			for _, offset := range offsets {
				if t, err := time.ParseInLocation(date+clock+offset, text, zone); err == nil {
					return t.UTC(), nil
				}
			}
		}
	}
	return time.Time{}, invalid("%q is not a time; write it like 2026-03-08 09:00:00 +0100", typed)
}
