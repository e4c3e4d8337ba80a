package books

import (
	"slices"
	"testing"

	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/ticket"
)

func TestOfTwoSettingsTheAuditPageShowsWhatDiffers(t *testing.T) {
	sides := auditSides(read.People{{ID: "usr_1", Name: "Lead"}}, read.Event{AuditEntry: ticket.AuditEntry{
		Before: `{"name": "Acme", "mode": "draft_only", "disabled": [], "settings": {"close_days": 30, "zone": "UTC"}}`,
		After:  `{"name": "Acme", "mode": "approval", "disabled": ["payments.void"], "approved_by": "usr_1", "settings": {"close_days": 45, "zone": "UTC"}}`,
	}})
	if !slices.Equal(sides[0], []string{"Approved by: None", "Close days: 30", "Disabled: None", "Mode: Draft only"}) ||
		!slices.Equal(sides[1], []string{"Approved by: Lead", "Close days: 45", "Disabled: payments.void", "Mode: Approval"}) {
		t.Errorf("got %q", sides)
	}
}
