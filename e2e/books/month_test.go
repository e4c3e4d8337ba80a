package books

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/ledger"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/sheet"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/books"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

func TestAClosedMonthNeverChangesAndALaterFailureIsAReversal(t *testing.T) {
	s := newShop(t)
	s.approved(2)
	s.Connect()
	tk := s.approved(1).Complete(gate.SendMessage)
	s.Tick(ticket.Days(toApril))
	closing := s.close(march)
	closed := s.export(march, sheet.CSV)
	s.exports(march, "record ticket amount approver paid_by reference",
		"refund T-1 60.00 "+string(s.Finance.By.ID)+" webhook led_1", "owed T-2 60.00 "+string(s.Finance.By.ID)+"  ")

	task := desk.Task{Ticket: tk.ID, Action: tk.Load().PaymentAction().ID}
	s.Do(s.Finance.RecordFailed(s.Context(), task, "Bounced."))
	s.pay(tk, "bank-7")
	s.exports(april, "record ticket net amount reference", "reversal T-1 -60.00 -60.00 led_1", "refund T-1 60.00 60.00 bank-7", "owed T-2 60.00 60.00 ")
	if !bytes.Equal(closed, s.export(march, sheet.CSV)) {
		t.Error("March has changed")
	}
	for _, format := range []sheet.Format{sheet.CSV, sheet.XLSX} {
		if summary, err := ledger.Verify(bytes.NewReader(s.export(march, format))); err != nil || summary.Digest != closing.Digest || summary.Status != "closed" {
			t.Errorf("%s: %v, %+v", format, err, summary)
		}
	}
	if record := s.audited("month.closed"); !strings.Contains(record[0], string(closing.Digest)) {
		t.Errorf("the audit record lacks the digest: %v", record)
	}
	s.equal(s.problems(closing.Head))
	for _, table := range []string{"ledger", "cutoffs", "closings", "closed_rows", "given_up", "audit_seals"} {
		for _, statement := range []string{"DELETE FROM " + table, "UPDATE " + table + " SET tenant = tenant"} {
			if err := s.exec(statement); err == nil || !strings.Contains(err.Error(), "not allowed") {
				t.Errorf("%s: %v", statement, err)
			}
		}
	}
}

func TestOnlyFinanceClosesAMonthOnceInTurnAndAfterItsEnd(t *testing.T) {
	s := newShop(t)
	try := func(b books.Books, month ledger.Month) error {
		_, err := b.Close(s.Context(), month)
		return err
	}
	s.Refused(try(s.books, march), fault.Conflict, "has not ended")
	s.Refused(try(s.books, "2026-02"), fault.NotFound, "from March 2026")
	s.Tick(ticket.Days(60))
	s.Refused(try(books.Books{DB: s.DB, By: s.Admin.By}, march), fault.Forbidden, "finance")
	s.Refused(try(s.books, april), fault.Conflict, "Close March 2026 first")
	// A closing that died after its cut-off is finished by the next.
	s.Must(s.exec(`INSERT INTO cutoffs (month, zone, starts_at, ends_at) VALUES ('2026-03', 'UTC', '2026-03-01', '2026-04-01')`))
	results := make(chan error)
	for range 2 {
		go func() { results <- try(s.books, march) }()
	}
	first, second := <-results, <-results
	if first != nil {
		first, second = second, first
	}
	s.Must(first)
	s.Refused(second, fault.Conflict, "closed already")
	s.close(april)
}

func (s bookShop) moveTo(zone string) {
	s.Must(s.exec(`UPDATE tenants SET settings = '{"zone": "` + zone + `"}'`))
}

func (s bookShop) tickTo(stamp string) {
	at, err := time.Parse(time.RFC3339, stamp)
	s.Must(err)
	s.Tick(at.Sub(s.DB.Clock()))
}

func TestARefundIsInOneMonthOfTheShopsZoneHoweverThatChanges(t *testing.T) {
	s := newShop(t)
	s.moveTo("Asia/Shanghai")
	early, late := s.approved(1), s.approved(2)
	s.tickTo("2026-03-31T15:59:00Z")
	s.pay(early, "a")
	s.tickTo("2026-03-31T16:01:00Z")
	s.pay(late, "b")
	s.close(march)
	s.moveTo("America/Los_Angeles")
	s.exports(march, "record ticket at", "refund T-1 2026-03-31T23:59:00+08:00", "owed T-2 2026-03-08T17:00:00+08:00")
	s.exports(april, "record ticket at", "refund T-2 2026-03-31T09:01:00-07:00")
}

func TestACorrectedReferenceIsBookedAgainAndLeavesItsClosedMonth(t *testing.T) {
	s := newShop(t)
	tk := s.approved(1)
	task := s.pay(tk, "bank-71")
	tk.Complete(gate.SendMessage)
	s.Tick(ticket.Days(toApril))
	s.close(march)
	closed := s.export(march, sheet.CSV)

	s.Do(s.Finance.CorrectReference(s.Context(), task, "bank-17"))
	s.Refused(s.Finance.CorrectReference(s.Context(), task, "bank-17"), fault.Conflict, "recorded already")
	s.Do(s.Finance.CorrectReference(s.Context(), task, "ana@example.com"))
	s.exports(april, "record amount reference",
		"reversal -60.00 bank-71", "refund 60.00 bank-17", "reversal -60.00 bank-17", "refund 60.00 ")
	if !bytes.Equal(closed, s.export(march, sheet.CSV)) {
		t.Error("March has changed")
	}
	audited, err := db.Get(s.Context(), s.DB, s.ID, func(tx *db.Tx) ([]string, error) {
		return db.Column[string](tx, `SELECT after FROM audit WHERE event = 'task.reference_corrected'`)
	})
	s.Must(err)
	if len(audited) != 2 || !strings.HasSuffix(audited[1], ", under another reference") {
		t.Errorf("the audit record has %q", audited)
	}
	record := tk.Load()
	paid := record.PaymentAction().Progress[task.Step]
	if paid.Reference != "ana@example.com" || record.Status != ticket.Done || len(record.Actions) != 1 {
		t.Errorf("the ticket is %s with %d actions, paid under %s", record.Status, len(record.Actions), paid.Reference)
	}
}

func TestAConfirmationInFlightIsInTheClosingOrInTheNextMonth(t *testing.T) {
	s := newShop(t)
	first, second := s.approved(1).Task(gate.IssueRefund), s.approved(2).Task(gate.IssueRefund)
	confirm := func(task desk.Task) func(*db.Tx) error {
		return func(tx *db.Tx) error {
			work, err := tx.Tickets.Load(db.ForUpdate, []ticket.ID{task.Ticket})
			if err != nil {
				return err
			}
			on := ticket.OnTask{By: s.Finance.By, StepID: ticket.StepID{Action: task.Action, N: task.Step}}
			s.Must(work.Record(task.Ticket).Apply(ticket.PaymentMade{OnTask: on, Reference: "ref", Found: true}))
			return work.Save()
		}
	}
	s.tickTo("2026-03-31T23:59:59Z")
	commit := s.inFlight(confirm(first))
	// This transaction also begins in March, but writes only after the closing.
	s.Must(s.DB.As(s.Context(), s.ID, func(tx *db.Tx) error {
		s.Tick(time.Minute)
		closed := make(chan error, 1)
		go func() {
			_, err := s.books.Close(s.Context(), march)
			closed <- err
		}()
		for len(closed) == 0 && len(get(s, func(tx *db.Tx) ([]bool, error) {
			return db.Column[bool](tx, `SELECT true FROM pg_locks JOIN pg_database d ON d.oid = database WHERE datname = current_database() AND NOT granted`)
		})) == 0 {
			time.Sleep(5 * time.Millisecond)
		}
		commit()
		s.Must(<-closed)
		return confirm(second)(tx)
	}))
	s.exports(march, "record ticket", "refund T-1", "owed T-2")
	s.exports(april, "record ticket at", "refund T-2 2026-04-01T00:00:00Z")
}

func TestWhatIsOwedIsAsItStoodAtTheCutOff(t *testing.T) {
	s := newShop(t)
	giveUp := func(task desk.Task) { s.Do(s.Finance.GiveUp(s.Context(), task, "No.")) }
	fail := func(task desk.Task) { s.Do(s.Finance.RecordFailed(s.Context(), task, "Bounced.")) }
	paidLater, givenUpLater := s.approved(1), s.approved(2)
	giveUp(s.approved(3).Task(gate.IssueRefund))
	fail(s.pay(s.approved(4), "fails-in-march"))
	failsLater := s.pay(s.approved(5), "fails-in-april")
	s.Must(s.Admin.Switch(s.Context(), gate.IssueRefund, false))
	s.approved(6)
	s.approved(7)

	s.Tick(ticket.Days(toApril))
	s.order(6, `"refunds": [{"id": "r", "payment": "pay_1", "status": "succeeded", "amount": "5.00"}]`) // which voids its approval
	s.Do(s.Admin.Switch(s.Context(), gate.IssueRefund, true))
	s.pay(paidLater, "late")
	giveUp(givenUpLater.Task(gate.IssueRefund))
	fail(failsLater)
	s.approved(8)
	s.close(march)
	s.exports(march, "record ticket", "refund T-4", "reversal T-4", "refund T-5", "owed T-1", "owed T-2", "owed T-4", "owed T-6", "owed T-7")
	s.exports(april, "record ticket", "refund T-1", "reversal T-5", "owed T-4", "owed T-5", "owed T-7", "owed T-8")
}

func TestTaxWithinPricesAndShippingIsSharedOverTheTenders(t *testing.T) {
	s := newShop(t)
	s.Connect()
	s.order(1, `"taxes_included": true, "shipping": {"price": "12.00", "tax": "2.00"}`,
		`"lines": [{"id": "1", "title": "Lamp", "quantity": 2, "unit_price": "60.00", "tax": "20.00"}, {"id": "2", "title": "Scarf", "quantity": 1, "unit_price": "48.00", "tax": "8.00"}]`,
		`"payments": [{"id": "card", "status": "captured", "amount": "135.00"}, {"id": "gift", "method": "gift_card", "status": "captured", "amount": "45.00"}]`)
	s.Request("T-1", policy.Damaged, nil).Approve()
	s.exports(march, "tender net tax shipping rounding amount", "gift 35.00 7.50 2.50 0.00 45.00", "card 105.00 22.50 7.50 0.00 135.00")
}

func TestErasingACustomerChangesNoExportAndLeavesTheChainValid(t *testing.T) {
	s := newShop(t)
	tk := s.approved(1)
	s.pay(tk, "PayPal to ana@example.com")
	tk.Complete(gate.SendMessage)
	s.equal(s.problems())
	before := s.export(march, sheet.CSV)
	_, err := desk.Desk{DB: s.DB, By: s.Admin.By}.EraseCustomer(s.Context(), "ana@example.com")
	s.Must(err)
	if !bytes.Equal(before, s.export(march, sheet.CSV)) || bytes.Contains(bytes.ToLower(before), []byte("ana@")) || bytes.Contains(before, []byte("Ana")) {
		t.Errorf("the export changed, or names the customer:\n%s", before)
	}
	s.equal(s.problems())
}
