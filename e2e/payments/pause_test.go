package payments

import (
	"testing"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/settings"
)

func TestOneFailedReadAfterALongPauseOnlyDelaysARefund(t *testing.T) {
	d := newTrial(t, connectStripe, oneItem.order(t))
	operator := settings.Settings{DB: d.DB, By: shop.Operator(d.ID)}
	d.Must(d.Decide(d.Finance, d.tk.Offers("45.00"), ticket.Approve, ""))
	d.Do(operator.Switch(t.Context(), gate.IssueRefund, false))
	d.wait(2 * day)
	d.tk.Is(ticket.Executing, ticket.Paused)
	d.Down(true)
	d.Do(operator.Switch(t.Context(), gate.IssueRefund, true))
	d.Down(false)
	d.wait(minutes...)
	d.stands(10500, 0, 4500)
}
