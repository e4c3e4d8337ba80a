package db_test

import (
	"errors"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
)

func TestAConnectorsWorkStaysTakenWhileItIsRenewedAndFallsDueOnceItIsNot(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	s.Connect()
	as := func(work func(*db.Tx) error) { s.Must(s.DB.As(t.Context(), s.ID, work)) }
	as(func(tx *db.Tx) error {
		return errors.Join(tx.Syncs.WantRereads(shop.Payments, []string{"r"}, nil), tx.Exec(`UPDATE connectors SET pull_at = $1`, tx.Now),
			tx.Exec(`INSERT INTO outbox (id, slot, at, retry_at) VALUES ('e', $1, $2, $2)`, shop.Payments, tx.Now))
	})
	take := func(want int) (taken *db.Taken) {
		t.Helper()
		as(func(tx *db.Tx) error {
			connector, err := tx.Connectors.Get(shop.Payments)
			s.Must(err)
			_, pulls, pullErr := tx.Syncs.TakePull(*connector)
			rereads, rereadErr := tx.Syncs.TakeRereads(shop.Payments, 10)
			outgoing, err := tx.Outbox.Take(shop.Payments, 10)
			if taken = tx.Syncs.Taken(shop.Payments); pulls != (want == 1) || len(rereads) != want || len(outgoing) != want {
				t.Errorf("took a pull (%t), %d rereads and %d outgoing, want %d of each", pulls, len(rereads), len(outgoing), want)
			}
			return errors.Join(pullErr, rereadErr, err)
		})
		return taken
	}
	first := take(1)
	for range 3 {
		s.Tick(10 * time.Second)
		take(0)
		as(first.Renew)
	}
	s.Tick(ticket.Lease)
	take(1)
}
