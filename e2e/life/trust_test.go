package life

import (
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/auto"
	"github.com/refundry/refundry/domain/evals"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/settings"
)

const oneLampCracked = "One lamp arrived cracked. Please refund it."

func TestTheRuleLeavesWhatOnlyOneReaderReadToFinance(t *testing.T) {
	s := runningRule(t)
	tk := s.Submit(ticket.Ticket{ID: "T-1", Body: oneLampCracked})
	s.waits(tk, auto.LoneReading)
	s.Do(s.Support.Rerun(t.Context(), tk.Ref))
	s.waits(tk, auto.LoneReading)
	s.ledger.Expect(t)

	// The text is needed for the reason, so this request is not stated whole.
	partly := s.damage("partly", "bo", lamp)
	partly.Request.Reason, partly.Body = "", oneLampCracked
	s.waits(s.Submit(partly), auto.LoneReading)

	onlyOrder := s.damage("only-order", "cy", lamp)
	onlyOrder.Order = ""
	s.ran(s.Submit(onlyOrder))

	hindsight := ruleTerms(5000_00).LookBack(fromShop(s, read.PastClaims))
	if hindsight.Covered != 1 || hindsight.Left[auto.LoneReading] != 2 {
		t.Errorf("the trial covers %d, and leaves %v", hindsight.Covered, hindsight.Left)
	}
}

func TestTheRuleRunsOnAModelsReadingOnlyIfTheBuiltInReaderAgrees(t *testing.T) {
	s := runningRule(t)
	s.Agent = shoptest.NewModel(t, shoptest.OneLamp).Agent()
	release, err := evals.ReleaseOf(s.Agent)
	s.Must(err)
	s.Must(s.exec(`UPDATE scorecards SET release = $1`, db.JSON(release))) // a scripted model cannot sit the gate

	// The model reads one damaged lamp in anything, and its Checker objects to nothing.
	for _, body := range []string{"The scarf arrived torn. Please refund it.", "Both lamps arrived cracked. Refund please."} {
		misread := s.Submit(ticket.Ticket{ID: ticket.ID(body[:4]), Body: body})
		s.waits(misread, auto.LoneReading)
		s.Do(s.Support.Close(t.Context(), misread.Ref, ticket.Withdrawn))
	}
	s.ran(s.Submit(ticket.Ticket{ID: "agreed", Body: oneLampCracked}))
}

func TestALetterApprovedInAdvanceWaitsForSupportIfOnlyOneReaderCalledForIt(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	for _, kind := range []notice.Kind{notice.Return, notice.Reminder} {
		builtIn := notice.Templates{}.Find(kind, notice.English).Text
		s.Must(settings.Settings{DB: s.DB, By: s.Lead.By}.SaveTemplate(t.Context(), kind, notice.English, builtIn, true))
	}
	read := s.Submit(ticket.Ticket{ID: "read", Body: "I would like to return the scarf for a refund."})
	if waiting := read.Pending(); waiting.Notice != notice.Return {
		t.Fatalf("support is asked about %s", waiting.Notice)
	}
	s.Request("stated", policy.ChangedMind, lamp).Task(gate.SendMessage)

	read.Approve().Complete(gate.SendMessage)
	s.Pass(11 * day)
	read.Task(gate.SendMessage) // the reminder needs no second look
}
