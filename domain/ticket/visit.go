package ticket

import (
	"time"

	"github.com/refundry/refundry/domain/calendar"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/postal"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
)

// Visit is what a customer stated on the returns page.
type Visit struct {
	At time.Time `json:"at"`
	// Order and Request answer “Is this what you meant?”. They stand in place of whatever the ticket's text says.
	Order   order.ID       `json:"order,omitempty"`
	Request *quote.Request `json:"request,omitempty"`
	// WithdrawnBy is the name under which they withdrew from the contract, as EU law lets them.
	WithdrawnBy string `json:"withdrawn_by,omitempty"`
	// Acknowledged is set if that was confirmed to them by mail.
	Acknowledged bool `json:"acknowledged,omitempty"`
}

// Sender is what the returns page knows of the person who uses it.
type Sender struct {
	// Confirmed is set if they came by a link that was mailed to the ticket's address.
	Confirmed bool
	// Address is where their parcel starts, if they asked for a label.
	Address postal.Address
}

func visit(r *Record, v Visit, sender Sender) {
	v.At = r.Now
	r.Handling.Visit = &v
	r.Handling.Confirmed = sender.Confirmed
	r.Handling.Parcel.From = sender.Address
}

// Stated is the ticket with what its customer has since stated on the returns page.
func (r *Record) Stated() Ticket {
	t := r.Ticket
	if v := r.Handling.Visit; v != nil && v.Request != nil {
		t.Order, t.Request = string(v.Order), v.Request
	}
	return t
}

// Unconfirmed reports whether the request may be someone else's than its sender's.
func (r *Record) Unconfirmed() bool {
	return (r.Ticket.Unverified || r.Handling.Visit != nil) && !r.Handling.Confirmed
}

// IsWithdrawal reports whether the ticket is a withdrawal from the contract.
func (r *Record) IsWithdrawal() bool {
	return r.Handling.Visit != nil && r.Handling.Visit.WithdrawnBy != ""
}

// WithdrawalDays is how long a seller has to pay after a withdrawal, by article 13 of Directive 2011/83/EU.
const WithdrawalDays = 14

// legalDue is a quote's last day for the money or, if that is sooner, the last day after a withdrawal.
func legalDue(r *Record, due calendar.Date) calendar.Date {
	if !r.IsWithdrawal() {
		return due
	}
	declared := r.Ticket.ReceivedAt.In(r.Tenant.Settings.Zone.Location())
	last := calendar.Date(declared.AddDate(0, 0, WithdrawalDays).Format(time.DateOnly))
	if due == "" {
		return last
	}
	return min(due, last)
}

// approverInAdvance is who approved a template in advance: a lead, or whoever opened the page on which the request
// was made. It is "" if nobody did.
func approverInAdvance(r *Record, template notice.Template) shop.UserID {
	if template.ApprovedBy != "" {
		return shop.UserID(template.ApprovedBy)
	}
	spec, _ := template.Kind.Spec()
	page := r.Tenant.Settings.ReturnsPage
	if spec.OnPage && r.Handling.Visit != nil && (!template.Edited() || page.Approves(template.Text)) {
		return page.OpenedBy
	}
	return ""
}

// OnThePage is the Via of instructions that the customer read on the returns page.
const OnThePage Via = "returns_page"

// stillReading is how long after their request a customer is taken to be looking at the page.
const stillReading = 2 * time.Minute

// shownOnPage reports whether the page gives the customer all of an action's notice, so that nobody need send it.
// It does not give a label, which only a link to the customer's own address opens.
func shownOnPage(r *Record, action *Action) bool {
	v := r.Handling.Visit
	return action.Notice == notice.Return && v != nil && !r.IsWithdrawal() && r.Now.Sub(v.At) < stillReading &&
		!action.BuysLabel() && r.Label() == nil
}

// pageFacts is what the ticket's notices say of the returns page, or nil while that is closed.
func pageFacts(r *Record) *notice.Page {
	if !r.Tenant.TakesReturns() {
		return nil
	}
	return &notice.Page{Number: ReturnNumberOf(r.Tenant.ID, r.Ticket.ID), HasLabel: r.Label() != nil || wantsLabel(r)}
}
