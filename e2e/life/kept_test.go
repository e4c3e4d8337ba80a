package life

import (
	"context"
	"testing"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
)

func secondOrder() string {
	return shoptest.Lamps(`"id": "ord_2", "number": "#1002", "placed_at": "2026-03-08T08:00:00Z"`)
}

// toldToReturnTheScarf is a ticket that names no order.
func toldToReturnTheScarf(s *shoptest.Shop) *shoptest.Ticket {
	tk := s.Submit(ticket.Ticket{ID: "T-1", Body: "I changed my mind and want to return the wool scarf for a refund."})
	tk.Approve().Complete(gate.SendMessage).Is(ticket.Waiting, ticket.ForReturn)
	return tk
}

const scarfBack = `"returns": [{"status": "received", "lines": {"2": 1}}]`

func TestATicketKeepsItsOrderWhenTheCustomerOrdersAgain(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := toldToReturnTheScarf(s)
	s.Import(secondOrder())
	comesBack(s, scarfBack)
	if order := tk.Offers("34.00").Order; order != "ord_1" {
		t.Errorf("the refund is on %s", order)
	}
}

func TestOnlyAPersonChangesAnOrderThatWasFound(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := s.Submit(ticket.Ticket{ID: "T-1", Body: "The wool scarf arrived damaged. Please refund it."})
	s.Import(secondOrder(), shoptest.Lamps(`"id": "ord_0", "number": "#1000"`, shoptest.Delivered))
	s.Do(s.Support.Rerun(t.Context(), tk.Ref))
	if order := tk.Offers("40.00").Order; order != "ord_1" {
		t.Errorf("the refund is on %s", order)
	}
	chosen := edit(policy.Damaged, scarf)
	chosen.Order = "ord_0"
	s.Do(s.Support.Propose(t.Context(), tk.Ref, chosen))
	if order := tk.Offers("40.00").Order; order != "ord_0" {
		t.Errorf("a person chose ord_0, and the refund is on %s", order)
	}
}

func TestARunThatCannotReadLeavesTheTicketItsOrder(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := toldToReturnTheScarf(s)
	s.Must(s.Admin.Switch(t.Context(), gate.Agent, false))
	comesBack(s, scarfBack)
	if r := tk.Is(ticket.NeedsPerson, ticket.Why(gate.AgentDisabled)); r.OrderID != "ord_1" {
		t.Errorf("its order is %q", r.OrderID)
	}
}

// fixedReader reads every ticket alike.
type fixedReader agent.Reading

func (fixedReader) Name() string { return "fixed" }

func (f fixedReader) Propose(_ context.Context, tools agent.Tools, _ agent.Task) (agent.Proposal, error) {
	if reading := agent.Reading(f); reading.Actionable() {
		return tools.Draft(reading)
	}
	return agent.Proposal{Reading: agent.Reading(f)}, nil
}

func TestTheRefundIsForWhatTheCustomerWasToldToSendThoughTheReaderChanged(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := toldToReturnTheScarf(s)
	s.Agent.Maker = fixedReader{Intent: agent.Refund, Order: "ord_1", Language: "es", Request: quote.Request{Reason: policy.Damaged}}
	comesBack(s, scarfBack)
	says(t, tk.Offers("34.00"), "34.00 USD")
}

func TestAGuessAmongSeveralOrdersIsNotTakenForFound(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	s.Import(secondOrder())
	request := quote.Request{Reason: policy.ChangedMind, Lines: scarf}
	s.Agent.Maker = fixedReader{Intent: agent.Refund, Order: "ord_1", Request: request, Doubt: agent.WhichOrder}
	tk := s.Submit(ticket.Ticket{ID: "T-1", Body: "The scarf, please."})
	s.Agent.Maker = fixedReader{Intent: agent.Refund, Order: "ord_2", Request: request}
	s.Do(s.Support.Rerun(t.Context(), tk.Ref))
	if order := tk.Offers("40.00").Order; order != "ord_2" {
		t.Errorf("the refund is on %s", order)
	}
}

func TestAPersonsProposalKeepsTheLanguageThatWasRead(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := s.Submit(ticket.Ticket{ID: "T-1", Body: "Hola, la Wool Scarf llegó rota. Quiero el reembolso, por favor."})
	s.Do(s.Support.Propose(t.Context(), tk.Ref, edit(policy.Damaged, scarf)))
	says(t, tk.Offers("40.00"), "Hola", "40.00 USD")
}

func TestTheSameProposalAgainLeavesItsApprovalAlone(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := s.Request("T-1", policy.Damaged, scarf)
	s.Do(s.Support.Propose(t.Context(), tk.Ref, goodwill(1500)))
	first := tk.Offers("15.00")
	s.Do(s.Support.Propose(t.Context(), tk.Ref, goodwill(1500)))
	if tk.Pending().ID != first.ID {
		t.Error("the approval was asked for again")
	}
	s.Do(s.Support.Propose(t.Context(), tk.Ref, goodwill(200)))
	tk.Offers("2.00")
}
