package model_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/refundry/refundry/db/dbtest"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
)

var personal = shoptest.Lamps(`"number": "#5550123456"`,
	`"customer": {"id": "cust_77", "email": "ana@example.com", "name": "Will Núñez 王小明"}`,
	`"payments": [{"id": "gw84213", "method": "card", "status": "captured", "amount": "165.00", "reference": "pi_3Secret"}]`,
	`"shipments": [{"status": "delivered", "lines": {"1": 2, "2": 1}, "tracking": "1ZTRACK", "delivered_at": "2026-03-05T15:00:00Z"}]`)

func TestContactAndPaymentDetailsAreMaskedAndOrderNumbersAreNot(t *testing.T) {
	for text, want := range map[string]string{
		"Will here, Ana's brother. I will keep the scarf. NUNEZ":        "[name] here, [name]'s brother. I will keep the scarf. [name]",
		"My name is Bob van Dyke. Cancel it for Mrs Jones.":             "My name is [name]. Cancel it for Mrs [name].",
		"Refund it.\n\nKind regards,\nMarta Díaz":                       "Refund it.\n\nKind regards,\n[name]",
		"Refund it.\nthanks\nwill":                                      "Refund it.\nthanks\n[name]",
		"我是王小明，电话１３８００１３８０００，订单5550123456":                              "我是[name],电话[number],订单5550123456",
		"Mail bo.b+x@mail.example.org or bob (at) example (dot) com.":   "Mail [email] or [email].",
		"Call +1 (415) 555-0132, 612 34 56 78 or 555.0132.":             "Call [number], [number] or [number].",
		"I am at 221B Baker Street, London NW1 6XE, please refund":      "I am at [address] [address], please refund",
		"1600 N. Elm Ave, Springfield, IL 62704, tel #415-555-0132":     "[address], IL [address], tel #[number]",
		"sent to 12 oak tree road, apt 4 by mistake":                    "sent to [address] by mistake",
		"Vivo en Calle de Alcalá 42, 3º B, 28014 Madrid y no llegó":     "Vivo en [address] y no llegó",
		"寄到上海市浦东新区世纪大道100号5号楼302室，坏了":                                   "寄[address],坏了",
		"My wife Henrietta signed for it. Thanks! Pepe":                 "My wife [name] signed for it. Thanks! [name]",
		"Sent to Musterstraße 17a, not 12 rue de la Paix please refund": "Sent to [address], not [address] please refund",
		"Card •••• 4242, ending in 4242, pi_3Secret, gw84213":           "Card [payment], ending in [payment], [payment], [payment]",
		"IBAN DE89 3704 0044 0532 0130 00, transaction id 8XY12345AB":   "IBAN [payment], transaction id [payment]",
		"See https://shop.example/o?token=abc, parcel 1ZTRACK":          "See [link], parcel [number]",

		"#5550123456 2 lamps, or 5550123456, or order 111-2223334-5556667": "",
		"MY ORDER NO 10509, or was it #87654321":                           "",
		"Ordered 2026-03-01, came 05.03.2026, paid $1234567.00 for ord_1":  "",
		"2 of the 3 lamps were left in the street, on the way to me":       "",
		"Thanks, but 1 Desk Lamp is broken.\nThanks\nPlease refund it":     "",
		"El paquete está en camino desde hace 10 días":                     "",
	} {
		_, m := investigate(t, evidence(t, text, personal), shoptest.OneLamp)
		for _, q := range m.Questions() {
			var sent struct{ Ticket struct{ Body string } }
			if dbtest.Must(t, json.Unmarshal([]byte(q.Evidence()), &sent)); want == "" {
				want = text
			}
			if sent.Ticket.Body != want {
				t.Errorf("%q went to %s as\n%q, want\n%q", text, q.Model, sent.Ticket.Body, want)
			}
		}
	}
}

func TestNothingPersonalOfAnOrderLeavesInThePacketOrByATool(t *testing.T) {
	const arguments = `{"order": "ord_1", "reason": "damaged", "lines": []}`
	e := evidence(t, cracked, personal)
	e.Ticket.Subject = "From Will, ana@example.com"
	r, m := investigate(t, e, makerSays(shoptest.Calls("orders_lookup_order", arguments), shoptest.Calls("payments_get_summary", arguments), shoptest.Calls("refunds_quote", arguments)))
	drafts(t, r, "")
	for _, q := range m.Questions() {
		for _, detail := range []string{"Will", "Núñez", "example.com", "cust_77", "gw84213", "pi_3Secret", "1ZTRACK"} {
			if strings.Contains(q.Body, detail) {
				t.Errorf("%q left in %s", detail, q.Body)
			}
		}
	}
}

func TestAQuoteFromTheMaskedTextMarksTheOriginal(t *testing.T) {
	const body = "Núñez found it\nCracked (badly)."
	r, _ := investigate(t, evidence(t, body, personal),
		makerSays(shoptest.Reads("ord_1", policy.Damaged, order.Units{"1": 1}, "[name] found it cracked (badly)", "never written", "[name]", "")))
	if marks := r.Proposal.Marks; len(marks) != 1 || body[marks[0].Start:marks[0].End] != "found it\nCracked (badly)" {
		t.Errorf("got %v", marks)
	}
}

func FuzzNoTicketOrQuoteBreaksARun(f *testing.F) {
	f.Add("Núñez, #5550123456 +1 415 555 0132, 12 Oak St. 王小明 ana@example.com", "[name], #555 (")
	f.Fuzz(func(t *testing.T, body, quote string) {
		quoted, _ := json.Marshal(quote)
		reading := strings.Replace(shoptest.OneLamp(question{}).Content, `"cracked"`, string(quoted), 1)
		if r, _ := investigate(t, evidence(t, ticket.Text(body), personal), makerSays(shoptest.Says(reading))); r.StopReason == agent.Failed {
			t.Fatal(r.Detail)
		}
	})
}
