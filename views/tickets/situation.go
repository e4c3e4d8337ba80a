package tickets

import (
	"slices"

	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

// asksFor names the form that moves the ticket on, if one does.
func asksFor(p TicketPage) string {
	switch {
	case p.Status == ticket.Drafted && p.Tenant.Mode != gate.DraftOnly:
		return "release"
	case p.Why == ticket.ForReturn || p.Why == ticket.PartReturned:
		return "return"
	case p.Why == ticket.ForDelivery, p.Why == ticket.ParcelSilent, p.Why == ticket.Why(quote.DeliveryUnknown),
		p.Why == ticket.Why(quote.ParcelMisdated):
		return "shipment"
	case p.Status != ticket.NeedsPerson || p.Busy() != nil:
		return ""
	case p.Why == ticket.StatusChanged && p.Allows().StatusNotice():
		return "status"
	case p.Why == ticket.StatusAsked && p.Allows().StatusNotice() && !p.Drafts() && otherTicketIsOpen(p):
		return "status"
	case p.Why == ticket.StatusAsked && p.Order == nil && len(p.Choices) > 0 && !p.Drafts():
		return "ask"
	case p.Why == ticket.GoodsCameBack:
		return "proposal"
	case p.Why == ticket.ApprovalExpired && !p.Handling.Spent:
		return "rerun"
	case p.Why == ticket.Why(quote.RefundInDoubt):
		return "" // whoseQuestion asks
	case p.Why == ticket.Why(quote.UnexplainedRefund):
		return "explain"
	case p.Why == ticket.Why(quote.NothingCaptured) && p.Allows().Void() == nil && wholeOrder(p) && !p.Drafts():
		return "void"
	case p.Why == ticket.Why(quote.PaymentDisputed),
		p.Why == ticket.Why(quote.NothingCaptured) && len(p.snapshot().Payments) > 0:
		return "payment"
	case p.Why == ticket.ReturnRefused:
		return "refuse"
	case p.Why == ticket.NotARefund || p.Why == ticket.AwaitsFinalizing || p.Handling.Spent:
		return "close"
	case len(p.Choices) == 0 || p.Why == ticket.OrderWithoutAddress:
		return "link"
	}
	return "proposal"
}

// showsDraft reports whether the last run's amount still applies. It does not if other goods came back.
func showsDraft(p TicketPage) bool {
	otherGoods := p.Why == ticket.PartReturned || p.Why == ticket.GoodsCameBack
	return p.Status != ticket.Done && !p.Status.Queued() && !otherGoods
}

func otherTicketIsOpen(p TicketPage) bool {
	return slices.ContainsFunc(p.Related, func(other read.Row) bool { return other.Status != ticket.Done })
}

func replacesNotice(p TicketPage) bool {
	pending := p.Last((*ticket.Action).Pending)
	return pending != nil && pending.Replaces(p.MoneyAction())
}

func wholeOrder(p TicketPage) bool { return p.result().Proposal.Request.Cancels(p.snapshot()) }

func situationHint(p TicketPage) string {
	switch {
	case p.Status.Queued():
		return "Reading the order and the policy. This page follows along."
	case p.Status == ticket.Drafted && p.Tenant.Mode == gate.DraftOnly:
		return "The shop is in draft-only mode, so no approval is asked and nothing is sent. " +
			"An admin can change that in Settings."
	case p.Status == ticket.Drafted:
		return "It came in while the shop was in draft-only mode, and stays a draft until someone releases it."
	case p.Why == ticket.ForReturn || p.Why == ticket.ForAnswer:
		return "If nothing comes, the ticket closes on " + p.Frame.Day(p.ClosesAt()) + "."
	case p.Why == ticket.ForApproval && replacesNotice(p):
		return "Finance paid this in another way than its first notice said, so that notice was not sent."
	case p.Why == ticket.PartReturned:
		return "Record the return as it stands to refund what came back, or keep waiting for the rest."
	case p.Why == ticket.GoodsCameBack:
		return "Propose a refund for them. If none is due, deny the request or close the ticket."
	case p.Why == ticket.StatusAsked && p.Order == nil && len(p.Choices) > 0:
		return "It is not clear which order is meant."
	case p.Why == ticket.ForDelivery:
		return "The parcel could not be stopped. The ticket goes on once it is delivered."
	case p.Why == ticket.ForOtherRefund:
		return "This one is quoted afresh once that is settled."
	case p.Why == ticket.PaymentStopped:
		return "Nothing was paid. Make a new proposal, answer the customer, or close the ticket."
	case p.Why == ticket.Paused && p.Handling.Unread:
		return "It waits until someone has read the reply."
	case p.Why == ticket.Paused:
		return "A capability is switched off, or the shop is in draft-only mode. " +
			"It goes on by itself once that changes."
	case p.Why == ticket.Why(quote.NothingCaptured) && !wholeOrder(p) && len(p.snapshot().Unshipped()) > 0:
		return "Edit the order in the shop, and capture only what is due. Then close this as handled elsewhere."
	case p.Status == ticket.NeedsPerson && len(p.Choices) == 0 && p.Why != ticket.OrderWithoutAddress:
		return "This sender has no orders here. " +
			"Import the order and the ticket goes on by itself, or link someone else's."
	}
	return ""
}
