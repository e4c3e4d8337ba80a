package ticket

import (
	"fmt"
	"testing"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/quote"
)

func TestOnlyATicketThatAsksForNothingIsClosedInBulk(t *testing.T) {
	openAction := func(kind Kind) func(*Record) {
		return func(r *Record) {
			action := &Action{}
			action.Kind = kind
			action.Approval.Open = true
			r.Actions = append(r.Actions, action)
		}
	}
	const closable, request = "<nil>", "Its request may still be open."
	for name, c := range map[string]struct {
		edit func(*Record)
		want string
	}{
		"no request":        {func(*Record) {}, closable},
		"one's own":         {func(r *Record) { r.Assignee = "me" }, closable},
		"finished":          {func(r *Record) { r.Why = AwaitsFinalizing }, closable},
		"closed":            {func(r *Record) { r.Status = Done }, "It is closed already."},
		"a colleague's":     {func(r *Record) { r.Assignee = "kim" }, "A colleague has it."},
		"unread":            {func(r *Record) { r.Handling.Unread = true }, "It has an unread reply."},
		"money":             {openAction(Refund), "A refund awaits approval or payment."},
		"a notice":          {openAction(Message), "A notice or a task is still open."},
		"a return":          {func(r *Record) { r.Why = ForReturn }, "Goods are awaited."},
		"a stated request":  {func(r *Record) { r.Ticket.Request = &quote.Request{} }, request},
		"a draft":           {func(r *Record) { r.Why = DraftOnly }, request},
		"unclear":           {func(r *Record) { r.Why = Unclear }, request},
		"a failed refund":   {func(r *Record) { r.Why = RefundFailed }, request},
		"never read at all": {func(r *Record) { r.Why = Why(gate.AgentDisabled) }, request},
	} {
		r := &Record{State: State{Status: NeedsPerson, Why: NotARefund}}
		c.edit(r)
		if got := fmt.Sprint(r.Allows().BulkClose("me")); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
