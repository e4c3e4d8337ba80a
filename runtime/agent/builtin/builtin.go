// Package builtin is the Maker that needs no model: it takes structured requests and plain English,
// and hands a ticket to a person when it is unsure. It imports only agent and the pure packages.
package builtin

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/refundry/refundry/runtime/agent"
	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/ticket"
)

// Maker reads tickets by rule.
type Maker struct{}

// Name implements agent.Maker.
func (Maker) Name() string { return "builtin-v1" }

// Propose implements agent.Maker.
func (Maker) Propose(_ context.Context, tools agent.Tools, task agent.Task) (agent.Proposal, error) {
	t := task.Ticket
	if t.Order != "" && t.Request != nil && t.Request.Reason != "" {
		return tools.Draft(agent.Reading{Intent: agent.Refund, Order: refund.OrderID(t.Order), Request: *t.Request})
	}
	orders, err := tools.Orders()
	if err != nil {
		return agent.Proposal{}, err
	}
	r := &reader{ticket: t}
	r.read(orders)
	if r.Intent != agent.Refund || r.Doubt != "" {
		return agent.Proposal{Reading: r.Reading}, nil
	}
	return tools.Draft(r.Reading)
}

func words(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)\b(?:` + pattern + `)\b`) }

var (
	asks     = words(`cancel|refund|return|money back|send (?:it|them) back`)
	status   = words(`where(?: is|'s) my (?:refund|money)|refund status|status of (?:my|the) refund`)
	policy   = words(`(?:refund|returns?) policy|how (?:many days|long) do i have`)
	hedges   = words(`if|unless|except|apart from|but not|keep(?:ing)?|(?:don'?t|do not|no|not) (?:\w+ ){0,2}(?:cancel|refund|return)|exchange|replace(?:ment)?|swap|instead|never ?mind`)
	whole    = words(`(?:whole|entire|my|the|this) order|everything|all of it|order #?\w*\d+`)
	partial  = words(`only|just|some|part|one of|half`)
	number   = regexp.MustCompile(`(?i)(?:#|\border\s+(?:no\.?\s*|number\s+)?#?)(\w*\d{3,})`)
	quantity = regexp.MustCompile(`(?i)\b(\d{1,3}|one|two|three|four|five)(?: of (?:the|my)(?: \w+)?| x| ×)? $`)
	counts   = []string{"", "one", "two", "three", "four", "five"}
	reasons  = map[refund.Reason]*regexp.Regexp{
		refund.Damaged:         words(`broken|cracked|damaged|faulty|defective|smashed|torn`),
		refund.WrongItem:       words(`wrong (?:item|size|colou?r|product)`),
		refund.NotReceived:     words(`never (?:arrived|came)|not (?:arrived|received)`),
		refund.MissingItem:     words(`missing`),
		refund.DuplicateCharge: words(`charged twice|double charged?|duplicate charge`),
	}
)

type reader struct {
	agent.Reading
	ticket ticket.Ticket
}

// find looks in the body and then the subject, and marks the first match.
func (r *reader) find(pattern *regexp.Regexp, decides agent.Aspect) (at []int, text string) {
	for i, text := range []string{r.ticket.Body, r.ticket.Subject} {
		if at := pattern.FindStringSubmatchIndex(text); at != nil {
			if decides != "" {
				r.Marks = append(r.Marks, agent.Mark{Decided: decides, InSubject: i == 1, Start: at[0], End: at[1]})
			}
			return at, text
		}
	}
	return nil, ""
}

func (r *reader) has(pattern *regexp.Regexp, decides agent.Aspect) bool {
	at, _ := r.find(pattern, decides)
	return at != nil
}

func (r *reader) read(orders []refund.Order) {
	switch {
	case r.ticket.Request != nil:
		r.Intent = agent.Refund
	case r.ticket.IsAutomatic():
		r.Intent = agent.Other
	case r.has(status, agent.TheIntent):
		r.Intent = agent.RefundStatus
	case r.has(policy, agent.TheIntent):
		r.Intent = agent.PolicyQuestion
	case r.has(asks, agent.TheIntent):
		r.Intent = agent.Refund
	default:
		r.Intent = agent.Other
	}
	order, found := r.order(orders)
	if r.Order = order.ID; r.Intent != agent.Refund {
		return
	}
	r.reason()
	switch {
	case !found:
		r.Doubt = "It is not clear which of the sender's orders is meant."
	case r.ticket.Request != nil:
		reason := cmp.Or(r.ticket.Request.Reason, r.Request.Reason)
		r.Request = *r.ticket.Request
		r.Request.Reason = reason
	case r.Request.Reason != refund.DuplicateCharge:
		r.lines(order)
	}
	if r.ticket.Request == nil && r.has(hedges, "") {
		r.Doubt = "The request has a condition or an exception."
	}
}

func (r *reader) order(orders []refund.Order) (refund.Order, bool) {
	name := r.ticket.Order
	if at, text := r.find(number, agent.TheOrder); name == "" && at != nil {
		name = text[at[2]:at[3]]
	}
	if i := slices.IndexFunc(orders, func(o refund.Order) bool { return o.Named(name) }); i >= 0 {
		return orders[i], true
	}
	if name == "" && len(orders) == 1 {
		return orders[0], true
	}
	return refund.Order{}, false
}

func (r *reader) reason() {
	for _, reason := range refund.Reasons {
		if pattern := reasons[reason]; pattern != nil && r.has(pattern, agent.TheReason) {
			if r.Request.Reason != "" {
				r.Doubt = "The ticket gives more than one reason."
			}
			r.Request.Reason = reason
		}
	}
	r.Request.Reason = cmp.Or(r.Request.Reason, refund.ChangedMind)
}

// lines takes one product, named by the last word of its title, or else the whole order.
func (r *reader) lines(order refund.Order) {
	units := refund.Units{}
	for _, line := range order.Lines {
		title := strings.Fields(line.Title)
		name := `(?:` + regexp.QuoteMeta(strings.Join(title[:len(title)-1], " ")) + ` )?` + regexp.QuoteMeta(title[len(title)-1]) + `s?`
		at, text := r.find(words(name), agent.TheLines)
		if at == nil {
			continue
		}
		units[line.ID] = line.Quantity
		if count := quantity.FindStringSubmatch(text[:at[0]]); count != nil {
			n, _ := strconv.Atoi(count[1])
			units[line.ID] = max(1, n, slices.Index(counts, strings.ToLower(count[1])))
		} else if line.Quantity > 1 && r.Request.Reason != refund.ChangedMind {
			r.Doubt = "It is not clear how many are meant."
		}
	}
	r.Request.Lines = units
	if len(units) > 1 || len(units) == 0 && (r.has(partial, "") || !r.has(whole, "") || r.Request.Reason == refund.Damaged) {
		r.Doubt = "It is not clear which goods are meant."
	}
}
