package order

import (
	"maps"
	"slices"
)

// Units counts units by line.
type Units map[LineID]int

// Lines lists the lines in a fixed order.
func (u Units) Lines() []LineID { return slices.Sorted(maps.Keys(u)) }

// Covers reports whether u has at least as many of each line as other.
func (u Units) Covers(other Units) bool {
	for line, n := range other {
		if u[line] < n {
			return false
		}
	}
	return true
}

// Less is a copy of u without the units of other.
func (u Units) Less(other Units) Units {
	left := make(Units, len(u))
	left.Add(u)
	left.Take(other)
	return left
}

// Take removes the wanted units from u, in place, and returns those that u did not have.
// Use [Units.Less] to leave u unchanged.
func (u Units) Take(wanted Units) (short Units) {
	short = Units{}
	for line, n := range wanted {
		if n > u[line] {
			short[line] = n - u[line]
		}
		u[line] -= n
		if u[line] <= 0 {
			delete(u, line)
		}
	}
	return short
}

// Add adds more to u, in place.
func (u Units) Add(more Units) {
	for line, n := range more {
		u[line] += n
	}
}

func (u Units) count() (n int) {
	for _, units := range u {
		n += units
	}
	return n
}
