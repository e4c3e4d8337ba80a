package imports

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/words"
)

var (
	yearFirst = regexp.MustCompile(`^(\d{4})[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})日?`)
	shortHour = regexp.MustCompile(`( [+-])(\d)$`)
	unixTime  = regexp.MustCompile(`^(\d{10})(\d{3}|\.\d+)?$`)
	serial    = regexp.MustCompile(`^\d{5}([.,]\d+)?$`)
	isoT      = regexp.MustCompile(`(\d)T(\d)`)
	ordinal   = regexp.MustCompile(`(\d)(?:ST|ND|RD|TH|\.) `)
	weekday   = regexp.MustCompile(`^(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]* `)
	spellings = strings.NewReplacer(
		", ", " ", " AT ", " ",
		" UTC+", " +", " UTC-", " -", " GMT+", " +", " GMT-", " -", " UTC", "Z", " GMT", "Z",
		"SEPT ", "SEP ", "A.M.", "AM", "P.M.", "PM",
	)
	dates = []string{
		"2006-1-2", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006",
		"2-Jan-2006", "2-Jan-06", "20060102",
	}
	clocks  = []string{" 15:04:05", " 15:04", " 3:04:05 PM", " 3:04 PM", " 3:04PM", ""}
	offsets = []string{"", " -0700", "Z07:00", " Z07:00", "-0700", "-07", " -07"}
)

// The years in which a shop's dates can be. Any other year is a mistake, unless it is in noYears, which programs use
// for "no date".
const firstYear, lastYear = 1990, 2068

var noYears = []int{1, 1753, 1899, 1900, 1969, 1970, 9999}

// calendar is what is known of how a file writes its times.
type calendar struct {
	zone   *time.Location
	chosen DateOrder
	shown  func() *evidence
}

// parse reads a time as people and spreadsheets write it. A time with no offset is in the shop's zone. A date with no
// time means noon, so that it is the same day in nearby zones.
func (c calendar) parse(typed string) (time.Time, error) {
	if typed == "" || typed == "0" || typed == "NaT" || isPlaceholder(typed) || strings.HasPrefix(typed, "0000-00-00") {
		return time.Time{}, nil
	}
	t, err := c.read(typed)
	switch {
	case err == nil && t.Year() >= firstYear && t.Year() <= lastYear:
		return t.UTC(), nil
	case err == nil && slices.Contains(noYears, t.Year()):
		return time.Time{}, nil
	case err == nil || errors.Is(err, errNoTime):
		err = refusal.Invalid(words.Of("imports.not_a_time", words.Args{"value": quoted(typed)}))
	}
	return time.Time{}, err
}

var errNoTime = errors.New("no spelling of a time fits")

func (c calendar) read(typed string) (t time.Time, err error) {
	const longest = 100
	if len(typed) > longest {
		return t, errNoTime
	}
	for _, usual := range []string{time.RFC3339, "2006-01-02 15:04:05 -0700"} {
		if t, err := time.Parse(usual, typed); err == nil {
			return t, nil
		}
	}
	text := spellings.Replace(strings.ToUpper(strings.Join(strings.Fields(norm.NFKC.String(typed)), " ")))
	if parts := unixTime.FindStringSubmatch(text); parts != nil {
		seconds, _ := strconv.ParseInt(parts[1], 10, 64)
		return time.Unix(seconds, 0), nil
	}
	if serial.MatchString(text) {
		text = epoch(1900).spell(strings.Replace(text, ",", ".", 1), aTime)
	}
	text = yearFirst.ReplaceAllString(weekday.ReplaceAllString(isoT.ReplaceAllString(text, "$1 $2"), ""), "$1-$2-$3")
	text = shortHour.ReplaceAllString(ordinal.ReplaceAllString(text, "$1 "), "${1}0$2")
	if date, ok := numericDateOf(text); ok {
		text, err = c.inOrder(date, typed)
		if err != nil {
			return t, err
		}
	}
	for _, date := range dates {
		for _, clock := range clocks {
			for _, offset := range offsets {
				t, err := time.ParseInLocation(date+clock+offset, text, cmp.Or(c.zone, time.UTC))
				if err != nil || offset == "" && c.zone == nil {
					continue
				}
				if clock == "" {
					t = time.Date(t.Year(), t.Month(), t.Day(), 12, 0, 0, 0, t.Location())
				}
				return t, nil
			}
		}
	}
	return t, errNoTime
}
