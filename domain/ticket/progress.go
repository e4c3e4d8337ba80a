package ticket

import (
	"slices"

	"github.com/refundry/refundry/domain/calendar"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
)

// progress is what a status notice reports of the order: its refunds, and a request that has not come to money.
func progress(r *Record) []notice.Entry {
	if r.Order == nil {
		return nil
	}
	return append(history(r), r.Order.stages(r.Tenant.Settings.Zone)...)
}

// stages says where the order's latest request stands, if the last word on it was a denial or a call for the goods.
func (o *Order) stages(zone calendar.Zone) []notice.Entry {
	latest := o.Actions.Last(func(a *Action) bool {
		paying := a.Kind.Pays() && (a.Approval.Open || a.PaymentStatus() != "")
		return paying || a.AsksForGoods() || a.Notice == notice.Denied && a.Told()
	})
	if latest == nil || latest.Kind.Pays() {
		return nil
	}
	entry := notice.Entry{At: latest.Progress[0].FinishedAt.In(zone.Location())}
	ord, asked := o.Merged(), latest.Quote.Units().Lines()
	unpaid := ord.Unpaid(nil)
	isBack := func(line order.LineID) bool { return unpaid.Received[line]+unpaid.Rejected[line] > 0 }
	switch {
	case latest.Notice == notice.Denied:
		entry.Stage = notice.RequestDenied
	case slices.ContainsFunc(asked, isBack):
		entry.Stage = notice.ReturnArrived
	case ord.Unrefunded().Covers(latest.Quote.Units()) && ord.Balance().Refundable() > 0:
		entry.Stage = notice.ReturnAwaited
	default:
		return nil // the goods were refunded elsewhere, which the history reports
	}
	return []notice.Entry{entry}
}

// statusOutdated reports whether the action is a status notice that is no longer true.
// If the notice listed only refunds, a later denial or return does not make it wrong.
func statusOutdated(r *Record, a *Action) bool {
	if !a.Approval.Open || a.Notice != notice.Status || r.Order == nil {
		return false
	}
	now := history(r)
	if slices.ContainsFunc(a.Record, func(e notice.Entry) bool { return e.Stage != "" }) {
		now = progress(r)
	}
	return !slices.EqualFunc(a.Record, now, func(a, b notice.Entry) bool {
		return a.Amount == b.Amount && a.Status == b.Status && a.Stage == b.Stage && a.Tells == b.Tells
	})
}

// history is the order's refunds, as a notice reports them.
func history(r *Record) []notice.Entry { return r.Order.History(r.Tenant.Settings.Zone) }

// History lists the order's refunds, and any request under review, for a status notice.
func (o *Order) History(zone calendar.Zone) []notice.Entry {
	var entries []notice.Entry
	// A customer is not told twice of what may be one refund.
	ord, doubted := o.Merged(), order.ReportedAmounts{}
	for _, d := range ord.Doubts {
		doubted[d.Row] += d.Amount
	}
	for _, r := range subtract(ord.Refunds, doubted) {
		if r.Own == nil && r.Status != order.Failed && r.Amount > 0 {
			entries = append(entries, notice.Entry{Amount: r.Amount, Status: r.Status})
		}
	}
	for _, a := range o.Actions {
		entry := notice.Entry{Amount: a.Quote.Amount}
		switch {
		case !a.Kind.IsRemedy():
			continue
		case a.PaymentStatus() == Succeeded:
			entry = notice.Entry{Status: order.Succeeded, At: a.ConfirmedAt().In(zone.Location())}
			for _, paid := range a.paid() {
				entry.Amount += paid.Amount
			}
		case a.Running():
			entry.Status = order.Pending
		case !a.Pending():
			continue
		}
		if tells := a.Kind.Spec().Tells; tells != notice.Refunded {
			entry.Tells = tells
		}
		entries = append(entries, entry)
	}
	return entries
}
