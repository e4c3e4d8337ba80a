package returns

import (
	"time"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// Status is a ticket as the holder of a pass sees it.
type Status struct {
	*ticket.Record
	Proof Proof
	// Token opens the ticket. OrderToken opens its order, if that is the customer's own and the page is open.
	Token, OrderToken Token
}

// MayConfirm reports whether the holder can say that the request is their own.
func (s Status) MayConfirm() bool {
	return s.Proof == Mailed && s.Unconfirmed() && s.Handling.Visit != nil && s.Status != ticket.Done
}

// AwaitsMail reports whether the holder should look in their mail, for the link that confirms the request.
func (s Status) AwaitsMail() bool {
	return s.Proof != Mailed && s.Unconfirmed() && s.Handling.Visit != nil && s.Status != ticket.Done &&
		s.Tenant.Has(shop.Mail)
}

// MayGiveUp reports whether the holder can end the request. Someone who has only typed the order's number and address
// can end no more than such a person could have begun.
func (s Status) MayGiveUp() bool {
	anyones := s.Handling.Visit != nil && s.Unconfirmed() && !s.IsWithdrawal()
	return s.Allows().GivingUp() && StandingOf(s.Record) != Written && (s.Proof.ByLink() || anyones)
}

// LabelCountry is the country from which the holder can ask for a label now, or "".
func (s Status) LabelCountry() string {
	mayAsk := s.Proof.ByLink() && s.Why == ticket.ForReturn && s.Allows().NewLabel() && !s.Handling.Parcel.Opened
	if !mayAsk {
		return ""
	}
	return LabelCountry(s.Tenant, s.Order.Snapshot)
}

// ToSend lists the goods that the customer is to put in a parcel now.
func (s Status) ToSend() []string {
	follow := len(s.Handling.OldGoods) > 0 && s.Handling.Parcel.Stage == ""
	if StandingOf(s.Record) != SendBack && !follow {
		return nil
	}
	return s.NamesToReturn(s.Expected())
}

// Asked lists the goods that the request is about, if that is known.
func (s Status) Asked() []string {
	if s.Order == nil {
		return nil
	}
	return s.NamesToReturn(lo.CoalesceMapOrEmpty(s.chosen(), asked(s.Record, s.Order.Snapshot)))
}

// chosen counts the units that the customer ticked, if they did.
func (s Status) chosen() order.Units {
	if request := s.Stated().Request; request != nil && !request.Reason.MoneyOnly() {
		return request.Units()
	}
	return nil
}

// LeftOut lists the goods that the customer chose, and that the request's figures no longer cover.
func (s Status) LeftOut() []string {
	return s.NamesToReturn(s.chosen().Less(QuoteOf(s.Record).Units()))
}

// SendBy is when the goods must have arrived, or zero.
func (s Status) SendBy() time.Time {
	if s.Why != ticket.ForReturn {
		return time.Time{}
	}
	return s.ClosesAt()
}

// FiguresHold reports whether what the customer was told they would get is still what the request comes to.
func (s Status) FiguresHold() bool {
	switch StandingOf(s.Record) {
	case Denied, Withdrawn, Closed:
		return false
	case InReview, Arrived, NeedsReply:
		return s.Status != ticket.NeedsPerson && s.Handling.Edit == nil
	}
	return true
}

// ShopsWords is the shop's question or denial, if that is its last word and the holder may read it.
func (s Status) ShopsWords() string {
	last := s.Last((*ticket.Action).Told)
	if last == nil || !s.Proof.ByLink() || last.Notice != notice.Question && last.Notice != notice.Denied {
		return ""
	}
	return last.Personal.Text
}
