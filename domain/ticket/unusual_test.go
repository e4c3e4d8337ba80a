package ticket

import (
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/words"
)

func TestAnApproverIsToldWhatIsUnusual(t *testing.T) {
	names := Names{
		Person: func(id shop.UserID) string { return strings.ToUpper(string(id)) },
		Day:    func(day time.Time) string { return day.Format("2 Jan") },
	}
	agents := &Action{Args: Args{Kind: Refund, Quote: quote.Quote{Currency: "USD", Sums: quote.Sums{Amount: 4000}}}}
	cancel := StepArgs{Capability: gate.CancelLines, Lines: order.Units{"mug": 1}}
	for _, c := range []struct {
		flag  quote.Flag
		given func(*Record, *Action)
		want  string
	}{
		{"", nil, ""},
		{Edited, func(r *Record, _ *Action) {
			r.Actions = Actions{agents}
			r.Handling.Edit = &Edit{By: "sam"}
		}, "Proposed by hand: The agent proposed 40.00 USD, and this is 50.00 USD. By SAM."},
		{Edited, func(r *Record, a *Action) {
			r.Actions = Actions{agents}
			r.Handling.Edit = &Edit{By: "sam"}
			a.Quote.Amount = 4000
		}, "Proposed by hand: The amount is the same as the agent's. By SAM."},
		{Excepted, func(r *Record, _ *Action) {
			exception := &quote.Exception{Override: true, Goodwill: 500}
			exception.SetCharge(order.Tip, true)
			r.Handling.Edit = &Edit{By: "sam", Note: "A regular", Exception: exception}
		}, "An exception: It grants this even if the policy would not, " +
			"and adds 5.00 USD of goodwill, and refunds the tip. " +
			"By SAM: A regular"},
		{HandLinked, func(r *Record, _ *Action) { r.Handling.Link = &Link{By: "sam", Note: "A gift"} },
			"Not the order's customer: ann@example.com wrote about the order of someone else. By SAM: A gift"},
		{Unverified, func(r *Record, _ *Action) { r.Handling.UnverifiedReply = true },
			"Sender not verified: A reply may not really be from ann@example.com."},
		{Unverified, func(r *Record, _ *Action) { r.Ticket.Unverified = true },
			"Sender not verified: This request may not really be from ann@example.com."},
		{MadeOutside, func(r *Record, _ *Action) { r.Handling.Outside.Reading = &OutsideReading{By: "sam"} },
			"Read by an outside agent: It used the token of SAM."},
		{MadeGoodBefore, func(r *Record, _ *Action) {
			r.Order.MadeGood = []MadeGood{{Ticket: "T-0", How: HandledElsewhere}}
		}, "Made good before: Ticket T-0, about this order, was closed as handled elsewhere. " +
			"The customer may get both."},
		{RefundsOften, func(_ *Record, a *Action) { a.Often = Often{Refunded: 3, Orders: 5} },
			"Refunds often: 3 of this customer's 5 other latest orders had a refund, paid or asked for, " +
				"in the last 90 days."},
		{quote.AssumedDelivery, func(r *Record, _ *Action) {
			left := time.Date(2026, time.March, 4, 0, 0, 0, 0, time.UTC)
			r.Order.Snapshot.Shipments = []order.Shipment{{Status: order.Shipped, ShippedAt: left}}
		}, "Delivery is assumed: No carrier has confirmed it. The parcel left on 4 Mar."},
		{quote.SecondClaim, func(_ *Record, a *Action) { a.Earlier = 1200 },
			"A second claim: A line of this was refunded before, and the order has had 12.00 USD back. " +
				"It may be the same complaint."},
		{quote.ProviderDiffers, func(_ *Record, a *Action) { a.Quote.Caution = words.Plain("It differs.") },
			"Check the amount: It differs."},
		{quote.Capped, func(_ *Record, a *Action) { a.Quote.Cap = 300 },
			"Capped: The goods come to 3.00 USD more than is still refundable."},
		{quote.Converted, nil,
			"Perhaps paid in another currency: The order is in the shop's currency, and the customer is abroad. " +
				"Refund it on the order in the shop, which sends what they paid in. The notice names no figure."},
		{"", func(r *Record, a *Action) {
			stop := Args{Kind: StopGoods, Ticket: r.Ticket.ID, Steps: []StepArgs{cancel}}
			r.Order.Actions = Actions{{Args: stop, Progress: []Step{{State: Succeeded}}}}
			a.Steps = []StepArgs{cancel}
		}, "The goods are cancelled already: " +
			"Without this refund the customer has paid for something that will not come."},
		{"", func(_ *Record, a *Action) { a.Notice = notice.Return },
			"The shop has no address for returns: Once an admin has set one, investigate again."},
		{"", func(_ *Record, a *Action) {
			a.Notice = notice.Return
			a.Approval.Status = Approved
		}, ""},
	} {
		r := &Record{Ticket: Ticket{ID: "T-1", From: "ann@example.com"}, Tenant: &shop.Tenant{}, Order: &Order{}}
		a := &Action{Args: Args{Kind: Refund, Steps: []StepArgs{{Capability: gate.IssueRefund}}}}
		a.Quote = quote.Quote{Currency: "USD", Sums: quote.Sums{Amount: 5000}}
		a.Approval.Status = Pending
		if c.flag != "" {
			a.Flags = []quote.Flag{c.flag}
		}
		if c.given != nil {
			c.given(r, a)
		}
		got := ""
		for _, warning := range Unusual(r, a, names) {
			got += warning.Title.String() + ": " + warning.Detail.String()
		}
		if got != c.want {
			t.Errorf("got  %q\nwant %q", got, c.want)
		}
	}
}
