package ticket

import (
	"slices"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
)

var errTooLate = fault.Conflict.Errorf("The request has moved on, so this can no longer be done.")

// CustomerConfirmed says that the request is its sender's own. They came by a link that was mailed to them.
type CustomerConfirmed struct{}

func (CustomerConfirmed) apply(r *Record) error {
	if !r.Unconfirmed() {
		return nil
	}
	r.Handling.Confirmed = true
	auditChange(r, shop.TheCustomer, "request.confirmed", nil, "unverified", "verified")
	// What waits for a person only because of the doubt is asked for again, now without it.
	heldUp := func(a *Action) bool {
		mayGoAlone := a.Kind.IsRemedy() && !a.Approval.Halfway() || a.BuysLabel()
		return a.Pending() && mayGoAlone && slices.Contains(a.Flags, Unverified)
	}
	if r.Last(heldUp) != nil && r.RerunsOnNews() {
		tryRerun(r)
	}
	return nil
}

// CustomerGaveUp closes the ticket, because its customer no longer wants what they asked for.
type CustomerGaveUp struct{}

func (CustomerGaveUp) apply(r *Record) error {
	if !r.Allows().GivingUp() {
		return errTooLate
	}
	return closeByHand(r, shop.TheCustomer, Withdrawn)
}

// GivingUp reports whether the customer can end their request with nobody looking. They cannot once goods or money
// have moved, or while the shop has yet to read what they wrote.
func (can Options) GivingUp() bool {
	r := can.r
	begun := r.Last(func(a *Action) bool { return a.Kind != Message && a.Approval.Status == Approved }) != nil
	goodsMoved := r.Handling.Parcel.Stage != "" || r.Handling.Parcel.Opened || !unpaidReturns(r).None()
	return r.Status != Done && !begun && !goodsMoved && !r.Handling.Unread
}

// GuessSent asks the customer “Is this what you meant?”, on a person's own approval.
type GuessSent struct {
	By shop.UserID
	// Request is what the last run read.
	Request quote.Request
	Writer  notice.Writer
}

func (e GuessSent) apply(r *Record) error {
	if !r.Allows().Guess() {
		return fault.Conflict.Errorf("The customer can be asked to confirm only while the returns page is open, " +
			"about an order of their own, and before anything is promised.")
	}
	if err := takeOver(r, e.By); err != nil {
		return err
	}
	return sendGuess(r, e.By, draftRoutine(r, e.Writer, notice.Guess, notice.Facts{}), e.Request)
}

// Guess reports whether the customer can be asked to state their request on the returns page.
func (can Options) Guess() bool {
	r := can.r
	ownOrder := r.Order != nil && r.Order.Snapshot.Customer.Email == r.Ticket.From
	promised := r.Handling.Spent || r.Paying() || r.Instructions() != nil
	return r.Tenant.TakesReturns() && !r.Drafts() && ownOrder && !promised && r.Status != Done &&
		r.Stated().Request == nil
}

func sendGuess(r *Record, approver shop.UserID, l letter, guess quote.Request) error {
	action, err := request(r, approver, l.Args, l.text)
	if err != nil {
		return err
	}
	resetCustomersTime(r)
	r.Handling.Guess = &guess
	approve(r, action, approver)
	return nil
}

// AwaitsStatement reports whether the customer can still answer “Is this what you meant?”.
func (r *Record) AwaitsStatement() bool {
	latest := r.Last(func(*Action) bool { return true })
	return r.Handling.Guess != nil && latest != nil && latest.Notice == notice.Guess && latest.Order == r.OrderID &&
		(r.Status != Done || r.Why.lapsed())
}

// CustomerAnswered settles what an unclear ticket asks for, in the customer's own choices.
type CustomerAnswered struct {
	Request  quote.Request
	Sender   Sender
	Language notice.Language
	Photos   []Attachment
}

func (e CustomerAnswered) apply(r *Record) error {
	if !r.AwaitsStatement() {
		return errTooLate
	}
	visit(r, Visit{Order: r.OrderID, Request: &e.Request}, e.Sender)
	r.Handling.Guess = nil
	r.Handling.Edit = nil
	r.Handling.Outside = Outside{}
	r.Handling.Language = e.Language
	r.Handling.HasPhoto = r.Handling.HasPhoto || AnyPicture(e.Photos)
	r.Effects.Files = append(r.Effects.Files, e.Photos...)
	resetCustomersTime(r)
	auditChange(r, shop.TheCustomer, "request.stated", nil, "unclear", auditItems(r.Order.Snapshot, e.Request))
	return rerun(r, shop.TheCustomer)
}
