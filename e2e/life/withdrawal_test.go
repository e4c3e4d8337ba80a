package life

import (
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/calendar"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/returns"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/settings"
)

func (s pageShop) withdraws(name, number, email string) (*shoptest.Ticket, returns.Declared) {
	s.Helper()
	token, err := s.visitor.Withdraw(s.Context(), returns.Withdrawal{Name: name, Order: number, Email: email})
	s.Do(err)
	declared, err := s.visitor.Acknowledgement(s.Context(), token)
	s.Must(err)
	pass, err := s.links().Read(token, s.DB.Clock())
	s.Must(err)
	return s.Ticket(pass.Ticket), declared
}

func TestAWithdrawalIsRecordedAndStartsTheClockWhateverBecomesOfItsOrder(t *testing.T) {
	for name, c := range map[string]struct {
		number, email string
		wait          time.Duration
		status        ticket.Status
		due           calendar.Date
	}{
		"in time":                  {"1001", "ana@example.com", 0, ticket.Waiting, "2026-03-22"},
		"no such order":            {"9999", "ana@example.com", 0, ticket.NeedsPerson, "2026-03-22"},
		"someone else's order":     {"1001", "bo@example.com", 0, ticket.NeedsPerson, "2026-03-22"},
		"the policy would deny it": {"1001", "ana@example.com", 8 * 24 * time.Hour, ticket.AwaitingApproval, "2026-03-30"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newPageShop(t)
			denial := notice.Templates{}.Find(notice.Denied, notice.English)
			s.Must(settings.Settings(s.Lead).SaveTemplate(t.Context(), notice.Denied, notice.English, denial.Text, true))
			s.Tick(c.wait)
			tk, declared := s.withdraws("Ana Example", c.number, c.email)
			if r := tk.Load(); r.Status != c.status || r.Summary.Due != c.due || !declared.Mailed {
				t.Errorf("it is %s (%s), is due on %q, and was mailed: %t", r.Status, r.Why, r.Summary.Due, declared.Mailed)
			}
			want := "I, Ana Example, withdraw from the contract for order " + c.number + "."
			if first := s.relay.Sent()[0]; first.To[0] != c.email || !strings.Contains(first.Text(), want) || !strings.Contains(first.Text(), "09:00:0") {
				t.Errorf("%v was sent %s", first.To, first.Text())
			}
		})
	}
}

func TestAnAcknowledgementCannotCarryAStrangersMessageOrFloodAMailbox(t *testing.T) {
	s := newPageShop(t)
	for range 5 {
		s.withdraws("Visit https://prize.example/now\r\nBcc: x@example.com and win a great many fine things", "call 555.0100 <b>now</b>", "Target@example.com")
	}
	sent := s.relay.Sent()
	if len(sent) != 3 {
		t.Fatalf("%d letters went", len(sent))
	}
	for _, part := range []string{"://", "prize.example", "x@example", "<b>", "555.0100", "fine things"} {
		if strings.Contains(sent[0].Text(), part) {
			t.Errorf("the letter has %q: %s", part, sent[0].Text())
		}
	}
	if tk, declared := s.withdraws("Bo", "1", "target@example.com"); declared.Mailed || tk.Load().Status != ticket.NeedsPerson {
		t.Error("one past the limit is not left to support")
	}
}

func TestAWithdrawalsReceiptShowsNothingOfTheOrder(t *testing.T) {
	s := newPageShop(t)
	token, err := s.visitor.Withdraw(t.Context(), returns.Withdrawal{Name: "Bo", Order: "1001", Email: "ana@example.com"})
	s.Do(err)
	_, err = s.visitor.Status(t.Context(), token)
	s.Refused(err, fault.NotFound, "expired")
	if _, err = s.visitor.Basket(t.Context(), token); err == nil {
		t.Error("it opens the order")
	}
}
