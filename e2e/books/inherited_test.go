package books

import (
	"testing"
	"time"

	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

func TestRefundsFromBeforeTheFirstImportCountButAreNoDifferences(t *testing.T) {
	s := newShop(t)
	s.order(1, reported("total", "40.00"))
	s.Tick(time.Hour)
	s.order(2, reported("total", "25.00"))
	s.lists()
	s.Submit(ticket.Ticket{ID: "T-1", Order: "ord_1", Request: &quote.Request{Reason: policy.Damaged}}).
		Is(ticket.NeedsPerson, ticket.Why(quote.UnexplainedRefund))

	s.Tick(48 * time.Hour)
	s.order(2, reported("total", "32.00"))
	s.order(3, reported("old", "10.00"), `"updated_at": "2026-03-02T00:00:00Z"`)
	s.order(4, reported("undated", "11.00"))
	s.lists("elsewhere ord_2 0 700", "elsewhere ord_4 0 1100")
}
