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
	// ApprovedBy is its author, if a person wrote it.
	ApprovedBy shop.UserID
	// inAdvanceBy is the lead who approved its template, if one did.
	inAdvanceBy shop.UserID
}

// Routine is a notice whose whole text comes from a template and the record.
func (r *Record) Routine(writer notice.Writer, kind notice.Kind, facts notice.Facts) Outgoing {
	out := Outgoing{Kind: kind, Text: r.Write(writer, kind, facts), Quote: facts.Quote, Record: facts.Record}
	out.inAdvanceBy = shop.UserID(writer.Templates.Find(kind, r.Language()).ApprovedBy)
	if facts.Policy != nil {
		out.Policy = facts.Policy.Version
	}
	return out
}

// Send makes a notice an action. Support is asked to approve it, unless it is approved already.
func (r *Record) Send(by shop.UserID, out Outgoing) error {
	args := Args{Kind: Message, Notice: out.Kind, Policy: out.Policy, Quote: out.Quote, Record: out.Record}
	action, err := r.request(by, args, out.Text)
	if err != nil {
		return err
	}
	switch {
	case out.ApprovedBy != "":
		r.approve(action, out.ApprovedBy)
	case out.inAdvanceBy != "" && r.needsNoLook(by, out.Kind):
		r.approve(action, out.inAdvanceBy)
	}
	return nil
}

// needsNoLook reports whether a notice that was approved in advance rests on more than one reader's word.
// A reminder only repeats instructions that have gone out.
func (r *Record) needsNoLook(by shop.UserID, kind notice.Kind) bool {
	return r.Memory.Trust.ActsAlone() || by != shop.TheRuntime || kind == notice.Reminder && r.Instructions() != nil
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
