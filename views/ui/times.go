package ui

import (
	"cmp"
	"fmt"
	"time"

	"github.com/refundry/refundry/domain/metrics"
	"github.com/refundry/refundry/domain/ticket"
)

const (
	DateLayout = "2 Jan 2006"
	// recently is how long a moment is shown with its time of day, even if it was last year.
	recently = 60 * 24 * time.Hour
)

// ShopZone is the shop's time zone.
func (f Frame) ShopZone() *time.Location { return f.Tenant.Settings.Zone.Location() }

// ReaderZone is the reader's time zone if it is known, or else the shop's.
func (f Frame) ReaderZone() *time.Location { return cmp.Or(f.Zone, f.ShopZone()) }

// When writes a moment in the reader's zone.
func (f Frame) When(t time.Time) string {
	t, now := t.In(f.ReaderZone()), f.Now.In(f.ReaderZone())
	switch {
	case t.Year() != now.Year() && now.Sub(t).Abs() > recently:
		return t.Format(DateLayout)
	case t.YearDay() == now.YearDay():
		return t.Format("today 15:04")
	}
	return t.Format("2 Jan 15:04")
}

// Day writes one of the shop's dates, which is the same for every reader.
func (f Frame) Day(t time.Time) string { return f.DayIn(f.ShopZone(), t) }

// DayIn writes a date in a zone. It names the zone if the reader's own date was different at that moment.
func (f Frame) DayIn(zone *time.Location, t time.Time) string {
	day := t.In(zone).Format(DateLayout)
	if day != t.In(f.ReaderZone()).Format(DateLayout) {
		return fmt.Sprintf("%s (%s)", day, zone)
	}
	return day
}

// elsewhere reports whether the reader's clock differs from the shop's.
func (f Frame) elsewhere() bool {
	_, here := f.Now.In(f.ReaderZone()).Zone()
	_, there := f.Now.In(f.ShopZone()).Zone()
	return here != there
}

// ShopDays tells a reader in another time zone that a page counts the shop's days.
func (f Frame) ShopDays() string {
	return OnlyIf(f.elsewhere(), fmt.Sprintf("Days are the shop's, in %s.", f.ShopZone()))
}

// RoughDuration writes a length of time in its largest unit.
func RoughDuration(d time.Duration) string {
	switch {
	case d >= 48*time.Hour:
		return fmt.Sprintf("%d d", d.Round(24*time.Hour)/(24*time.Hour))
	case d >= time.Hour:
		return fmt.Sprintf("%d h", d/time.Hour)
	}
	return fmt.Sprintf("%d min", max(0, d/time.Minute))
}

// LocalTime is how a datetime-local field writes its value.
const LocalTime = "2006-01-02T15:04"

// TomorrowMorning is 09:00 tomorrow for the reader, written as LocalTime.
func (f Frame) TomorrowMorning() string {
	year, month, day := f.Now.In(f.ReaderZone()).Date()
	return time.Date(year, month, day+1, 9, 0, 0, 0, f.ReaderZone()).Format(LocalTime)
}

// Today is the day that it is in the shop.
func (f Frame) Today() metrics.Day { return metrics.DayOf(f.Now, f.Tenant.Settings.Zone) }

// FineDuration writes a length of time finely enough that a change in it shows.
func FineDuration(d time.Duration) string {
	switch {
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < time.Minute:
		return fmt.Sprintf("%.1f s", d.Seconds())
	case d < time.Hour:
		return fmt.Sprintf("%.0f min", d.Minutes())
	case d < 48*time.Hour:
		return fmt.Sprintf("%.1f h", d.Hours())
	}
	return fmt.Sprintf("%.1f d", d.Hours()/24)
}

// Elapsed writes how long an event of a trace took.
func Elapsed(d time.Duration) string {
	switch {
	case d == 0:
		return ""
	case d < 10*time.Microsecond:
		return "<0.01 ms"
	case d >= time.Second:
		return fmt.Sprintf("%.2f s", d.Seconds())
	}
	return fmt.Sprintf("%.2f ms", d.Seconds()*1000)
}

// Pressing reports whether a deadline is less than a day away.
func (f Frame) Pressing(d ticket.Deadline) bool {
	return d.Kind != "" && d.At.Sub(f.Now) < ticket.Days(1)
}
