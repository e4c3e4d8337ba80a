// Package calendar holds time zones and dates in the form in which they are stored. It imports only fault.
package calendar

import (
	"cmp"
	"sync"
	"time"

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

// Date is a calendar date written as 2026-12-24, so that dates compare as text. In a policy, 12-24 is that day of each
// year.
type Date string

const yearlyLength = len("12-24")

// Yearly reports whether the date has no year.
func (d Date) Yearly() bool { return len(d) == yearlyLength }

// EachYear is the date without its year.
func (d Date) EachYear() Date { return d[max(0, len(d)-yearlyLength):] }
