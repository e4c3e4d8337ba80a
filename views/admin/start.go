package admin

import (
	"fmt"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/views/ui"
)

// firstStep is one step of the checklist. Its first link is where it is done.
type firstStep struct {
	title, text string
	done        bool
	// role is who can follow its links.
	role  gate.Role
	links []ui.Option
}

func firstSteps(f ui.Frame) []firstStep {
	return []firstStep{importStep(f), policyStep(f), trialStep(f), financeStep(f), modeStep(f)}
}

func importStep(f ui.Frame) firstStep {
	step := firstStep{
		title: "Import orders and tickets", done: f.Checklist.Matched, role: gate.Support,
		text: "Take an export of your orders, and some past tickets about them. No customer hears of it.",
		links: []ui.Option{
			{Value: "/import", Label: "Import files"},
			{Value: "/connectors", Label: "Connect a shop or a mailbox"},
		},
	}
	if step.done {
		step.text = "Tickets have come, and found their orders."
	} else if f.Checklist.Tickets {
		step.text = "Tickets have come, but none has found its order yet. Import the orders that they are about."
	}
	return step
}

func policyStep(f ui.Frame) firstStep {
	return firstStep{
		title: "Pick a policy pack",
		done:  f.Checklist.Policy,
		role:  gate.Lead,
		text: fmt.Sprintf("%s is in force. Another pack, or a change, is first replayed on your tickets, "+
			"and then finance signs it.", f.Tenant.Policy),
		links: []ui.Option{
			{Value: "/policy", Label: "Read the policy"},
			{Value: ui.YAMLURL, Label: "Try another pack"},
		},
	}
}

func trialStep(f ui.Frame) firstStep {
	step := firstStep{title: "Try it on past tickets", done: f.Checklist.Draft != "", role: gate.Support}
	switch {
	case step.done:
		step.text = "The agent has drafted, and the Checker agrees. Compare a few drafts with what you did at the time."
		step.links = []ui.Option{
			{Value: ui.TicketURL(f.Checklist.Draft), Label: "Open a checked draft"},
			{Value: "/tickets?show=drafts", Label: "See all drafts"},
		}
	case f.Checklist.Tickets:
		step.text = "No ticket has come as far as a draft yet. Each one says what it lacks."
		step.links = []ui.Option{
			{Value: "/tickets?show=all", Label: "See the tickets"},
			{Value: "/new-ticket", Label: "Type a ticket"},
		}
	default:
		step.text = "The agent investigates each ticket as it is imported. With no export of tickets at hand, type one."
		step.links = []ui.Option{{Value: "/new-ticket", Label: "Type a ticket"}}
	}
	return step
}

func financeStep(f ui.Frame) firstStep {
	step := firstStep{
		title: "Invite finance",
		done:  f.Checklist.Approves(),
		role:  gate.Admin,
		text: "Nobody approves a refund that they edited, or signs their own policy. " +
			"If you work alone, allow that up to a limit instead.",
		links: []ui.Option{
			{Value: "/people", Label: "Invite someone"},
			{Value: "/settings#self-approval", Label: "I work alone"},
		},
	}
	if f.Checklist.Finance {
		step.text = "Finance is invited. Once they have signed in, loosening a control takes two of you."
		step.links = step.links[:1]
	} else if step.done {
		step.text = "You work alone, and may approve your own proposals up to your limit."
		step.links = step.links[:1]
	}
	return step
}

func modeStep(f ui.Frame) firstStep {
	step := firstStep{
		title: "Leave draft-only mode",
		done:  f.Checklist.Live,
		role:  gate.Admin,
		text: "New drafts then go to finance for approval. " +
			"Those made so far stay drafts, so no past ticket is paid again unless someone releases it.",
		links: []ui.Option{{Value: "/settings", Label: "Choose the mode"}},
	}
	if f.Checklist.ModeWaits && !step.done {
		step.text = "You have asked for this. It waits for a second person in finance or admin to confirm it."
		step.links = []ui.Option{{Value: "/changes", Label: "See the request"}}
	}
	return step
}
