package exact_test

import (
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/readers/exact"
)

func TestOnlyTheCustomersOwnWordsAreRead(t *testing.T) {
	for want, written := range map[string]ticket.Ticket{
		"Lamp. Refund it.":          {Subject: "Lamp", Body: "Refund it."},
		"Thanks!":                   {Subject: "RE: Refund my lamp", Body: "Thanks!\n> Refund my lamp"},
		"Re: Cancel.":               {Subject: "Re: Cancel", Body: "> Your order has shipped"},
		"Fine.":                     {Body: "Fine.\nOn 3 March 2026, Acme wrote:\nAsk for a refund."},
		"Cancel it.":                {Body: "A visitor wrote.\n\nName:\nAna\n\nEmail: a@example.com\n\nBody:\nCancel it."},
		"Danke.":                    {Body: "Danke.\n-----Ursprüngliche Nachricht-----\nBitte stornieren."},
		"See below. Cancel it.":     {Body: "See below.\nOn 3 March 2026, Acme wrote:\n> Shall we?\nCancel it."},
		"Refund. -- Ana PS keep it": {Body: "Refund.\n--\nAna\nPS keep it"},
	} {
		if got := strings.Join(strings.Fields(exact.TextOf(written).Own), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestANumberNamesAnOrderAndAStrangeOneIsNeverPassedOver(t *testing.T) {
	orders := []order.Order{
		{ID: "a", Number: "#4317", Lines: []order.Line{{Title: "Puzzle, 1000 pieces"}}},
		{ID: "b", Number: "AH-5200"},
	}
	for text, want := range map[string]string{
		"Order #4317": "a", "order4317": "a", "订单４３１７退款": "a", "my ah-5200.": "b", "Bestellung 5200": "b",
		"Thanks\n> Order #4317, phone 5550":   "a",
		"#4317 of March 2026, the 1000 one":   "a",
		"#4317, call 020 7946 0958":           "a",
		"The lamp":                            "",
		"4317 and 5200":                       "doubt.which_order",
		"order 4318":                          "doubt.unknown_order",
		"Refund 4318 please":                  "doubt.unknown_order",
		"ma commande n° 123456":               "doubt.unknown_order",
		"订单号是778899":                          "doubt.unknown_order",
		"Cancel it\n> Thanks for order #9999": "doubt.unknown_order",
	} {
		if found := exact.TextOf(ticket.Ticket{Body: text}).FindOrders("", orders); string(found.ID)+string(found.Doubt) != want {
			t.Errorf("%q gives %q and %q, want %q", text, found.ID, found.Doubt, want)
		}
	}
}
