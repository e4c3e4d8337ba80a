package order_test

import (
	"testing"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
)

func TestAnEarlierRefundThatAStoreRenamesIsNotOursAlthoughItsProviderKeepsTheID(t *testing.T) {
	then := ticket.Order{Snapshot: fromFile(row("re_1", "p", 3000)), Facts: order.Facts{Provided: provides(row("re_1", "p", 3000))}}
	// The store has not heard of ours, and the provider was last read before y.
	now := fromStore(row("x", "p", 3000), row("y", "p", 2000))
	own := []order.Paid{ours("a", 3000, then.Reported())}
	own[0].Route = order.RouteOutside
	wantRefunded(t, confirmed(t, 1, now, then.Facts, own), 8000, 5000)
}

func TestTheRefundsOfAWrongReferenceDoNotKeepOursFromItsRow(t *testing.T) {
	then := ticket.Order{Snapshot: fromFile(), Facts: order.Facts{Provided: provides(row("re_1", "p", 2000))}}
	corrected := fromFile(row(order.RefundedTotal, "p", 3000))
	corrected.Payments[0].Reference = "pi_2"
	wantRefunded(t, order.Merge(corrected, then.Facts, []order.Paid{ours("a", 3000, then.Reported())}), 3000, 0)
}
