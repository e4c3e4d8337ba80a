package quote_test

import (
	"testing"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/quote/quotetest"
)

func TestOnlyAClauseThatSaysSoReleasesAtTheFirstScanAndOnlyTheUnitsScanned(t *testing.T) {
	o := quotetest.Order(t, "USD", `"lines": [`+quotetest.Line("1", 2, "40.00")+`], `+quotetest.Paid("80.00")+
		`, "shipments": [{"id": "s", "status": "delivered", "delivered_at": "2026-03-07T09:00:00Z", "lines": {"1": 2}}]`)
	const early = `wait_for: return, at_first_scan: true, return_fee: {USD: "5.00"}`
	for _, c := range []struct {
		then           string
		asked, scanned int
		waits          bool
	}{{early, 1, 1, false}, {early, 1, 0, true}, {early, 2, 1, true}, {"wait_for: return", 1, 1, true}} {
		claim := quotetest.Claim(order.Units{"1": c.asked})
		claim.Scanned = order.Units{"1": c.scanned}
		q := quote.For(quotetest.Policy(t, c.then), o, claim)
		if q.Waits(policy.ForReturn) != c.waits {
			t.Errorf("%+v waits for %v", c, q.WaitsFor)
		}
		if !c.waits {
			quotetest.WantAmount(t, q, "35.00")
			if due := quotetest.After(o, q).Outstanding(); due["1"] != 1 {
				t.Errorf("after the refund, %v must still come", due)
			}
		}
	}
	if _, err := policy.Parse([]byte("{version: v, clauses: [{id: a, text: A., then: {outcome: refund, at_first_scan: true}}]}")); err == nil {
		t.Error("a clause that waits for nothing counts from a scan")
	}
}
