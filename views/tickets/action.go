package tickets

import (
	"fmt"
	"strings"

	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/views/ui"
)

// unusual says what an approver should look at twice.
func unusual(p TicketPage, a *ticket.Action) []ticket.Warning {
	return ticket.Unusual(p.Record, a, ticket.Names{Person: p.People.Name, Day: p.Frame.Day})
}

// stepTitle says what a step does.
func stepTitle(p TicketPage, a *ticket.Action, step ticket.StepArgs) string {
	goods := p.list(step.Lines)
	if step.SendsGoods() {
		goods = a.Quote.In(policy.InGoods).NewGoods()
	}
	return step.Title(ticket.StepNames{
		Payment:   p.payment(step.Payment),
		Goods:     goods,
		Parcel:    p.parcel(step.Shipment),
		Recipient: a.Personal.Recipient,
	}).String()
}

func approvedBy(p TicketPage, a *ticket.Action) string {
	verb := "Approved"
	if a.Approval.SelfApproved {
		verb = "Self-approved"
	}
	approvers := ui.JoinAnd(ui.Map(a.Approval.Approvers(), p.People.Name))
	return fmt.Sprintf("%s by %s, %s", verb, approvers, p.Frame.When(a.Approval.DecidedAt))
}

func tenders(p TicketPage, a *ticket.Action) string {
	if len(a.Quote.Tenders) == 1 {
		return "back to " + p.payment(a.Quote.Tenders[0].Payment)
	}
	var parts []string
	for _, tender := range a.Quote.Tenders {
		parts = append(parts, a.Quote.Currency.Figure(tender.Amount)+" to "+p.payment(tender.Payment))
	}
	return strings.Join(parts, ", and ")
}
