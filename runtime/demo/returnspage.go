package demo

import (
	"context"
	"time"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/runtime/settings"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

// A delivered order with no ticket, for a visitor to try the returns page with.
const (
	OrderToTry    = "#5001"
	CustomerToTry = "robin.visitor@example.com"
)

// openReturnsPage also stores the order to try.
func openReturnsPage(ctx context.Context, support desk.Desk, now time.Time) error {
	bought := goods(blanket, mugs, kettle)
	visitor := story{name: "Robin Visitor", goods: bought, parcel: delivered, daysHeld: 1, at: now}
	o := visitor.order()
	o.ID, o.Number, o.Customer.ID = "ord_5001", OrderToTry, "cust_501"
	o.Payments[0].Reference = "demo_5001"
	o, err := o.Checked()
	if err != nil {
		return err
	}
	if _, err := support.PutOrders(ctx, []order.Order{o}); err != nil {
		return err
	}
	_, err = settings.Settings{DB: support.DB, By: shop.Operator(Tenant)}.SetReturnsPage(ctx, true)
	return err
}
