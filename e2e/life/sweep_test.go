package life

import (
	"strings"
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/workflow/orchestrator"
)

func TestATicketThatCannotBeReadHoldsNoOtherUpInTheSweep(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	s.Import(shoptest.Lamps(shoptest.Delivered, `"id": "ord_2", "number": "#1002"`))
	request := &quote.Request{Reason: policy.Damaged, Lines: lamp}
	s.Submit(ticket.Ticket{ID: "T-bad", Order: "ord_1", Request: request})
	sound := s.Submit(ticket.Ticket{ID: "T-sound", Order: "ord_2", Request: request})
	s.Must(s.DB.As(t.Context(), s.ID, func(tx *db.Tx) error {
		return tx.Exec(`UPDATE tickets SET memory = '[]' WHERE id = 'T-bad'`)
	}))

	s.Tick(7 * day)
	err := orchestrator.Orchestrator{DB: s.DB}.Sweep(t.Context())
	if err == nil || !strings.Contains(err.Error(), "ticket T-bad") {
		t.Errorf("the sweep did not name the bad ticket: %v", err)
	}
	sound.Is(ticket.NeedsPerson, ticket.ApprovalExpired)
}
