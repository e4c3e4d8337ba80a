package life

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/connectors/mail"
	"github.com/refundry/refundry/runtime/connectors/mail/mailtest"
	"github.com/refundry/refundry/runtime/workflow/executor"
)

// sendMailTo gives the shop a mail server that says nothing. It hangs up on each caller once hold returns.
func sendMailTo(s *shoptest.Shop, hold func()) {
	listener, err := new(net.ListenConfig).Listen(s.Context(), "tcp", "127.0.0.1:0")
	s.Must(err)
	s.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				hold()
				_ = conn.Close()
			}()
		}
	}()
	host, port, _ := net.SplitHostPort(listener.Addr().String())
	s.Set(mail.SMTP, connectors.Values{"host": host, "port": port, "security": "none", "from": "help@shop.example"})
}

// startExecutor runs the executor's jobs as serve does, with no sweep behind them.
func startExecutor(s *shoptest.Shop) {
	workers := db.NewWorkers(slog.New(slog.DiscardHandler))
	executor.Executor{DB: s.DB}.Register(workers)
	stop, err := s.DB.StartWorkers(s.Context(), workers)
	s.Must(err)
	s.Cleanup(func() { s.Must(stop(context.Background())) })
}

// until waits for the workers. Its limit only ends a test that has failed.
func until(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(90 * time.Second); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}

// pendingRefunds returns approvals of n refunds that finance has yet to give, each on an order of its own.
func pendingRefunds(s *shoptest.Shop, n int) (approvals []ticket.Decision) {
	var orders []string
	var tickets []ticket.Ticket
	for i := range n {
		id, from := fmt.Sprint("o", i), fmt.Sprintf("c%d@example.com", i)
		own := fmt.Sprintf(`"id": %q, "number": %q, "customer": {"id": %q, "email": %q}`, id, id, id, from)
		orders = append(orders, shoptest.Lamps(shoptest.Delivered, own))
		tickets = append(tickets, ticket.Ticket{
			ID: ticket.ID("T-" + id), From: from, ReceivedAt: s.DB.Clock(), Order: id,
			Request: &quote.Request{Reason: policy.Damaged, Lines: lamp},
		})
	}
	s.Import(orders...)
	_, err := s.Support.Submit(s.Context(), tickets)
	s.Do(err)
	for _, t := range tickets {
		action := s.Ticket(t.ID).Pending()
		approvals = append(approvals, ticket.Decision{Action: action.ID, Verdict: ticket.Approve, Hash: action.Hash})
	}
	return approvals
}

func decideAll(s *shoptest.Shop, decisions ...ticket.Decision) {
	outcomes, err := s.Finance.Decide(s.Context(), decisions...)
	s.Must(err)
	for _, outcome := range outcomes {
		s.Must(outcome.Refusal)
	}
}

func TestARefundIsPaidWhileAMuteMailServerHoldsTwoHundredNotices(t *testing.T) {
	s, ledger := payingShop(t)
	approvals := pendingRefunds(s, 201)
	var mailCalls atomic.Int32
	sendMailTo(s, func() {
		mailCalls.Add(1)
		<-t.Context().Done()
	})
	decideAll(s, approvals[:200]...)
	startExecutor(s)
	until(t, "the first 200 are paid", func() bool { return ledger.Count() == 200 && mailCalls.Load() > 0 })

	decideAll(s, approvals[200])
	until(t, "the next refund is paid", func() bool {
		return s.Ticket("T-o200").Load().PaymentAction().PaymentStatus() == ticket.Succeeded
	})
	if calls := mailCalls.Load(); calls >= 100 {
		t.Errorf("the refund waited for %d calls to the mail server", calls)
	}
}

func TestTheWorkersSendEachNoticeOnceAndOnlyAfterItsPayment(t *testing.T) {
	s, ledger := payingShop(t)
	approvals := pendingRefunds(s, 20)
	relay := mailtest.NewRelay(t, mailtest.Security{})
	s.Set(mail.SMTP, relay.Values)
	relay.After(func(mailtest.Sent) {
		if sent := len(relay.Sent()); sent > ledger.Count() {
			t.Errorf("%d notices went for %d payments", sent, ledger.Count())
		}
	})
	decideAll(s, approvals...)
	startExecutor(s)
	for i := range approvals {
		tk := s.Ticket(ticket.ID(fmt.Sprint("T-o", i)))
		until(t, "the ticket is done", func() bool { return tk.Load().Status == ticket.Done })
	}
	if len(relay.Sent()) != 20 || ledger.Count() != 20 {
		t.Errorf("got %d notices and %d payments, want 20 of each", len(relay.Sent()), ledger.Count())
	}
}

// refundBehindALetter returns a ticket whose goods are back, while its return instructions still cannot be sent.
func refundBehindALetter(s *shoptest.Shop) *shoptest.Ticket {
	sendMailTo(s, func() {})
	tk := s.Request("T-1", policy.ChangedMind, lamp).Approve()
	tk.Is(ticket.Executing, ticket.ForProvider)
	s.Import(shoptest.Lamps(shoptest.Delivered, `"returns": [{"status": "received", "lines": {"1": 1}}]`))
	s.Work()
	tk.Offers("54.00")
	return tk
}

func TestALetterThatCannotBeSentDoesNotHoldItsOwnTicketsRefund(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	refundBehindALetter(s).Approve()
	ledger.Expect(t, "54.00")
}

func TestTwoLanesThatAreSwitchedOffDoNotPromptEachOtherForEver(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	tk := refundBehindALetter(s)
	s.Must(s.Decide(s.Finance, tk.Pending(), ticket.Approve, ""))
	s.Must(s.Admin.Switch(t.Context(), gate.SendMessage, false))
	s.Must(s.Admin.Switch(t.Context(), gate.IssueRefund, false))
	s.Pass(time.Hour) // fails if the jobs never end
	ledger.Expect(t)
	s.Do(s.Admin.Switch(t.Context(), gate.IssueRefund, true))
	ledger.Expect(t, "54.00")
}
