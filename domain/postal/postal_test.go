package postal_test

import (
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/postal"
)

var (
	madrid = postal.Address{Name: "Acme", Street: "Calle Mayor 1", City: "Madrid", Postcode: "28013", Country: "es"}
	reno   = postal.Address{Name: "Acme", Street: "1 Mill St", City: "Reno", Region: "NV", Postcode: "89501", Country: "US"}
)

func with(t *testing.T, all postal.Depots, countries string, address postal.Address) postal.Depots {
	depot, err := postal.ParseDepot(countries, address)
	if err == nil {
		all, err = all.With(depot)
	}
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestACustomerIsGivenTheAddressOfTheirOwnCountry(t *testing.T) {
	iberia := with(t, nil, "es; PT", madrid)
	everywhere := with(t, iberia, "", reno)
	for _, c := range []struct {
		depots        postal.Depots
		country, want string
	}{
		{iberia, "PT", "Acme|Calle Mayor 1|28013 Madrid|Spain"},
		{iberia, "es", "Acme|Calle Mayor 1|28013 Madrid|Spain"},
		{iberia, "US", "PO Box 7"},
		{iberia, "", "PO Box 7"},
		{everywhere, "ES", "Acme|Calle Mayor 1|28013 Madrid|Spain"},
		{everywhere, "JP", "Acme|1 Mill St|Reno NV 89501|United States"},
	} {
		if got := strings.Join(c.depots.Lines(c.country, "PO Box 7"), "|"); got != c.want {
			t.Errorf("%q is told %q, want %q", c.country, got, c.want)
		}
	}
}

func TestAnAddressThatCannotBeUsedIsRefused(t *testing.T) {
	for countries, address := range map[string]postal.Address{"Spain": madrid, "EU": madrid, "ES": {Name: "Acme", Country: "ES"}} {
		if _, err := postal.ParseDepot(countries, address); err == nil {
			t.Errorf("%q with %v was taken", countries, address)
		}
	}
	if _, err := with(t, nil, "ES, PT", madrid).With(postal.Depot{Countries: []string{"PT"}, Address: reno}); err == nil {
		t.Error("Portugal has two addresses")
	}
	if british := with(t, nil, "UK", reno); british[0].Serves() != "GB" {
		t.Errorf("UK is stored as %s, and orders say GB", british[0].Serves())
	}
}
