// Package books follows refunds into the ledger, the month's export, the reconciliation and the audit chain.
package books

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/ledger"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/sheet"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/books"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

const (
	march, april ledger.Month = "2026-03", "2026-04"
	// toApril takes a new shop's clock to the second of April.
	toApril = 25
)

var other = shop.Tenant{ID: "other"}

type bookShop struct {
	*shoptest.Shop
	books books.Books
}

func newShop(t *testing.T) bookShop {
	t.Parallel()
	s := shoptest.New(t)
	return bookShop{s, books.Books{DB: s.DB, By: s.Finance.By}}
}

// order imports shoptest.Lamps, delivered, as order ord_N.
func (s bookShop) order(n int, fields ...string) {
	s.Helper()
	s.Import(shoptest.Lamps(append([]string{shoptest.Delivered, fmt.Sprintf(`"id": "ord_%d", "number": "#%[1]d"`, n)}, fields...)...))
	s.Work()
}

// approved is the ticket T-N, whose refund of 60.00 for a lamp of a new order ord_N is approved.
func (s bookShop) approved(n int) *shoptest.Ticket {
	s.Helper()
	s.order(n)
	return s.Submit(ticket.Ticket{
		ID: ticket.ID(fmt.Sprint("T-", n)), Order: fmt.Sprint("ord_", n), Request: &quote.Request{Reason: policy.Damaged, Lines: order.Units{"1": 1}},
	}).Approve()
}

// pay pays a ticket's first tender by hand.
func (s bookShop) pay(tk *shoptest.Ticket, reference string) desk.Task {
	s.Helper()
	task := tk.Task(gate.IssueRefund)
	s.Must(s.Finance.Claim(s.Context(), task, "0"))
	task.Route = order.RouteShop
	s.Do(s.Finance.RecordPaid(s.Context(), task, reference, false))
	return task
}

func (s bookShop) close(month ledger.Month) ledger.Summary {
	s.Helper()
	summary, err := s.books.Close(s.Context(), month)
	s.Must(err)
	return summary
}

func (s bookShop) export(month ledger.Month, format sheet.Format) []byte {
	s.Helper()
	var file bytes.Buffer
	s.Must(s.books.Export(s.Context(), month, format, &file))
	return file.Bytes()
}

// exports ends the test unless the month's entries have these cells in the columns named.
func (s bookShop) exports(month ledger.Month, columns string, want ...string) {
	s.Helper()
	rows, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(s.export(month, sheet.CSV), []byte("\ufeff")))).ReadAll()
	s.Must(err)
	var got []string
	for _, row := range rows {
		if !slices.Contains([]string{"refund", "reversal", "owed", "store_credit", "goods"}, row[0]) {
			continue
		}
		var cells []string
		for _, column := range strings.Fields(columns) {
			cells = append(cells, row[slices.Index(rows[0], column)])
		}
		got = append(got, strings.Join(cells, " "))
	}
	s.equal(got, want...)
}

func (s bookShop) equal(got []string, want ...string) {
	s.Helper()
	if !slices.Equal(got, want) {
		s.Fatalf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func get[T any](s bookShop, query func(*db.Tx) (T, error)) T {
	s.Helper()
	value, err := db.Get(s.Context(), s.DB, s.ID, query)
	s.Must(err)
	return value
}

func (s bookShop) exec(statements ...string) error {
	return s.DB.As(s.Context(), s.ID, func(tx *db.Tx) error {
		for _, statement := range statements {
			if err := tx.Exec(statement); err != nil {
				return err
			}
		}
		return nil
	})
}

// inFlight does work in a transaction that stays open until commit is called.
func (s bookShop) inFlight(work func(*db.Tx) error) (commit func()) {
	worked, release, ended := make(chan error), make(chan struct{}), make(chan error)
	go func() {
		ended <- s.DB.As(s.Context(), s.ID, func(tx *db.Tx) error {
			worked <- work(tx)
			select {
			case <-release:
			case <-s.Context().Done():
			}
			return nil
		})
	}()
	s.Must(<-worked)
	return func() {
		close(release)
		s.Must(<-ended)
	}
}
