package tickets

import (
	"cmp"
	"slices"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/views/ui"
)

// readAs lists what the agent read in the ticket: the intent, the order, the goods and the reason.
func readAs(p TicketPage) []string {
	proposal := p.result().Proposal
	if proposal.Intent == "" {
		return nil
	}
	tags := []string{ui.Sentence(proposal.Intent)}
	if p.Order != nil {
		tags = append(tags, "Order "+p.Order.Snapshot.Label())
	}
	if proposal.Intent != agent.Refund {
		return tags
	}
	noLines := p.Handling.Edit != nil && p.Handling.Edit.Excepted().NoLines
	if p.Order != nil && !proposal.Request.Reason.MoneyOnly() && !noLines {
		tags = append(tags, cmp.Or(p.Order.Snapshot.List(proposal.Request.Lines), "The whole order"))
	}
	tags = append(tags, ui.ReasonText(proposal.Request.Reason))
	return slices.DeleteFunc(tags, func(tag string) bool { return tag == "" })
}

// piece is a part of the customer's text. Decided says what the agent read from it, if anything.
type piece struct {
	Text    string
	Decided agent.Aspect
}

func marked(text string, marks []agent.Mark, inSubject bool) []piece {
	earliestThenLongest := func(a, b agent.Mark) int { return cmp.Or(a.Start-b.Start, b.End-a.End) }
	marks = slices.SortedFunc(slices.Values(marks), earliestThenLongest)
	var pieces []piece
	at := 0
	for _, mark := range marks {
		if mark.InSubject == inSubject && mark.Start >= at && mark.Start < mark.End && mark.End <= len(text) {
			pieces = append(pieces, piece{text[at:mark.Start], ""}, piece{text[mark.Start:mark.End], mark.Decided})
			at = mark.End
		}
	}
	return append(pieces, piece{text[at:], ""})
}
