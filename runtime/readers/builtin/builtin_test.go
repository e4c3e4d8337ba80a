package builtin

import (
	"testing"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

func investigate(t *testing.T, written ticket.Ticket) agent.Result {
	evidence := agent.Evidence{Ticket: written, Controls: gate.Controls{Mode: gate.DraftOnly}}
	evidence.Offer(home, true)
	return agent.Agent{Maker: Maker{}}.Investigate(t.Context(), evidence)
}

func TestAFormIsNotReadAsText(t *testing.T) {
	form := letter("No quiero el reembolso del pedido 9999.")
	form.Order, form.Request = "4317", &quote.Request{Reason: policy.Damaged, Lines: order.Units{"5": 1}}
	got := investigate(t, form).Proposal
	if summary(got.Reading, own(home)) != "4317 damaged 5:1" || got.Language != "es" || got.Marks != nil {
		t.Errorf("got %+v", got)
	}
}

func TestADoubtGoesToAPersonWithItsSentence(t *testing.T) {
	got := investigate(t, letter("The lamp is broken. Please refund it."))
	if got.Why != ticket.Unclear || got.Detail.String() != "It is not clear how many are meant." || got.Proposal.Order != home.ID {
		t.Errorf("got %+v", got)
	}
}
