package ticket

import (
	"cmp"

	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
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
	if facts.Record == nil {
		facts.Record = r.history()
	}
	facts.Rejected = quote.Rejected(facts.Order, facts.Quote, r.Ticket.ReceivedAt)
	if facts.Order.Customer.Email != r.Ticket.From {
		facts.Order.Customer.Name = "" // the name is the buyer's, and the reader is someone else
	}
	return writer.Write(kind, facts)
}

// Outgoing is a notice that moves no money.
type Outgoing struct {
	Kind   notice.Kind
	Text   string
	Policy policy.Version
	Quote  quote.Quote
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

func (r *Record) history() []notice.Entry { return r.Order.History(r.Tenant.Settings.Zone) }
