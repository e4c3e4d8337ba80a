package order_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/order"
)

var (
	typedAt   = time.Date(2026, 3, 8, 9, 0, 0, 0, time.UTC)
	signature = order.Signature{By: "usr_1", At: typedAt}
)

// threeMugs has left the shop, and no more is known.
func threeMugs() order.Order {
	return order.Order{
		ID: "ord_1", Currency: "USD", PlacedAt: typedAt.AddDate(0, 0, -7),
		Lines:     []order.Line{{ID: "1", Title: "Mug", Quantity: 3, UnitPrice: 1000}},
		Payments:  []order.Payment{{ID: "p", Status: order.Captured, Amount: 3000}},
		Shipments: []order.Shipment{{ID: "s", Status: order.Shipped, Lines: order.Units{"1": 3}}},
	}
}

func tell(t *testing.T, facts order.Facts, news order.GoodsNews) order.Facts {
	t.Helper()
	news.Order = "ord_1"
	facts, _, err := news.Apply(threeMugs(), facts, typedAt)
	if err != nil {
		t.Fatal(err)
	}
	return facts
}

func TestACarriersWordOutlastsAWithdrawnFact(t *testing.T) {
	parcel := func(facts order.Facts) order.Shipment { return order.Merge(threeMugs(), facts, nil).Shipments[0] }
	delivered := order.GoodsNews{Status: "delivered", At: typedAt.AddDate(0, 0, -2)}
	lost := order.Shipment{ID: "s", Status: order.Lost, Lines: order.Units{"1": 3}}

	facts := tell(t, order.Facts{}, delivered)
	if listed := facts.AllTyped(); len(listed) > 0 {
		t.Errorf("the carrier's news can be withdrawn: %+v", listed)
	}
	facts.Enter(order.Typed{ID: "f", Parcel: &order.TypedParcel{Shipment: lost}})
	facts = tell(t, facts, delivered)
	if got := parcel(facts).Status; got != order.Lost {
		t.Errorf("a person overruled the carrier, and the parcel is %s", got)
	}
	facts.Withdraw("f", signature)
	if got := parcel(facts); got.Status != order.Delivered || !got.DeliveredAt.Equal(delivered.At) {
		t.Errorf("the parcel is %+v", got)
	}
}

func TestNewsOfAReturnIsKeptThoughAPersonHadCountedIt(t *testing.T) {
	var facts order.Facts
	all := order.Return{ID: "r", Status: order.ReturnReceived, Lines: order.Units{"1": 3}}
	facts.Enter(order.Typed{ID: "f", Returns: []order.Return{all}})
	facts = tell(t, facts, order.GoodsNews{ReturnStatus: "received", Return: "R-1", Lines: []order.NewsLine{{ID: "1", Quantity: 1}}})
	if got := order.Merge(threeMugs(), facts, nil).Returned().Received["1"]; got != 3 {
		t.Errorf("%d are back, want 3", got)
	}
	facts.Withdraw("f", signature)
	if got := order.Merge(threeMugs(), facts, nil).Returned().Received["1"]; got != 1 {
		t.Errorf("%d are back, want the warehouse's 1", got)
	}
}

func TestFactsStoredWithoutAnAuthorCanBeWithdrawnButNotNewsOrARestoredRefund(t *testing.T) {
	var facts order.Facts
	err := json.Unmarshal([]byte(`{
		"shipments": [{"id": "s", "status": "lost", "lines": {"1": 3}}],
		"returns": [{"id": "rma:1", "status": "received", "lines": {"1": 1}},
			{"id": "ret_19ccca9b280abcdefghijklm", "status": "received", "lines": {"1": 2}}],
		"payments": {"p": {"from": "captured", "to": "disputed"}},
		"explanations": [{"refund": "ours", "amount": 700, "purpose": {"goodwill": true}}],
		"refunds": [{"id": "typed", "payment": "p", "status": "succeeded", "amount": 500, "goodwill": true},
			{"id": "ours", "payment": "p", "status": "succeeded", "amount": 700, "reference": "re_1"}]}`), &facts)
	if err != nil {
		t.Fatal(err)
	}
	for _, fact := range facts.AllTyped() {
		if !facts.Withdraw(fact.ID, signature) || facts.Withdraw(fact.ID, signature) {
			t.Errorf("%+v cannot be withdrawn exactly once", fact)
		}
	}
	if history := facts.AllTyped(); len(history) != 5 {
		t.Errorf("the history has %d facts, want 5", len(history))
	}
	o := order.Merge(threeMugs(), facts, nil)
	b := o.Balance()
	if o.Shipments[0].Status != order.Shipped || o.Returned().Received["1"] != 1 ||
		b.Captured != 3000 || b.Refunded != 700 || len(b.Unexplained) != 1 {
		t.Errorf("what is left is %+v", o)
	}
}

func TestACountIsATotalWithinWhatWasBought(t *testing.T) {
	o := threeMugs()
	o.Returns = []order.Return{{ID: "r", Status: order.ReturnReceived, Lines: order.Units{"1": 2}}}
	newID := func() order.ReturnID { return "new" }
	for _, c := range []struct {
		received, rejected, parcels int
		refused                     bool
	}{{2, 0, 0, false}, {3, 0, 2, false}, {2, 1, 2, false}, {1, 0, 0, true}, {1, 1, 0, true}, {3, 1, 0, true}, {3, -1, 0, true}} {
		total := order.Returned{Received: order.Units{"1": c.received}, Rejected: order.Units{"1": c.rejected}}
		returns, err := o.ReturnsUpTo(total, newID, typedAt)
		if (err != nil) != c.refused || len(returns) != c.parcels {
			t.Errorf("%+v gives %+v, %v", c, returns, err)
		}
		if got := (order.Order{Returns: returns}).Returned(); c.parcels > 0 && (!got.Covers(total) || !total.Covers(got)) {
			t.Errorf("%+v adds up to %+v", c, got)
		}
	}
}
