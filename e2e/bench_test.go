package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"
)

const (
	benchTickets = 2000
	benchWarmUp  = 300
	benchClients = 32
)

// load is the peers' workload: each ticket says that part of a delivered order of three lines is damaged.
type load struct {
	*server
	control control
	made    int
}

// parallel calls do for each of n items, from benchClients clients.
func parallel(n int, do func(i int)) {
	var all sync.WaitGroup
	for client := range benchClients {
		all.Go(func() {
			for i := client; i < n; i += benchClients {
				do(i)
			}
		})
	}
	all.Wait()
}

// prepare stores n more orders, and returns a ticket about each.
func (l *load) prepare(n int) (tickets []string) {
	var orders []string
	for range n {
		l.made++
		i, price := l.made, 5+l.made%90
		orders = append(orders, fmt.Sprintf(`{"id": "o%[1]d", "currency": "USD", "customer": {"id": "c%[1]d", "email": "c%[1]d@example.com", "name": "Ana Example"},
			"lines": [{"id": "1", "title": "Lamp", "quantity": 2, "unit_price": "%[2]d.00"}, {"id": "2", "title": "Scarf", "quantity": 2, "unit_price": "12.00"},
				{"id": "3", "title": "Mug", "quantity": 2, "unit_price": "8.00"}],
			"shipments": [{"status": "delivered", "lines": {"1": 2, "2": 2, "3": 2}, "delivered_at": "2026-03-05T15:00:00Z"}],
			"payments": [{"id": "p", "method": "card", "status": "captured", "amount": "%[3]d.00"}]}`, i, price, 2*price+40))
		tickets = append(tickets, fmt.Sprintf(`{"id": "T-%[1]d", "from": "c%[1]d@example.com", "received_at": "2026-03-08T09:00:00Z", "order": "o%[1]d",
			"body": "Part of order %[1]d arrived damaged. Please refund it.", "request": {"reason": "damaged", "lines": {"%[2]d": %[3]d}}}`, i, 1+i%3, 1+i%2))
	}
	l.post("orders", orders...)
	return tickets
}

func (l *load) ok(role, path, body string) {
	if status, answer := l.call(role, "POST", path, body); status != http.StatusOK {
		l.Errorf("%s: %d %s", path, status, answer)
	}
}

// investigate sends tickets, perCall at a time, and returns how many a second were durably awaiting finance.
func (l *load) investigate(n, perCall int) float64 {
	calls := slices.Collect(slices.Chunk(l.prepare(n), perCall))
	began := time.Now()
	parallel(len(calls), func(i int) { l.ok("support", "/tickets", list(calls[i])) })
	l.await(`SELECT count(*) FROM approvals WHERE status = 'pending'`, n)
	return float64(n) / time.Since(began).Seconds()
}

// resume approves everything, one call each, and returns how many a second were recorded as paid.
func (l *load) resume() float64 {
	pending := make([]result, l.control.count(`SELECT count(*) FROM approvals WHERE status = 'pending'`))
	rows, err := l.control.db.QueryContext(l.Context(), `SELECT id, args_hash FROM approvals JOIN actions USING (id) WHERE status = 'pending'`)
	must(l, err)
	for i := 0; rows.Next(); i++ {
		must(l, rows.Scan(&pending[i].Approval.ID, &pending[i].Approval.Hash))
	}
	began := time.Now()
	parallel(len(pending), func(i int) { l.ok("finance", pending[i].decisionPath(), pending[i].approval()) })
	l.await(`SELECT count(*) FROM approvals WHERE holds`, 0)
	return float64(len(pending)) / time.Since(began).Seconds()
}

func (l *load) await(count string, n int) {
	eventually(l, "the work is done", func() bool { return l.control.count(count) == n })
}

// BenchmarkThroughput measures through the API, with the webhook connector paying into a counting ledger.
func BenchmarkThroughput(b *testing.B) {
	shop := newShop(b, "approval")
	ledger := shop.connect()
	l := &load{server: shop.serve(), control: shop.sql()}
	l.investigate(benchWarmUp, 100)
	l.resume()
	for b.Loop() {
		b.ReportMetric(l.investigate(benchTickets, 100), "investigated/s(100-a-call)")
		b.ReportMetric(l.resume(), "paid/s(1-a-call)")
		b.ReportMetric(l.investigate(benchTickets, 1), "investigated/s(1-a-call)")
		l.resume()
	}
	b.ReportMetric(0, "ns/op")
	entries := ledger.Entries()
	if paid := l.control.count(`SELECT count(*) FROM steps WHERE money AND state = 'succeeded'`); paid != l.made || len(entries) != l.made {
		b.Errorf("%d tickets, %d recorded as paid, and %d in the ledger", l.made, paid, len(entries))
	}
}
