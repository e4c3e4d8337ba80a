package ticket

import (
	"cmp"
	"slices"

	"github.com/refundry/refundry/runtime/notice"
	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/shop"
)

// Language is the one in which the customer is written to.
func (r *Record) Language() notice.Language {
	return cmp.Or(r.Ticket.Language, r.Summary.Language).Known()
}

// Write fills a template for this ticket's order and language, and with what its record says of the money.
func (r *Record) Write(writer notice.Writer, kind notice.Kind, facts notice.Facts) string {
	facts.Language = r.Language()
	if r.Order == nil {
		return writer.Write(kind, facts)
	}
	facts.Order = r.Order.Merged()
	facts.Record = r.history()
	facts.Rejected = facts.Order.Rejected(facts.Quote, r.Ticket.ReceivedAt)
	if facts.Order.Customer.Email != r.Ticket.From {
		facts.Order.Customer.Name = "" // the name is the buyer's, and the reader is someone else
	}
	return writer.Write(kind, facts)
}

// Outgoing is a notice that moves no money.
type Outgoing struct {
	Kind   notice.Kind
	Text   string
	Policy refund.PolicyVersion
	Quote  refund.Quote
	Record []notice.Entry
	// ApprovedBy is its author, or the lead who approved its template. Otherwise support is asked.
	ApprovedBy shop.UserID
}

// Routine is a notice whose whole text comes from a template and the record.
func (r *Record) Routine(writer notice.Writer, kind notice.Kind, facts notice.Facts) Outgoing {
	out := Outgoing{Kind: kind, Text: r.Write(writer, kind, facts), Quote: facts.Quote, Record: facts.Record, ApprovedBy: shop.UserID(writer.Templates.Find(kind, r.Language()).ApprovedBy)}
	if facts.Policy != nil {
		out.Policy = facts.Policy.Version
	}
	return out
}

// Send makes a notice an action.
func (r *Record) Send(by shop.UserID, out Outgoing) error {
	action, err := r.request(by, Args{Kind: Message, Notice: out.Kind, Policy: out.Policy, Quote: out.Quote, Record: out.Record}, out.Text)
	if err == nil && out.ApprovedBy != "" {
		r.approve(action, out.ApprovedBy)
	}
	return err
}

// Answerable reports whether a status notice is all that the ticket still needs. One with a request of its own open needs more.
func (r *Record) Answerable() bool {
	latest := r.Last(func(*Action) bool { return true })
	return r.Order != nil && len(r.history()) > 0 && r.Last(func(a *Action) bool { return a.Approval.Open }) == nil &&
		(r.Memory.Spent || r.Status == Done || r.Why == NotARefund || r.Why == StatusChanged || latest != nil && latest.Notice == notice.Status)
}

func (r *Record) history() []notice.Entry { return r.Order.History(r.Tenant.Settings.Zone) }

// SendStatus tells the customer what the record says of the order's refunds.
func (r *Record) SendStatus(by shop.UserID, writer notice.Writer) error {
	return r.Send(by, r.Routine(writer, notice.Status, notice.Facts{Record: r.history()}))
}

// untrue reports whether the action is a status notice that the record has overtaken.
func (r *Record) untrue(a *Action) bool {
	return a.Approval.Open && a.Notice == notice.Status && r.Order != nil &&
		!slices.EqualFunc(a.Record, r.history(), func(a, b notice.Entry) bool { return a.Amount == b.Amount && a.Status == b.Status })
}
