package agent

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/numerals"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

// RuleChecks names the Checker's verdict on a round, in the trace.
const RuleChecks = "rule-checks"

// checking is the rule checks on one proposal, against what the Checker read for itself.
type checking struct {
	Proposal
	order    order.Order
	policy   *policy.Policy
	quote    quote.Quote
	problems []string
}

func (c *checking) object(format string, args ...any) {
	c.problems = append(c.problems, fmt.Sprintf(format, args...))
}

// check verifies a proposal's request, amount, clauses, window, citation and notice. It returns its own quote.
func check(tools Tools, p Proposal) (quote.Quote, []string, error) {
	c := &checking{Proposal: p}
	var err error
	if c.order, err = tools.Order(string(p.Order)); err != nil {
		return c.quote, nil, err
	}
	if c.policy, err = tools.Policy(); err != nil {
		return c.quote, nil, err
	}
	c.request(tools.run.Ticket)
	if len(c.problems) > 0 {
		return c.quote, c.problems, nil
	}
	windows, err := tools.CheckWindow(c.order.ID, p.Request)
	if err != nil {
		return c.quote, nil, err
	}
	c.quote, err = tools.Quote(c.order.ID, p.Request)
	if err != nil || c.quote.Outcome == policy.Escalate {
		return c.quote, nil, err
	}
	c.amount()
	c.clauses(windows)
	c.notice(tools.run.notice(p.Language, c.order, c.quote))
	return c.quote, c.problems, nil
}

// request holds the Maker to whatever the ticket's own fields state.
func (c *checking) request(t ticket.Ticket) {
	if c.Order != c.order.ID {
		c.object("Name the order by its id, %s.", c.order.ID)
	}
	if t.Order != "" && !c.order.Named(t.Order) {
		c.object("The ticket states order %s, but the proposal is for %s.", t.Order, c.order.Label())
	}
	if err := ticket.CheckRequest(&c.Request); err != nil || c.Request.Reason == "" {
		c.object("The request needs a known reason, and quantities of at least 1.")
	}
	if stated := t.Request; stated != nil && (stated.Reason != "" && stated.Reason != c.Request.Reason ||
		!maps.Equal(stated.Lines, c.Request.Lines) || stated.HasGoods != c.Request.HasGoods) {
		c.object("The ticket states its request, and the proposal changes it.")
	}
}

func (c *checking) amount() {
	money := c.order.Currency.Format
	if c.Outcome != c.quote.Outcome {
		c.object("The proposal says %q, but the policy says %q. %s", c.Outcome, c.quote.Outcome, c.quote.Detail)
	}
	if c.Amount != c.quote.Amount {
		c.object("The amount is %s, but the quote for these lines is %s.", money(c.Amount), money(c.quote.Amount))
	}
}

func (c *checking) clauses(windows []quote.Line) {
	if c.Policy != c.policy.Version {
		c.object("The proposal must cite policy version %s.", c.policy.Version)
	}
	for _, id := range c.quote.Clauses {
		if !slices.Contains(c.Clauses, id) {
			c.object("Clause %s decides this request, and is not cited.", id)
		}
	}
	for _, id := range c.Clauses {
		if slices.Contains(c.quote.Clauses, id) {
			continue
		}
		c.object("Clause %s does not apply to this request.", id)
		clause, _ := c.policy.Clause(id)
		for _, line := range windows {
			if days := clause.When.WithinDays; days != nil && line.Window != nil && line.Window.Day > *days {
				c.object("%s was asked for on day %d, outside that clause's %d days.",
					line.Name, line.Window.Day, *days)
			}
		}
	}
}

func (c *checking) citation() {
	if c.quote.Cause != quote.AlreadyRefunded && !strings.Contains(c.Notice, string(c.policy.Version)) {
		c.object("The notice does not cite the policy, %s.", c.policy.Version)
	}
	cited := slices.Clone(c.quote.Clauses)
	for _, line := range c.quote.Denied {
		cited = append(cited, line.Clause)
	}
	slices.Sort(cited)
	for _, id := range slices.Compact(cited) {
		clause, _ := c.policy.Clause(id)
		if !strings.Contains(c.Notice, c.policy.Text(clause, c.Language.Audience(c.order.Currency))) {
			c.object("The notice does not quote clause %s.", id)
		}
	}
}

// notice takes only the text that Refundry writes for the quote, since no check of a Maker's own words could
// show them to be true. The other objections tell the Maker, and support, what is most likely wrong with them.
func (c *checking) notice(written string) {
	if c.Notice == written {
		return
	}
	c.citation()
	own := c.Notice
	for paragraph := range strings.SplitSeq(written, "\n\n") {
		own = strings.Replace(own, paragraph, "", 1)
	}
	if words := notice.Promise(own); words != "" {
		c.object("The notice promises payment (“%s”), and nothing has been approved or paid.", words)
	}
	for _, amount := range numerals.Amounts(own) {
		c.object("The notice states %s, outside Refundry's own sentence on the money.", amount)
	}
	c.object("The notice is not the one that Refundry writes for this quote. Leave it as drafted.")
}
