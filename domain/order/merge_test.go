package order_test

import (
	"testing"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote/quotetest"
)

func withRefunds(t *testing.T, refunds string) order.Order {
	return quotetest.Order(t, "USD", `"lines": [`+quotetest.Line("1", 1, "30.00")+","+quotetest.Line("2", 1, "90.00")+"],"+quotetest.Paid("120.00")+`, "refunds": [`+refunds+`]`)
}

func TestOnlyWhatExceedsOurOwnRefundsWasMadeElsewhere(t *testing.T) {
	for name, c := range map[string]struct {
		before, now           string
		refunded, unexplained money.Amount
	}{
		"not reported yet":           {``, ``, 3000, 0},
		"in a total":                 {``, `{"id": "total", "status": "succeeded", "amount": "30.00"}`, 3000, 0},
		"in a total with another":    {``, `{"id": "total", "status": "succeeded", "amount": "42.00"}`, 4200, 1200},
		"under the provider's id":    {``, `{"id": "led_1", "status": "succeeded", "amount": "30.00"}`, 3000, 0},
		"under its own id":           {``, `{"id": "x", "status": "succeeded", "amount": "30.00", "lines": {"1": 1}}`, 3000, 0},
		"for more, with its goods":   {``, `{"id": "x", "status": "succeeded", "amount": "36.00", "lines": {"1": 1}}`, 3600, 600},
		"one for other goods":        {``, `{"id": "x", "status": "succeeded", "amount": "30.00", "lines": {"2": 1}}`, 6000, 0},
		"an older one, not ours yet": {`{"id": "total", "status": "succeeded", "amount": "45.00"}`, `{"id": "total", "status": "succeeded", "amount": "45.00"}`, 7500, 4500},
		"an older one, and ours":     {`{"id": "total", "status": "succeeded", "amount": "45.00"}`, `{"id": "total", "status": "succeeded", "amount": "75.00"}`, 7500, 4500},
	} {
		t.Run(name, func(t *testing.T) {
			paid := ours("act", 3000, withRefunds(t, c.before).Reported())
			paid.Reference = "led_1"
			doubts := 0
			if name == "for more, with its goods" {
				doubts = 1
			}
			o := confirmed(t, doubts, withRefunds(t, c.now), order.Facts{}, []order.Paid{paid})
			if wantRefunded(t, o, c.refunded, c.unexplained); o.Balance().Units["1"] != 1 {
				t.Errorf("the units refunded are %v", o.Balance().Units)
			}
		})
	}
}

func TestARepeatedReportOfARefundCountsOnce(t *testing.T) {
	r1, r2 := `{"id": "R1", "status": "succeeded", "amount": "25.00"}`, `{"id": "R2", "status": "succeeded", "amount": "10.00"}`
	o := order.Latest([]order.Order{withRefunds(t, r1), withRefunds(t, r2), withRefunds(t, r1)})[0]
	if b := o.Balance(); len(o.Refunds) != 2 || b.Refunded != 3500 || b.Refundable() != 8500 {
		t.Errorf("got %v", o.Refunds)
	}
}

func TestAnOlderExportMovesNoFactBackwards(t *testing.T) {
	goods := `"lines": [` + quotetest.Line("1", 1, "58.00") + `], `
	newer := quotetest.Order(t, "EUR", goods+`"payments": [{"id": "p", "status": "captured", "amount": "58.00"}],
		"shipments": [{"status": "delivered", "lines": {"1": 1}, "delivered_at": "2026-03-05T00:00:00Z"}],
		"returns": [{"status": "received", "lines": {"1": 1}}], "refunds": [{"status": "succeeded", "amount": "58.00"}]`)
	for _, older := range []string{
		`"payments": [{"id": "p", "status": "authorized", "amount": "58.00"}]`,
		quotetest.Paid("58.00") + `, "shipments": [{"status": "in_transit", "lines": {"1": 1}}], "returns": [{"status": "requested", "lines": {"1": 1}}]`,
		quotetest.Paid("58.00") + `, "refunds": [{"status": "pending", "amount": "20.00"}]`,
	} {
		got := order.Reimport(newer, quotetest.Order(t, "EUR", goods+older))
		if changes := got.Since(newer.Statement()).Lines(); len(changes) > 0 || got.Balance().Refundable() != 0 {
			t.Errorf("%s changed %v", older, changes)
		}
	}
}

func TestOnlyADatedExportEndsADispute(t *testing.T) {
	at := func(status, updated string) order.Order {
		return quotetest.Order(t, "USD", `"lines": [`+quotetest.Line("1", 1, "9.00")+`], "payments": [{"id": "p", "status": "`+status+`", "amount": "9.00"}]`+updated)
	}
	monday, tuesday := `, "updated_at": "2026-03-02T00:00:00Z"`, `, "updated_at": "2026-03-03T00:00:00Z"`
	for _, c := range []struct {
		old, fresh order.Order
		want       order.PaymentStatus
	}{
		{at("disputed", ""), at("captured", ""), order.Disputed},
		{at("disputed", tuesday), at("captured", monday), order.Disputed},
		{at("disputed", monday), at("captured", tuesday), order.Captured},
	} {
		if got := order.Reimport(c.old, c.fresh).Payments[0].Status; got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestAReturnThatAPersonAndTheSourceBothRecordedCountsOnce(t *testing.T) {
	o := quotetest.Order(t, "USD", `"lines": [`+quotetest.Line("1", 2, "9.00")+"],"+quotetest.Paid("18.00")+`, "returns": [{"status": "received", "lines": {"1": 1}}]`)
	facts := order.Facts{Returns: []order.Return{{ID: "ours", Status: order.ReturnReceived, Lines: order.Units{"1": 1}}}}
	if got := order.Merge(o, facts, nil).Unclaimed()["1"]; got != 1 {
		t.Errorf("%d came back, want 1", got)
	}
}

func TestAUnitThatHasLeftNeverCountsAsUnshippedAgain(t *testing.T) {
	shipped := func(lines string) order.Order {
		return quotetest.Order(t, "USD", `"lines": [`+quotetest.Line("1", 1, "9.00")+","+quotetest.Line("2", 1, "9.00")+"],"+quotetest.Paid("18.00")+`, "shipments": [{"status": "shipped", "lines": `+lines+`}]`)
	}
	part, all := shipped(`{"1": 1}`), shipped(`{"1": 1, "2": 1}`)
	entered := func(id order.ShipmentID, lines order.Units) order.Facts {
		return order.Facts{Shipments: []order.Shipment{{ID: id, Status: order.Delivered, Lines: lines}}}
	}
	for name, o := range map[string]order.Order{
		"an older export":               order.Reimport(all, part),
		"a parcel that has since grown": order.Merge(all, entered("shp_1", order.Units{"1": 1}), nil),
		"a parcel that is partly known": order.Merge(part, entered("ours", order.Units{"1": 1, "2": 1}), nil),
	} {
		if units := o.Unshipped(); len(units) > 0 {
			t.Errorf("after %s, %v is unshipped", name, units)
		}
	}
}

func TestARenamedPaymentIsNotADoubleCharge(t *testing.T) {
	goods := `"lines": [` + quotetest.Line("1", 1, "9.00") + "],"
	renamed := quotetest.Order(t, "USD", goods+`"payments": [{"id": "other", "status": "captured", "amount": "9.00"}]`)
	if captured := order.Reimport(quotetest.Order(t, "USD", goods+quotetest.Paid("9.00")), renamed).Balance().Captured; captured != 900 {
		t.Errorf("%d is captured, want 900", captured)
	}
}
