package life

import (
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
)

func TestTheUpgradeBringsBackTicketsThatWereClosedOverUnpaidGoods(t *testing.T) {
	migration, err := db.Migrations.ReadFile("migrations/020_returns.sql")
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		closed  ticket.Why
		returns string
		status  ticket.Status
		why     ticket.Why
	}{
		"no answer":              {ticket.NeverAnswered, oneLampBack, ticket.AwaitingApproval, ticket.ForApproval},
		"no answer and rejected": {ticket.NeverAnswered, lampRejected, ticket.NeedsPerson, ticket.ReturnRefused},
		"withdrawn":              {ticket.Withdrawn, oneLampBack, ticket.NeedsPerson, ticket.GoodsCameBack},
		"denied as rejected":     {ticket.Denied, lampRejected, ticket.Done, ticket.Denied},
		"nothing came":           {ticket.NeverAnswered, `"returns": []`, ticket.Done, ticket.NeverAnswered},
	} {
		t.Run(name, func(t *testing.T) {
			s, _ := payingShop(t, shoptest.Delivered)
			tk := awaitingReturn(s, order.Units{"1": 1})
			// This is how schema 15 left it: closed, and deaf to the import.
			s.Import(shoptest.Lamps(shoptest.Delivered, c.returns))
			s.Must(s.DB.As(t.Context(), s.ID, func(tx *db.Tx) error {
				return tx.Exec(`
					WITH jobs AS (DELETE FROM river_job)
					UPDATE tickets SET status = 'done', why = $1, wakes = false, due_at = NULL`, c.closed)
			}))
			s.Must(s.DB.Global(t.Context(), func(tx *db.Tx) error { return tx.Exec(string(migration)) }))
			s.Pass(0)
			tk.Is(c.status, c.why)
		})
	}
}
