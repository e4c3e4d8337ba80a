// Package postal holds street addresses: a shop's addresses for returns, and the sender on a customer's label.
// It imports only fault.
package postal

import (
	"slices"
	"strings"

	"github.com/samber/lo"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/refundry/refundry/domain/fault"
)

// MaxField is the most bytes that one part of an address may have.
const MaxField = 200

// Address is where a parcel starts or ends. Country is a two-letter code.
type Address struct {
	Name     string `json:"name,omitempty" form:"name"`
	Street   string `json:"street,omitempty" form:"street"`
	Street2  string `json:"street2,omitempty" form:"street2"`
	City     string `json:"city,omitempty" form:"city"`
	Region   string `json:"region,omitempty" form:"region"`
	Postcode string `json:"postcode,omitempty" form:"postcode"`
	Country  string `json:"country,omitempty" form:"country"`
	Phone    string `json:"phone,omitempty" form:"phone"`
}

// IsZero reports whether no address is given.
func (a Address) IsZero() bool { return a == Address{} }

// Checked returns the address as it is stored, or the first thing wrong with it.
func (a Address) Checked() (_ Address, err error) {
	parts := []string{a.Name, a.Street, a.Street2, a.City, a.Region, a.Postcode, a.Phone}
	switch {
	case a.Name == "" || a.Street == "" || a.City == "":
		return a, fault.Invalid.Errorf("An address needs a name, a street and a city.")
	case slices.ContainsFunc(parts, func(part string) bool { return len(part) > MaxField }):
		return a, fault.Invalid.Errorf("Each part of an address may have at most %d bytes.", MaxField)
	}
	a.Country, err = ParseCountry(a.Country)
	return a, err
}

// ParseCountry reads a country's code.
func ParseCountry(code string) (string, error) {
	region, err := language.ParseRegion(code)
	if err != nil || !region.IsCountry() {
		return "", fault.Invalid.Errorf("%q is not a country's code, such as US or ES.", code)
	}
	return region.Canonicalize().String(), nil
}

// postcodeLast lists the countries that write the postcode after the city.
var postcodeLast = []string{"US", "CA", "AU", "NZ", "GB", "IE"}

// Lines is the address as it is written on a parcel. Carriers everywhere read a country's English name.
func (a Address) Lines() []string {
	place := []string{a.Postcode, a.City, a.Region}
	if slices.Contains(postcodeLast, a.Country) {
		place = []string{a.City, a.Region, a.Postcode}
	}
	region, _ := language.ParseRegion(a.Country) // it was checked
	country := display.English.Regions().Name(region)
	return lo.Compact([]string{a.Name, a.Street, a.Street2, strings.Join(lo.Compact(place), " "), country})
}
