package ui

import (
	"cmp"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

var whyWords = map[ticket.Why]string{
	ticket.DraftOnly:        "Drafted",
	ticket.NotARefund:       "Not a refund request",
	ticket.Unreadable:       "In a language that Refundry cannot read",
	ticket.StatusAsked:      "Asks where their refund is",
	ticket.GoodsCameBack:    "Goods came back, and are not refunded",
	ticket.Unclear:          "Unclear what is asked",
	ticket.OrderNotFound:    "Order not found",
	ticket.NoPolicy:         "No policy to cite",
	ticket.CheckerRejected:  "The Checker rejected the draft",
	ticket.RunBroke:         "The investigation broke",
	ticket.ForOldGoods:      "Waiting for the goods to come back",
	ticket.OldGoodsMissing:  "The goods have not come back",
	ticket.Remedied:         "Remedy given",
	ticket.ForReturn:        "Waiting for the return",
	ticket.ForDelivery:      "Waiting for delivery",
	ticket.ForAnswer:        "Waiting for the customer's answer",
	ticket.ForPhoto:         "Waiting for a photo",
	ticket.GiftSettled:      "The goods were a gift, and have had a remedy",
	ticket.ForOtherRefund:   "Waiting for another refund on this order",
	ticket.ForProvider:      "Waiting for the payment provider",
	ticket.Paused:           "Approved, but paused",
	ticket.ChangesAsked:     "Changes requested",
	ticket.SentToLead:       "Escalated to a lead",
	ticket.ApprovalExpired:  "The approval expired",
	ticket.CustomerReplied:  "The customer replied",
	ticket.ReturnRefused:    "The return was rejected",
	ticket.RejectedBefore:   "Some of these goods were rejected before",
	ticket.RefundFailed:     "The refund failed and is still owed",
	ticket.OutcomeUnknown:   "Unknown whether it was paid",
	ticket.PaymentStopped:   "The refund was stopped",
	ticket.StepGivenUp:      "A step was given up",
	ticket.ActionTampered:   "The action does not match its approval",
	ticket.AwaitsFinalizing: "Finished, and ready to close",
	ticket.StatusChanged:    "The status notice is out of date",
	ticket.PartReturned:     "Only some of the goods have come back",
	ticket.ParcelSilent:     "No news of the parcel",
	ticket.ReturnOverdue:    "The returned parcel is overdue",
	ticket.ParcelFaulty:     "The returned parcel is not in order",
	ticket.PaymentVoided:    "Payment released",
	ticket.NeverReturned:    "Closed: nothing came back",
	ticket.NeverAnswered:    "Closed: no answer",
	ticket.ClosedNotARefund: "Not a refund",

	ticket.Why(quote.PaymentDisputed):   "The payment is disputed",
	ticket.Why(quote.NothingCaptured):   "Nothing was captured",
	ticket.Why(quote.RefundInDoubt):     "Whose refund is it?",
	ticket.Why(quote.UnexplainedRefund): "An earlier refund needs explaining",
	ticket.Why(quote.PaymentsDiffer):    "Payments do not add up",
	ticket.Why(quote.NoOvercharge):      "No double charge on record",
	ticket.Why(quote.UnexplainedExcess): "More was paid than the order lists",
	ticket.Why(quote.TicketBeforeOrder): "The ticket is older than its order",
	ticket.Why(quote.ParcelMisdated):    "The parcel's date cannot be right",
	ticket.Why(quote.LineRemoved):       "The order may have been edited",
	ticket.Why(quote.OnlyAddOns):        "Only an add-on is asked for",
	ticket.Why(quote.SharesUnknown):     "What these goods cost is not known",
	ticket.OrderWithoutAddress:          "The order has no mail address",
	ticket.Why(quote.NoClause):          "No clause covers this",
	ticket.Why(quote.ClauseEscalates):   "The policy asks for a person",
	ticket.Why(quote.MixedClauses):      "The units meet different clauses",
	ticket.Why(quote.DeliveryUnknown):   "When was it delivered?",
	ticket.Why(quote.FeeCurrency):       "No fee in this currency",
	ticket.Why(quote.NotOffered):        "The policy does not offer this remedy",
	ticket.Why(quote.NoFigure):          "How much of the price?",
	ticket.Why(quote.AboveMaxPercent):   "More off than the policy gives",
	ticket.Why(quote.ReturnOnRecord):    "These goods have a return",
	ticket.Why(quote.VariantUnknown):    "Which variant is wanted?",
	ticket.Why(quote.VariantDearer):     "The new variant costs more",
	ticket.Why(quote.OutOfStock):        "Out of stock",
	ticket.Why(quote.GiftInMoney):       "A gift: choose credit or an exchange",

	ticket.Why(gate.CannotIssueRefund): "Blocked: the agent tried to issue a refund",
	ticket.Why(gate.CannotSendMessage): "Blocked: the agent tried to send a message",
	ticket.Why(gate.CannotMoveGoods):   "Blocked: the agent tried to move goods",
	ticket.Why(gate.AgentDisabled):     "The agent is switched off",
	ticket.Why(gate.SwitchedOff):       "A capability is switched off",
}

// WhyText says why a ticket is in its status.
func WhyText(code ticket.Why) string { return cmp.Or(whyWords[code], Sentence(code)) }

// StatusText says where a ticket stands, in the reader's words.
func StatusText(s ticket.State) string {
	switch {
	case s.Status.Queued():
		return "Investigating"
	case s.Why == ticket.ForApproval || s.Why == ticket.ForTask:
		return s.Detail.String()
	case s.Why == "":
		return "Carrying it out"
	}
	return WhyText(s.Why)
}

// glyph tells statuses apart without colour.
func glyph(s ticket.State) (mark, class string) {
	switch {
	case s.Status == ticket.Done:
		return "✓", "ok"
	case s.Priority > ticket.Normal:
		return "▲", "bad"
	case s.Status == ticket.NeedsPerson:
		return "◆", "warn"
	case s.Status == ticket.Waiting || s.Status == ticket.Drafted:
		return "○", "soft"
	}
	return "●", "ok"
}

// ReasonText names the reason for a refund, or returns "" if none is known.
func ReasonText(r policy.Reason) string { return OnlyIf(r != "", r.Label().String()) }

// MethodText names a payment method.
func MethodText(name string) string { return cmp.Or(Sentence(name), "The payment") }

// CustomerName is the name on the order, or else the sender's address.
func CustomerName(s ticket.Summary, from string) string { return cmp.Or(s.Customer, from) }

// RemedyText names a remedy.
func RemedyText(r policy.Remedy) string { return r.Label().String() }

// OtherRemedy names a ticket's remedy, or returns "" for a refund.
func OtherRemedy(s ticket.Summary) string { return OnlyIf(s.Remedy != "", RemedyText(s.Remedy)) }

// AmountText is the value of a ticket's remedy with its currency, or "" if it has none.
func AmountText(s ticket.Summary) string { return OnlyIf(s.Value() != 0, s.Currency.Format(s.Value())) }

// PriceText is a variant's price, with its currency if the catalogue has that.
func PriceText(v order.Variant) string {
	return JoinNonEmpty([]string{string(v.Price), OnlyIf(v.Price != "", string(v.Currency))}, " ")
}

// StepWords names the states of a step.
var StepWords = map[ticket.StepState]string{
	ticket.Ready:     "later",
	ticket.Attempted: "being sent",
	ticket.Unknown:   "no answer yet",
	ticket.Accepted:  "pending at the provider",
	ticket.Task:      "to do",
	ticket.Succeeded: "✓ done",
	ticket.Failed:    "▲ failed",
	ticket.Skipped:   "skipped",
}

// SubjectText is a ticket's subject, or a default if it has none.
func SubjectText(text string) string { return cmp.Or(text, "Refund request") }

// deadlineWords says what runs out, and when.
func deadlineWords(f Frame, d ticket.Deadline) string {
	// A legal date is a day of the shop's calendar, wherever the reader is.
	day := d.At.In(f.ShopZone()).Format("2 Jan")
	switch left := d.At.Sub(f.Now); {
	case d.Kind == ticket.StopParcel:
		return "Intercept now"
	case d.Kind == ticket.StopOrder:
		return "Stop before it ships"
	case d.Kind == ticket.Expiry:
		return "Approval expires in " + RoughDuration(left)
	case left < 0:
		return "Legal date passed on " + day
	}
	return "Legal date: refund by " + day
}
