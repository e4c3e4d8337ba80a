package postal

import (
	"slices"
	"strings"
	"unicode"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/fault"
)

// MaxDepots is the most addresses for returns that a shop may have.
const MaxDepots = 50

// Depot is one of a shop's addresses for returns.
type Depot struct {
	// Countries are those whose customers send their goods here. With none, it serves every other country.
	Countries []string `json:"countries,omitempty"`
	Address   Address  `json:"address"`
}

// ParseDepot reads what a person typed.
func ParseDepot(countries string, address Address) (depot Depot, err error) {
	for _, code := range strings.FieldsFunc(countries, func(r rune) bool { return !unicode.IsLetter(r) }) {
		country, err := ParseCountry(code)
		if err != nil {
			return depot, err
		}
		depot.Countries = append(depot.Countries, country)
	}
	depot.Countries = slices.Compact(slices.Sorted(slices.Values(depot.Countries)))
	depot.Address, err = address.Checked()
	return depot, err
}

// Serves names the depot's countries. No two of a shop's depots serve the same.
func (d Depot) Serves() string {
	if len(d.Countries) == 0 {
		return "every other country"
	}
	return strings.Join(d.Countries, ", ")
}

// Depots are all of a shop's.
type Depots []Depot

// For finds the address to which a country's customers send their goods.
func (all Depots) For(country string) (Address, bool) {
	depot, found := lo.Find(all, func(d Depot) bool { return slices.Contains(d.Countries, strings.ToUpper(country)) })
	if !found {
		depot, found = lo.Find(all, func(d Depot) bool { return len(d.Countries) == 0 })
	}
	return depot.Address, found
}

// Lines is what a country's customers write on their parcel. otherwise is the shop's address as one line of text.
func (all Depots) Lines(country, otherwise string) []string {
	if address, found := all.For(country); found {
		return address.Lines()
	}
	return lo.Compact([]string{otherwise})
}

// Without is a copy without the depot that serves those countries.
func (all Depots) Without(serves string) Depots {
	return slices.DeleteFunc(slices.Clone(all), func(d Depot) bool { return d.Serves() == serves })
}

// With is a copy with one more depot, which replaces any that serves exactly the same countries.
func (all Depots) With(next Depot) (Depots, error) {
	others := all.Without(next.Serves())
	for _, other := range others {
		if shared := lo.Intersect(other.Countries, next.Countries); len(shared) > 0 {
			return nil, fault.Invalid.Errorf("%s has an address for returns already. Remove that one first.", shared[0])
		}
	}
	if len(others) >= MaxDepots {
		return nil, fault.Invalid.Errorf("A shop may have at most %d addresses for returns.", MaxDepots)
	}
	return append(others, next), nil
}
