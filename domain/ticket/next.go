package ticket

import (
	"strings"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/words"
)

// nextApproval names the approval that a ticket waits for.
func nextApproval(pending *Action) words.Text {
	switch {
	case pending.Kind.Money():
		return words.Of("next.approve_money", nil)
	case pending.Kind == Intercept:
		return words.Of("next.approve_intercept", nil)
	case pending.Notice == notice.Return:
		return words.Of("next.approve_return", nil)
	case pending.Notice == notice.Reminder:
		return words.Of("next.approve_reminder", nil)
	case pending.Notice == notice.Denied:
		return words.Of("next.approve_denied", nil)
	}
	return words.Of("next.approve_notice", nil)
}

// NextTask names the task that a ticket waits for, after the last part of its capability's name.
func NextTask(capability gate.Capability) words.Text {
	_, name, _ := strings.Cut(string(capability), ".")
	return words.Code("next." + name).Text()
}
