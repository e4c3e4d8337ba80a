package ticket

import (
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/shop"
)

// ClosableInBulk says why the ticket may only be closed from its own page, if that is so. A list shows too little to
// end anything that a customer still waits for, so only what is known to ask for nothing passes.
func (r *Record) ClosableInBulk(by shop.UserID) error {
	open := func(a *Action) bool { return a.Approval.Open }
	openMoney := func(a *Action) bool { return open(a) && a.Kind.Money() && a.MoneyStatus() != Succeeded }
	asksNothing := r.Why == NotARefund && r.Ticket.Request == nil
	switch {
	case r.Status == Done:
		return fault.Conflict.Errorf("It is closed already.")
	case r.Assignee != "" && r.Assignee != by:
		return fault.Conflict.Errorf("A colleague has it.")
	case r.Memory.Unread:
		return fault.Conflict.Errorf("It has an unread reply.")
	case r.Last(openMoney) != nil:
		return fault.Conflict.Errorf("A refund awaits approval or payment.")
	case r.Wait().Goods:
		return fault.Conflict.Errorf("Goods are awaited.")
	case r.Last(open) != nil:
		return fault.Conflict.Errorf("A notice or a task is still open.")
	case !asksNothing && r.Why != AwaitsFinalizing:
		return fault.Conflict.Errorf("Its request may still be open.")
	}
	return nil
}
