package ticket

import (
	"testing"

	"github.com/refundry/refundry/domain/gate"
)

func TestATicketIsOnHoldWhileItsNextTaskIsAHeldPayment(t *testing.T) {
	toPay := func(s *scene) {
		whilePaying(s)
		s.Order.Actions = s.Actions
		s.Detail = NextTask(gate.IssueRefund)
		s.Actions[0].Approver = gate.Finance
		s.Actions[0].Facts = s.Order.Snapshot.Statement()
		s.Actions[0].Steps = []StepArgs{{Capability: gate.IssueRefund, Payment: "p", Amount: 8000}}
	}
	otherTaskFirst := func(s *scene) { s.Detail = NextTask(gate.CancelLines) }
	for name, c := range map[string]struct {
		scene  scene
		reason HoldReason
		onHold bool
	}{
		"free to pay":        {newScene(ForTask, toPay), "", false},
		"an unread reply":    {newScene(ForTask, toPay, withUnread), ReplyUnread, true},
		"another task first": {newScene(ForTask, toPay, withUnread, otherTaskFirst), ReplyUnread, false},
		"no task":            {newScene(Paused, toPay, inDraftOnly), OnlyDrafting, false},
	} {
		holds := c.scene.Holds()
		reason, onHold := holds.First(c.scene.Actions[0]).Reason, c.scene.OnHold(holds)
		if reason != c.reason || onHold != c.onHold {
			t.Errorf("%s: got %q and %t, want %q and %t", name, reason, onHold, c.reason, c.onHold)
		}
	}
}
