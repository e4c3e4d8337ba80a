package policy

import (
	"slices"
	"time"

	"github.com/refundry/refundry/domain/calendar"

	_ "time/tzdata" // a window must not depend on the host's zone files
)

// Day counts calendar days since 1970, in the policy's zone.
type Day int

const secondsADay = 24 * 60 * 60

// DayOf is the day on which a time falls, in the policy's zone.
func (p *Policy) DayOf(t time.Time) Day {
	year, month, date := t.In(p.TimeZone.Location()).Date()
	return Day(time.Date(year, month, date, 0, 0, 0, 0, time.UTC).Unix() / secondsADay)
}

func (d Day) midnight() time.Time { return time.Unix(int64(d)*secondsADay, 0).UTC() }

// Date writes the day as a date.
func (d Day) Date() calendar.Date { return calendar.Date(d.midnight().Format(time.DateOnly)) }

// Weekday is a day of the week in lower-case English.
type Weekday string

// Weekdays lists them as package time numbers them.
var Weekdays = []Weekday{"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"}

// RestDays are the weekends and holidays that a deadline may skip.
type RestDays struct {
	Weekdays []Weekday       `json:"weekdays,omitempty"`
	Dates    []calendar.Date `json:"dates,omitempty"`
	// WorkingDates are worked although they fall on a resting weekday.
	WorkingDates []calendar.Date `json:"working_dates,omitempty"`
}

func (r RestDays) rests(d Day) bool {
	weekday := Weekdays[d.midnight().Weekday()]
	if lists(r.Dates, d) {
		return true
	}
	return slices.Contains(r.Weekdays, weekday) && !lists(r.WorkingDates, d)
}

func lists(dates []calendar.Date, d Day) bool {
	date := d.Date()
	return slices.Contains(dates, date) || slices.Contains(dates, date.EachYear())
}

// nextWorking returns d, or the first working day after it. A valid policy always has one to come.
func (r RestDays) nextWorking(d Day) Day {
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

// Due is the last day for a refund whose time runs from start.
func (p *Policy) Due(d Deadline, start time.Time) calendar.Date {
	last := p.DayOf(start)
	if !d.WorkingDays {
		return (last + Day(d.Days)).Date()
	}
	for range d.Days {
		last = p.RestDays.nextWorking(last + 1)
	}
	return last.Date()
}
