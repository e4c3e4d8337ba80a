package refund

import (
	"cmp"
	"slices"
	"sync"
	"time"
	_ "time/tzdata" // a window must not depend on the host's zone files

	"github.com/refundry/refundry/domain/fault"
)

// Zone is an IANA time zone. The zero Zone is UTC.
type Zone struct{ location *time.Location }

var zones sync.Map // by name: loading a zone parses its whole history

// Location returns the zone for use with package time.
func (z Zone) Location() *time.Location { return cmp.Or(z.location, time.UTC) }

// MarshalText writes the zone's name.
func (z Zone) MarshalText() ([]byte, error) { return []byte(z.Location().String()), nil }

// UnmarshalText reads a zone's name.
func (z *Zone) UnmarshalText(text []byte) error {
	name := string(text)
	if known, ok := zones.Load(name); ok {
		z.location, _ = known.(*time.Location)
		return nil
	}
	location, err := time.LoadLocation(name)
	if err != nil || name == "Local" {
		return fault.Invalid.Errorf("time_zone %q is not a zone name such as Europe/Berlin", name)
	}
	zones.Store(name, location)
	z.location = location
	return nil
}

// Date is a calendar date written as 2026-12-24, so that dates compare as text.
type Date string

// day counts calendar days since 1970, in the policy's zone.
type day int

const secondsADay = 24 * 60 * 60

func (p *Policy) day(t time.Time) day {
	year, month, date := t.In(p.TimeZone.Location()).Date()
	return day(time.Date(year, month, date, 0, 0, 0, 0, time.UTC).Unix() / secondsADay)
}

func (d day) midnight() time.Time { return time.Unix(int64(d)*secondsADay, 0).UTC() }
func (d day) date() Date          { return Date(d.midnight().Format(time.DateOnly)) }

// Weekday is a day of the week in lower-case English.
type Weekday string

// Weekdays lists them as package time numbers them.
var Weekdays = []Weekday{"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"}

// RestDays is the calendar by which the law moves deadlines.
type RestDays struct {
	Weekdays []Weekday `json:"weekdays,omitempty"`
	Dates    []Date    `json:"dates,omitempty"`
	// WorkingDates are worked although they fall on a resting weekday.
	WorkingDates []Date `json:"working_dates,omitempty"`
}

func (r RestDays) rests(d day) bool {
	weekday := Weekdays[d.midnight().Weekday()]
	if slices.Contains(r.Dates, d.date()) {
		return true
	}
	return slices.Contains(r.Weekdays, weekday) && !slices.Contains(r.WorkingDates, d.date())
}

// nextWorking returns d, or the first working day after it. A valid policy has one in every week.
func (r RestDays) nextWorking(d day) day {
	for r.rests(d) {
		d++
	}
	return d
}

// Deadline is how soon the money must go back.
type Deadline struct {
	Days        int  `json:"days"`
	WorkingDays bool `json:"working_days,omitempty"`
	// FromReturn counts from the day that the goods came back, and not from the request.
	FromReturn bool `json:"from_return,omitempty"`
}

// due is the last day for a refund whose time runs from start.
func (p *Policy) due(d Deadline, start time.Time) Date {
	last := p.day(start)
	if !d.WorkingDays {
		return (last + day(d.Days)).date()
	}
	for range d.Days {
		last = p.RestDays.nextWorking(last + 1)
	}
	return last.date()
}
