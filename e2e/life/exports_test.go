package life

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
)

// shopInJune is a shop on the day of the tickets in testdata/exports.
func shopInJune(t *testing.T) *shoptest.Shop {
	t.Parallel()
	s := shoptest.New(t)
	s.Tick(time.Date(2026, 6, 8, 9, 0, 0, 0, time.UTC).Sub(shoptest.Start))
	return s
}

func importExport(s *shoptest.Shop, folder string) {
	text, err := os.ReadFile("../testdata/exports/" + folder + "/orders.csv")
	s.Must(err)
	s.Import(string(text))
	s.Work()
}

func TestADutyOrTipThatWasStoredInsideATotalIsNoDoubleCharge(t *testing.T) {
	s := shopInJune(t)
	// As the first release stored these rows: no duties, and the tip as a line that a discount cancels.
	const stored = `"currency": "USD", "placed_at": "2026-06-01T10:00:00Z", ` +
		`"shipments": [{"id": "shp_1", "status": "shipped", "lines": {"1": 1}, "shipped_at": "2026-06-02T09:00:00Z"}], `
	s.Import(
		`{"id": "3001", "number": "#3001", "customer": {"email": "c3001@example.com"}, `+stored+`"shipping": {"price": "30.00"},
			"lines": [{"id": "1", "title": "Wool Coat", "quantity": 1, "unit_price": "200.00", "tax": "26.00"}],
			"payments": [{"id": "pay_1", "status": "captured", "amount": "286.00"}]}`,
		`{"id": "3002", "number": "#3002", "customer": {"email": "c3002@example.com"}, `+stored+`"discount": "8.00",
			"lines": [{"id": "1", "title": "Dog Bed", "quantity": 1, "unit_price": "100.00", "discount": "20.00"},
				{"id": "2", "title": "Tip", "quantity": 1, "unit_price": "8.00"}],
			"payments": [{"id": "pay_1", "status": "captured", "amount": "88.00"}]}`)
	ask := func(id ticket.ID, order string, reason policy.Reason) *shoptest.Ticket {
		return s.Submit(ticket.Ticket{ID: id, From: "c" + order + "@example.com", Order: order, Request: &quote.Request{Reason: reason}})
	}
	twice := []*shoptest.Ticket{ask("T-1", "3001", policy.DuplicateCharge), ask("T-2", "3002", policy.DuplicateCharge)}
	coat, bed := ask("T-3", "3001", policy.Damaged), ask("T-4", "3002", policy.Damaged)
	for _, tk := range twice {
		tk.Is(ticket.NeedsPerson, ticket.Why(quote.UnexplainedExcess))
	}

	importExport(s, "duty-or-tip")
	for _, tk := range twice {
		tk.Is(ticket.NeedsPerson, ticket.Why(quote.NoOvercharge))
	}
	coat.Offers("256.00")
	bed.Offers("80.00")
}

func TestAnAddOnThatWasStoredInAParcelLeavesItAtTheNextImport(t *testing.T) {
	s := shopInJune(t)
	s.Import(`{"id": "3083", "number": "#3083", "currency": "USD", "customer": {"email": "c3083@example.com"}, "shipping": {"price": "10.00"},
		"lines": [{"id": "1", "title": "Parcel Protection", "quantity": 1, "unit_price": "4.00"},
			{"id": "2", "title": "Desk Lamp", "quantity": 1, "unit_price": "60.00"}],
		"shipments": [{"id": "shp_1", "status": "shipped", "lines": {"1": 1}}],
		"payments": [{"id": "pay_1", "status": "captured", "amount": "74.00"}]}`)
	tk := s.Submit(ticket.Ticket{ID: "T-1", From: "c3083@example.com", Body: "Please cancel order #3083 and refund me."})
	tk.Is(ticket.NeedsPerson, ticket.Why(quote.DeliveryUnknown))
	importExport(s, "add-on-lines")
	if parcels := tk.Load().Order.Merged().Shipments; len(parcels) > 0 {
		t.Errorf("the order has %+v", parcels)
	}
	says(t, tk.Offers("74.00"), "1 × Parcel Protection")
}

func TestAConvertedRefundIsFlaggedAndItsNoticeHasNoFigure(t *testing.T) {
	s := shopInJune(t)
	importExport(s, "converted-currency")
	const cracked = "The lamp arrived cracked. Please refund it."
	home := s.Submit(ticket.Ticket{ID: "T-1", From: "c3021@example.com", Body: cracked}).Offers("90.00")
	abroad := s.Submit(ticket.Ticket{ID: "T-2", From: "c3022@example.com", Body: cracked}).Offers("92.57")
	if !ticket.Ordinary(home.Kind, home.Flags) || ticket.Ordinary(abroad.Kind, abroad.Flags) {
		t.Errorf("the flags are %v at home, and %v abroad", home.Flags, abroad.Flags)
	}
	says(t, home, "90.00 EUR")
	if says(t, abroad, "1 × Desk Lamp"); strings.Contains(abroad.Personal.Text, "EUR") {
		t.Errorf("the notice names a figure:\n%s", abroad.Personal.Text)
	}
}

func TestADeliveryDatedInTheFutureWaitsForAPersonsDate(t *testing.T) {
	s, _ := payingShop(t, strings.Replace(shoptest.Delivered, "2026-03-05", "2026-05-03", 1))
	tk := s.Request("T-1", policy.ChangedMind, lamp)
	tk.Is(ticket.NeedsPerson, ticket.Why(quote.ParcelMisdated))
	parcel := order.Shipment{ID: "shp_1", Status: order.Delivered, DeliveredAt: shoptest.Start.Add(-3 * day)}
	s.Do(s.Support.RecordShipment(t.Context(), tk.Ref, parcel))
	says(t, tk.Pending(), "Please send back")
}

func TestOnlyAnOrderThatNeverHadAnAddressIsMentioned(t *testing.T) {
	s := shopInJune(t)
	importExport(s, "cash-or-no-address")
	ask := func(id ticket.ID, order string) *shoptest.Ticket {
		body := "The lamp from order " + order + " arrived cracked. Please refund it."
		return s.Submit(ticket.Ticket{ID: id, From: "sam@example.com", Body: body})
	}
	ask("T-1", "#3122").Is(ticket.NeedsPerson, ticket.OrderWithoutAddress)
	ask("T-2", "#3121").Is(ticket.NeedsPerson, ticket.Unclear)
	form := ticket.Ticket{ID: "T-3", From: "sam@example.com", Order: "3122", Request: &quote.Request{Reason: policy.Damaged}}
	s.Submit(form).Is(ticket.NeedsPerson, ticket.OrderWithoutAddress)
}
