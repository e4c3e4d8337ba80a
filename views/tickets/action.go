package tickets

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/views/ui"
)

// rollback says whether an action can be undone, and how.
func rollback(a *ticket.Action) string {
	var notes []string
	for _, step := range a.Steps {
		note := map[gate.Capability]string{
			gate.IssueRefund: "A refund cannot be recalled once it is sent: " +
				"the customer would have to agree to a new charge.",
			gate.VoidPayment: "A released payment cannot be captured later: the customer would have to pay again.",
			gate.CancelLines: "Cancelled goods must be ordered anew.",
			gate.Intercept:   "The carrier may charge for this, and a parcel that has turned back cannot be sent on.",
		}[step.Capability]
		if note != "" && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return cmp.Or(strings.Join(notes, " "), "A message cannot be recalled once it is sent.")
}

// effect is what approving an action does, for its button.
func effect(a *ticket.Action) string {
	switch a.Kind {
	case ticket.Refund:
		return "Approve " + a.Quote.Currency.Format(a.Quote.Amount)
	case ticket.Void:
		return "Approve releasing " + a.Quote.Currency.Format(a.Quote.Amount)
	case ticket.Message:
		return "Approve this text"
	case ticket.Intercept, ticket.StopGoods:
	}
	return "Approve stopping the goods"
}

// stepTitle says what a step does.
func (p TicketPage) stepTitle(a *ticket.Action, step ticket.StepArgs) string {
	switch step.Capability {
	case gate.IssueRefund:
		return fmt.Sprintf("Refund %s to %s", step.Currency.Format(step.Amount), p.payment(step.Payment))
	case gate.VoidPayment:
		return fmt.Sprintf("Release %s on %s", step.Currency.Format(step.Amount), p.payment(step.Payment))
	case gate.CancelLines:
		return "Cancel " + p.list(step.Lines)
	case gate.Intercept:
		return "Stop " + p.parcel(step.Shipment) + ", with " + p.list(step.Lines)
	default:
		return "Send the notice to " + a.Personal.Recipient
	}
}

func actionTitle(a *ticket.Action) string {
	if spec, ok := a.Notice.Spec(); ok {
		return spec.Title
	}
	return ui.Sentence(a.Kind)
}

func approvedBy(p TicketPage, a *ticket.Action) string {
	verb := "Approved"
	if a.Approval.SelfApproved {
		verb = "Self-approved"
	}
	approvers := ui.JoinAnd(ui.Map(a.Approval.Approvers(), p.People.Name))
	return fmt.Sprintf("%s by %s, %s", verb, approvers, p.Frame.When(a.Approval.DecidedAt))
}

func (p TicketPage) tenders(a *ticket.Action) string {
	if len(a.Quote.Tenders) == 1 {
		return "back to " + p.payment(a.Quote.Tenders[0].Payment)
	}
	var parts []string
	for _, tender := range a.Quote.Tenders {
		parts = append(parts, a.Quote.Currency.Figure(tender.Amount)+" to "+p.payment(tender.Payment))
	}
	return strings.Join(parts, ", and ")
}
