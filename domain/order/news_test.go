package order_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote/quotetest"
)

func TestNewsOfGoodsMovesFactsOnlyForwardAndRefusesToGuess(t *testing.T) {
	const (
		one     = `, "shipments": [{"id": "s", "status": "shipped", "lines": {"1": 2, "2": 1}}]`
		two     = `, "shipments": [{"id": "a", "status": "shipped", "lines": {"1": 2}}, {"id": "b", "status": "shipped", "lines": {"2": 1}}]`
		tracked = `, "shipments": [{"id": "a", "status": "in_transit", "tracking": "1Z 1", "lines": {"1": 2}}, {"id": "b", "status": "shipped", "tracking": "1Z2", "lines": {"2": 1}}]`
		day5    = `, "at": "2026-03-05T10:00:00Z"`
		day6    = `, "at": "2026-03-06T10:00:00Z"`
		lamp    = `, "lines": [{"sku": "lamp", "quantity": 1}]`
		scarf   = `, "lines": [{"id": "2"}]`
		came    = `"status": "DELIVERED"`
		back    = `"return_status": "received"`
	)
	for name, c := range map[string]struct {
		order string
		news  []string
		want  string
	}{
		"the only parcel":         {one, []string{came + `, "tracking": "X"` + day5}, "delivered 5 map[1:2 2:1]"},
		"late and again":          {one, []string{came + day5, `"status": "out_for_delivery"`, came + day6}, "delivered 5 map[1:2 2:1]"},
		"by tracking":             {tracked, []string{`"status": "return_to_sender", "tracking": "1z1"`}, "intercepted map[1:2], shipped map[2:1]"},
		"by id":                   {two, []string{`"status": "Transit", "shipment": "b"`}, "shipped map[1:2], in_transit map[2:1]"},
		"by lines":                {two, []string{came + day5 + scarf}, "shipped map[1:2], delivered 5 map[2:1]"},
		"a part of one":           {one, []string{`"status": "in_transit"`, `"status": "lost", "tracking": "X"` + scarf}, "lost map[2:1], in_transit map[1:2]"},
		"a row for each line":     {one, []string{`"status": "transit", "tracking": "X"` + scarf, `"status": "transit", "tracking": "X", "lines": [{"id": "1"}]`, came + `, "tracking": "X"` + day6}, "delivered 6 map[2:1], delivered 6 map[1:2]"},
		"the first parcel":        {"", []string{came + day5}, "delivered 5 map[1:2 2:1]"},
		"a part of the first":     {"", []string{`"status": "shipped"`, came + day5 + scarf}, "delivered 5 map[2:1], shipped map[1:2]"},
		"a failure is no loss":    {one, []string{`"status": "failure"`}, "shipped map[1:2 2:1]"},
		"which parcel":            {two, []string{came + `, "tracking": "X"` + day5}, "more than one"},
		"a stranger's parcel":     {tracked, []string{came + `, "tracking": "X"` + day5}, "no such parcel"},
		"which lines were lost":   {"", []string{`"status": "lost"`}, "which lines"},
		"no day":                  {one, []string{came}, "needs its time"},
		"a day to come":           {one, []string{came + `, "at": "2026-05-03T10:00:00Z"`}, "not between"},
		"an unknown word":         {one, []string{`"status": "gone"`}, "is not one of"},
		"a return":                {"", []string{back + day5 + lamp}, "received map[1:1]"},
		"a return, line by line":  {"", []string{back + `, "return": "R"` + lamp, back + `, "return": "R"` + scarf}, "received map[1:1 2:1]"},
		"two returns":             {"", []string{back + `, "return": "R"` + lamp, back + `, "return": "S"` + lamp}, "received map[1:1], received map[1:1]"},
		"rejected, then taken":    {"", []string{`"return_status": "rejected", "return": "R"` + scarf, back + `, "return": "R"`}, "received map[2:1]"},
		"the source's return":     {`, "returns": [{"id": "r", "status": "requested", "lines": {"1": 1}}]`, []string{back + day5}, "received map[1:1]"},
		"perhaps the same return": {"", []string{back + `, "return": "R"` + lamp, back + day5 + lamp}, "may be the same parcel"},
		"which lines came back":   {"", []string{back + day5}, "which lines"},
		"how many came back":      {"", []string{back + day5 + `, "lines": [{"sku": "LAMP"}]`}, "how many"},
		"more than was bought":    {"", []string{back + `, "return": "R"` + scarf, back + `, "return": "S"` + scarf}, "only 0"},
	} {
		t.Run(name, func(t *testing.T) {
			snapshot := quotetest.Order(t, "USD", `"lines": [{"id": "1", "sku": "LAMP", "title": "Lamp", "quantity": 2, "unit_price": "1"}, `+quotetest.Line("2", 1, "1")+`], `+quotetest.Paid("3")+c.order)
			var facts order.Facts
			for round := range 2 {
				for _, fields := range c.news {
					var news order.GoodsNews
					if err := json.Unmarshal([]byte(`{"order": "o", `+fields+`}`), &news); err != nil {
						t.Fatal(err)
					}
					next, changed, err := news.Apply(snapshot, facts, quotetest.Asked)
					if err != nil && strings.Contains(err.Error(), c.want) {
						return
					}
					if facts = next; err != nil || changed && round > 0 {
						t.Fatalf("round %d of %s: changed %t, %v", round, fields, changed, err)
					}
				}
			}
			var got []string
			merged := order.Merge(snapshot, facts, nil)
			for _, s := range merged.Shipments {
				if s.Status == order.Delivered {
					s.Status += order.ShipmentStatus(s.DeliveredAt.Format(" 2"))
				}
				got = append(got, fmt.Sprint(s.Status, " ", s.Lines))
			}
			for _, r := range merged.Returns {
				got = append(got, fmt.Sprint(r.Status, " ", r.Lines))
			}
			if strings.Join(got, ", ") != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
