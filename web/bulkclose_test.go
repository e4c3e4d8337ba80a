package web_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
)

func TestBulkCloseAsksFirstAndLeavesOutWhatIsLive(t *testing.T) {
	c := newConsole(t)
	b := c.staff("sam", gate.Support)
	chatter, claimedLater, colleagues := c.hello("T-1"), c.hello("T-2"), c.hello("T-3")
	c.Must(c.Lead.Take(t.Context(), colleagues.ID))
	live := c.ask("live", policy.Damaged, shoptest.Delivered)
	closeAll := func(fields ...string) page {
		all := []string{"do", "close", "ticket", "T-1", "ticket", "T-2", "ticket", "T-3", "ticket", "T-live"}
		return b.post("/tickets?show=all", slices.Concat(fields, all)...)
	}
	b.get("/tickets?show=all").find(`(name="why"[^>]*><option value="">)`)
	closeAll("why", "").is(http.StatusUnprocessableEntity, "Choose the reason for closing.")

	question := closeAll("why", "closed_not_a_refund").is(http.StatusOK,
		"Close 2 tickets", "2 tickets left out", "A colleague has it.", "A refund awaits approval or payment.")
	chatter.Is(ticket.NeedsPerson, ticket.NotARefund)

	c.Must(c.Lead.Take(t.Context(), claimedLater.ID))
	b.follow(b.fill(question, "/tickets?show=all")()).is(http.StatusOK, "1 of 2 closed. T-2: A colleague has it.")
	chatter.Is(ticket.Done, ticket.ClosedNotARefund)

	// The rule holds without the question too.
	closeAll("why", "withdrawn", "confirmed", "yes").is(http.StatusConflict, "0 of 4 closed.")
	claimedLater.Is(ticket.NeedsPerson, ticket.NotARefund)
	colleagues.Is(ticket.NeedsPerson, ticket.NotARefund)
	live.Is(ticket.AwaitingApproval, ticket.ForApproval)
}
