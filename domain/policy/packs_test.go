package policy_test

import (
	"testing"
	"time"

	"github.com/refundry/refundry/domain/calendar"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
)

func packPolicy(t *testing.T, pack policy.Pack) *policy.Policy {
	t.Helper()
	source, err := pack.Source()
	if err != nil {
		t.Fatal(err)
	}
	return parsePolicy(t, string(source))
}

// The days were counted on a calendar of 2027, in which 1 March is a Monday.
func TestPacksCountWindowsAndDeadlinesAsTheLawDoes(t *testing.T) {
	at := func(text string) time.Time {
		moment, err := time.Parse("2006-01-02 15:04Z07", "2027-"+text)
		if err != nil {
			t.Fatal(err)
		}
		return moment
	}
	for name, c := range map[string]struct {
		pack            policy.Pack
		delivered       []string // the book's parcel, and then the pen's
		asked, returned string
		tag             string
		whole           bool
		amount          money.Amount // zero for a denial
		due             calendar.Date
	}{
		"cn: day 7 lasts until midnight":           {pack: "cn", delivered: []string{"03-01 10:00+08"}, asked: "03-08 23:59+08", amount: 40_00},
		"cn: day 8 is too late":                    {pack: "cn", delivered: []string{"03-01 10:00+08"}, asked: "03-09 00:00+08"},
		"cn: a Saturday moves to Monday":           {pack: "cn", delivered: []string{"03-06 10:00+08"}, asked: "03-15 20:00+08", amount: 40_00},
		"cn: but not to Tuesday":                   {pack: "cn", delivered: []string{"03-06 10:00+08"}, asked: "03-16 08:00+08"},
		"cn: National Day moves past the break":    {pack: "cn", delivered: []string{"09-24 10:00+08"}, asked: "10-04 20:00+08", amount: 40_00},
		"cn: seven days from the return":           {pack: "cn", delivered: []string{"03-01 10:00+08"}, asked: "03-02 10:00+08", returned: "03-10 10:00+08", amount: 40_00, due: "2027-03-17"},
		"cn: perishables are excluded":             {pack: "cn", delivered: []string{"03-01 10:00+08"}, asked: "03-02 10:00+08", tag: "perishable"},
		"eu: day 14, and 14 days from the notice":  {pack: "eu", delivered: []string{"03-01 10:00+01"}, asked: "03-15 23:00+01", amount: 40_00, due: "2027-03-29"},
		"eu: day 15 is too late":                   {pack: "eu", delivered: []string{"03-01 10:00+01"}, asked: "03-16 00:30+01"},
		"eu: a Saturday moves to Monday":           {pack: "eu", delivered: []string{"03-06 10:00+01"}, asked: "03-22 10:00+01", amount: 40_00, due: "2027-04-05"},
		"eu: the last parcel starts the window":    {pack: "eu", delivered: []string{"03-01 10:00+01", "03-10 10:00+01"}, asked: "03-24 10:00+01", amount: 40_00, due: "2027-04-07"},
		"eu: and ends it":                          {pack: "eu", delivered: []string{"03-01 10:00+01", "03-10 10:00+01"}, asked: "03-25 10:00+01"},
		"eu: a full withdrawal includes delivery":  {pack: "eu", delivered: []string{"03-01 10:00+01", "03-01 10:00+01"}, asked: "03-02 10:00+01", whole: true, amount: 55_00, due: "2027-03-16"},
		"us: seven working days, with shipping":    {pack: "us", asked: "03-01 10:00-05", whole: true, amount: 55_00, due: "2027-03-10"},
		"us: Thanksgiving is not a working day":    {pack: "us", asked: "11-22 10:00-05", whole: true, amount: 55_00, due: "2027-12-02"},
		"plain: day 30, although it is a Saturday": {pack: "plain", delivered: []string{"03-04 10:00+00"}, asked: "04-03 10:00+00", amount: 40_00},
		"plain: no rest day moves it":              {pack: "plain", delivered: []string{"03-04 10:00+00"}, asked: "04-04 10:00+00"},
	} {
		o := order.Order{
			ID: "o", Currency: "EUR", Shipping: order.ShippingOf[money.Amount]{Price: 5_00},
			Lines:    []order.Line{{ID: "1", Title: "Book", Quantity: 1, UnitPrice: 40_00, Tags: []string{c.tag}}, {ID: "2", Title: "Pen", Quantity: 1, UnitPrice: 10_00}},
			Payments: []order.Payment{{ID: "p", Status: order.Captured, Amount: 55_00}},
		}
		for i, delivered := range c.delivered {
			o.Shipments = append(o.Shipments, order.Shipment{Status: order.Delivered, Lines: order.Units{o.Lines[i].ID: 1}, DeliveredAt: at(delivered)})
		}
		claim := quote.Claim{Request: quote.Request{Reason: policy.ChangedMind}, At: at(c.asked)}
		if !c.whole {
			claim.Lines = order.Units{"1": 1}
		}
		if c.returned != "" {
			o.Returns = []order.Return{{ID: "r", Status: order.ReturnReceived, Lines: claim.Lines, ReceivedAt: at(c.returned)}}
		}
		if q := quote.For(packPolicy(t, c.pack), o, claim); q.Outcome == policy.Escalate || q.Amount != c.amount || q.Due != c.due {
			t.Errorf("%s: got %s %d due %q, want %d due %q", name, q.Outcome, q.Amount, q.Due, c.amount, c.due)
		}
	}
}

func TestNoPackPutsCreditOrGoodsInPlaceOfMoney(t *testing.T) {
	for _, pack := range policy.Packs {
		for _, c := range packPolicy(t, pack).Clauses {
			if offered := c.Then.Offered(); len(offered) > 0 && !c.Then.Offers(policy.Refund) {
				t.Errorf("%s: clause %s offers only %v", pack, c.ID, offered)
			}
			if len(c.Translations) != 4 {
				t.Errorf("%s: clause %s is translated into %v", pack, c.ID, c.Translations)
			}
		}
	}
}

func TestAPackForSomeCountriesAddsToTheShopsOwnTerms(t *testing.T) {
	p, err := packPolicy(t, policy.Plain).WithPack("eu", policy.Pack("eu").Countries())
	if err != nil {
		t.Fatal(err)
	}
	delivered := time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		country, tag string
		day          int
		want         policy.ClauseID
	}{
		{"DE", "final_sale", 14, "eu-changed-mind"},
		{"US", "final_sale", 14, "final-sale"},
		{"DE", "", 20, "changed-mind"},
		{"DE", "", 31, "too-late"},
	} {
		got := p.Match(policy.Unit{
			Order: &order.Order{Customer: order.Customer{Country: c.country}}, Line: &order.Line{Tags: []string{c.tag}},
			Reason: policy.ChangedMind, State: policy.StateDelivered, Delivered: delivered, Asked: delivered.AddDate(0, 0, c.day),
		})
		if got.ID != c.want {
			t.Errorf("%+v meets %s", c, got.ID)
		}
	}
	if _, err := p.WithPack("eu", []string{"AT"}); err == nil {
		t.Error("a pack was added twice")
	}
}
