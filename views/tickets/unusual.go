package tickets

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/views/ui"
)

var flagWords = map[quote.Flag]string{
	ticket.Excepted:       "An exception",
	ticket.Edited:         "Proposed by hand",
	ticket.HandLinked:     "Not the order's customer",
	ticket.Unverified:     "Sender not verified",
	ticket.MadeOutside:    "Read by an outside agent",
	ticket.MadeGoodBefore: "Made good before",
	ticket.RefundsOften:   "Refunds often",
	quote.AssumedDelivery: "Delivery is assumed",
	quote.SecondClaim:     "A second claim",
	quote.ProviderDiffers: "Check the amount",
	quote.Capped:          "Capped",
	quote.Converted:       "Perhaps paid in another currency",
}

// FlagTitle names a flag in the reader's words.
func FlagTitle(flag quote.Flag) string { return cmp.Or(flagWords[flag], ui.Sentence(flag)) }

// unusual says what an approver should look at twice.
func (p TicketPage) unusual(a *ticket.Action) []ui.Fact {
	var notes []ui.Fact
	for _, flag := range a.Flags {
		notes = append(notes, ui.Fact{Label: FlagTitle(flag) + ".", Value: p.flagDetail(a, flag)})
	}
	first := a.Steps[0]
	if a.Pending() && first.Capability == gate.CancelLines && p.Order.Cancelled(p.id(), first.Lines) {
		notes = append(notes, ui.Fact{
			Label: "The goods are cancelled already.",
			Value: "Without this refund the customer has paid for something that will not come.",
		})
	}
	if a.Pending() && a.Notice == notice.Return && p.Tenant.Settings.ReturnAddress == "" {
		notes = append(notes, ui.Fact{
			Label: "The shop has no address for returns.",
			Value: "Once an admin has set one, investigate again.",
		})
	}
	return notes
}

func (p TicketPage) flagDetail(a *ticket.Action, flag quote.Flag) string {
	edit := cmp.Or(p.Handling.Edit, &ticket.Edit{})
	link := cmp.Or(p.Handling.Link, &ticket.Link{})
	money := a.Quote.Currency.Format
	switch flag {
	case ticket.Excepted:
		exception := cmp.Or(edit.Exception, &quote.Exception{})
		return ui.JoinSentences(excepted(exception, a.Quote.Currency), p.editedFrom(a), p.said(edit.By, edit.Note))
	case ticket.Edited:
		return ui.JoinSentences(p.editedFrom(a), p.said(edit.By, edit.Note))
	case ticket.HandLinked:
		owner := cmp.Or(p.snapshot().Customer.Email, "someone else")
		wrote := fmt.Sprintf("%s wrote about the order of %s.", p.Record.Ticket.From, owner)
		return ui.JoinSentences(wrote, p.said(link.By, link.Note))
	case ticket.Unverified:
		message := "A reply"
		if p.Record.Ticket.Unverified {
			message = "This request"
		}
		return fmt.Sprintf("%s may not really be from %s.", message, p.Record.Ticket.From)
	case ticket.MadeOutside:
		if reading := p.Handling.Outside.Reading; reading != nil {
			return "It used the token of " + p.People.Name(reading.By) + "."
		}
		return ""
	case ticket.MadeGoodBefore:
		return p.madeGood(a)
	case ticket.RefundsOften:
		return fmt.Sprintf(
			"%d of this customer's %d other latest orders had a refund, paid or asked for, in the last %d days.",
			a.Often.Refunded, a.Often.Orders, ticket.OftenDays)
	case quote.AssumedDelivery:
		return ui.JoinSentences("No carrier has confirmed it.", p.unconfirmed())
	case quote.SecondClaim:
		return fmt.Sprintf(
			"A line of this was refunded before, and the order has had %s back. It may be the same complaint.",
			money(a.Earlier))
	case quote.ProviderDiffers:
		return a.Quote.Caution.String()
	case quote.Capped:
		return fmt.Sprintf("The goods come to %s more than is still refundable.", money(a.Quote.Cap))
	case quote.Converted:
		return "The order is in the shop's currency, and the customer is abroad. " +
			"Refund it on the order in the shop, which sends what they paid in. The notice names no figure."
	default:
		return ""
	}
}

func (p TicketPage) madeGood(a *ticket.Action) string {
	var closings []string
	for _, earlier := range p.Order.MadeGoodFor(a) {
		goods := cmp.Or(p.list(earlier.Lines), "this order")
		how := strings.ToLower(ui.WhyText(earlier.How))
		closings = append(closings, fmt.Sprintf("Ticket %s, about %s, was closed as %s.", earlier.Ticket, goods, how))
	}
	return ui.JoinSentences(append(closings, "The customer may get both.")...)
}

func (p TicketPage) said(by shop.UserID, note string) string {
	if note == "" {
		return "By " + p.People.Name(by) + "."
	}
	return "By " + p.People.Name(by) + ": " + note
}

// editedFrom compares the amount with the agent's last proposal, if that proposal became an action.
func (p TicketPage) editedFrom(a *ticket.Action) string {
	before := p.Last(func(b *ticket.Action) bool {
		byPerson := slices.Contains(b.Flags, ticket.Edited) || slices.Contains(b.Flags, ticket.Excepted)
		return b.Kind == ticket.Refund && b.MoneyStatus() == "" && !byPerson
	})
	if before == nil {
		return ""
	}
	agents, ours := before.Quote.Currency.Format(before.Quote.Amount), a.Quote.Currency.Format(a.Quote.Amount)
	if agents == ours {
		return "The amount is the same as the agent's."
	}
	return fmt.Sprintf("The agent proposed %s, and this is %s.", agents, ours)
}

func excepted(e *quote.Exception, currency money.Currency) string {
	effects := []string{
		ui.OnlyIf(e.Override, "overrides the policy"),
		ui.OnlyIf(e.WaiveFees, "waives the fees"),
		ui.OnlyIf(e.NoWait, "does not wait for the goods"),
		ui.OnlyIf(e.Shipping, "refunds the shipping"),
		ui.OnlyIf(e.Goodwill > 0, "adds "+currency.Format(e.Goodwill)+" of goodwill"),
		ui.OnlyIf(e.AddOns, "refunds add-ons"),
	}
	for _, charge := range order.Charges {
		effects = append(effects, ui.OnlyIf(e.Charge(charge), "refunds the "+string(charge)))
	}
	does := ui.JoinNonEmpty(effects, ", and ")
	return ui.OnlyIf(does != "", "It "+does+".")
}

// unconfirmed gives the shipping date of the first parcel whose delivery is not confirmed.
func (p TicketPage) unconfirmed() string {
	for _, s := range p.snapshot().Shipments {
		if s.Status == order.Shipped && !s.ShippedAt.IsZero() {
			return "The parcel left on " + p.Frame.Day(s.ShippedAt) + "."
		}
	}
	return ""
}
