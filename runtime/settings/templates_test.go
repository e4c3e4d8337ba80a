package settings_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
)

func TestAnAdvanceApprovalLastsOnlyAsLongAsItsText(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	ctx, lead := s.Context(), settingsOf(s.Lead)
	const text = "Post us {returns}. {policy} {not_refunded}"
	sends := func(id, opening string, status ticket.ApprovalStatus) {
		t.Helper()
		action := askAboutALamp(s, id, policy.ChangedMind, shoptest.Delivered).Load().Actions[0]
		if !strings.HasPrefix(action.Personal.Text, opening) || action.Approval.Status != status {
			t.Errorf("%s: %q is %s", id, action.Personal.Text, action.Approval.Status)
		}
	}
	s.Refused(settingsOf(s.Support).SaveTemplate(ctx, notice.Return, "en", text, true), fault.Forbidden, "lead")
	s.Refused(lead.SaveTemplate(ctx, notice.Refunded, "en", "{money} {not_refunded}", true), fault.Invalid, "cannot be approved in advance")
	s.Must(lead.SaveTemplate(ctx, notice.Return, "en", text, true))
	sends("approved", "Post us 1 × Desk Lamp.", ticket.Approved)
	s.Must(lead.SaveTemplate(ctx, notice.Return, "en", "Hi! "+text, false))
	sends("edited", "Hi! Post us", ticket.Pending)
	s.Must(lead.SaveTemplate(ctx, notice.Return, "en", text, true))
	s.Must(lead.ResetTemplate(ctx, notice.Return, "en"))
	sends("reset", "Hello Ana Example", ticket.Pending)
	if got := auditOf(s, "template.%"); !slices.Equal(got, []string{"template.approved", "template.saved", "template.approved", "template.reset"}) {
		t.Errorf("audit: %v", got)
	}
}
