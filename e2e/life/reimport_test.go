package life

import (
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
)

// numbered is Lamps as a table gives it: known only by its number.
func numbered(number string, fields ...string) string {
	id := `"id": "` + strings.TrimLeft(number, "#") + `", "number": "` + number + `"`
	return shoptest.Lamps(append([]string{id, shoptest.Delivered}, fields...)...)
}

func orderNumbers(s *shoptest.Shop) string {
	numbers, err := db.Get(s.Context(), s.DB, s.ID, func(tx *db.Tx) ([]string, error) {
		return db.Column[string](tx, `SELECT number FROM orders ORDER BY number`)
	})
	s.Must(err)
	return strings.Join(numbers, " ")
}

func TestAnOrderWhoseNumberASpreadsheetRewroteStaysOneOrder(t *testing.T) {
	s := shoptest.New(t)
	s.Import(numbered("002004"), numbered("3,005"), numbered("4006"), numbered("04006"))
	for _, again := range []string{"2004", "#2004", "2,004", "2.004", "2\u00a0004", "2004.0", "2,004.00", "3005", "004006"} {
		s.Import(numbered(again))
		if got := orderNumbers(s); got != "002004 3,005 4006" {
			t.Fatalf("after %s the orders are %s", again, got)
		}
	}
	s.Import(numbered("2004", `"refunds": [{"id": "dash", "status": "succeeded", "amount": "40.00"}]`))
	tk := s.Submit(ticket.Ticket{ID: "T-1", Order: "002004", Request: &quote.Request{Reason: policy.Damaged}})
	tk.Is(ticket.NeedsPerson, ticket.Why(quote.UnexplainedRefund))
}

func TestTwoOrdersWhoseNumbersLookAlikeStayTwo(t *testing.T) {
	s := shoptest.New(t)
	s.Import(numbered("002004"))
	s.Import(numbered("2004", `"customer": {"email": "bo@example.com"}`))
	s.Import(numbered("02004", `"placed_at": "2026-01-01T10:00:00Z"`))
	s.Import(numbered("20040"))
	if got := orderNumbers(s); got != "002004 02004 2004 20040" {
		t.Errorf("the orders are %s", got)
	}
}

func TestAnIDThatASpreadsheetShortenedIsRefused(t *testing.T) {
	s := shoptest.New(t)
	file := imports.File{Reader: strings.NewReader(shoptest.Lamps(`"id": "5.37518E+12"`))}
	report, err := imports.Orders(file, func(batch []order.Order) error {
		_, err := s.Support.PutOrders(t.Context(), batch)
		return err
	})
	s.Must(err)
	if report.Rejected != 1 || orderNumbers(s) != "" {
		t.Errorf("got %+v, and the orders %s", report, orderNumbers(s))
	}
}

func TestAnExportDatedInTheFutureOutranksNoLaterOne(t *testing.T) {
	const future = `"updated_at": "2062-03-07T00:00:00Z"`
	later := shoptest.Lamps(shoptest.Delivered, `"updated_at": "2026-03-08T09:30:00Z"`,
		`"refunds": [{"id": "dash", "status": "succeeded", "amount": "40.00"}]`)
	for name, arrive := range map[string]func(*shoptest.Shop){
		"in an earlier file": func(s *shoptest.Shop) {
			s.Import(shoptest.Lamps(shoptest.Delivered, future))
			s.Tick(time.Hour)
			s.Import(later)
		},
		"in the same file": func(s *shoptest.Shop) {
			s.Tick(time.Hour)
			s.Import(shoptest.Lamps(shoptest.Delivered, future), later)
		},
		"stored that way already": func(s *shoptest.Shop) {
			s.Import(shoptest.Lamps(shoptest.Delivered))
			s.Must(s.DB.As(t.Context(), s.ID, func(tx *db.Tx) error {
				return tx.Exec(`UPDATE orders SET snapshot = (snapshot::jsonb || $1::jsonb)::json`, "{"+future+"}")
			}))
			s.Tick(time.Hour)
			s.Import(later)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := shoptest.New(t)
			arrive(s)
			s.Request("T-1", policy.Damaged, scarf).Is(ticket.NeedsPerson, ticket.Why(quote.UnexplainedRefund))
		})
	}
}
