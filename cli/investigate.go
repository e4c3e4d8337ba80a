package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"golang.org/x/sync/errgroup"

	"github.com/refundry/refundry/runtime/agent"
	"github.com/refundry/refundry/runtime/gate"
	"github.com/refundry/refundry/runtime/imports"
	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/ticket"
)

type investigateCmd struct {
	Orders  string `required:"" help:"Orders: JSON Lines, JSON, or Shopify's CSV." placeholder:"FILE"`
	Tickets string `required:"" help:"Tickets: JSON Lines, JSON, or CSV." placeholder:"FILE"`
	Policy  string `help:"A policy in YAML, or a pack: plain (the default), cn, eu or us." placeholder:"FILE"`
	JSON    bool   `help:"Print a JSON line for each ticket, not a table."`
}

func (c investigateCmd) Run(a *app) error {
	_, policy, err := readPolicy(c.Policy)
	if err != nil {
		return err
	}
	var skill string
	if a.Models.ModelURL != "" && a.Models.Skill.text == "" {
		if skill, err = skillBeside(c.Policy); err != nil {
			return err
		}
	}
	zone := policy.TimeZone.Location()
	var orders []refund.Order
	badOrders, err := readFile(a, c.Orders, zone, imports.Orders, func(batch []refund.Order) error {
		orders = append(orders, batch...)
		return nil
	})
	if err != nil {
		return err
	}
	bySender := map[string][]refund.Order{}
	for _, order := range refund.Latest(orders) {
		bySender[order.Customer.Email] = append(bySender[order.Customer.Email], order)
	}

	out, investigator := c.printer(a.out), a.agent()
	badTickets, err := readFile(a, c.Tickets, zone, imports.Tickets, func(batch []ticket.Ticket) error {
		results := make([]agent.Result, len(batch))
		var runs errgroup.Group
		runs.SetLimit(a.Models.ModelConcurrency)
		for i, t := range batch {
			evidence := agent.Evidence{Controls: gate.Controls{Mode: gate.DraftOnly}, Ticket: t, Policy: policy, Skill: skill}
			for _, order := range bySender[t.From] {
				if t.Order == "" || order.Named(t.Order) {
					evidence.Offer(order, false)
				}
			}
			if !investigator.Consults(evidence) {
				results[i] = investigator.Investigate(a.ctx, evidence)
				continue
			}
			runs.Go(func() error {
				results[i] = investigator.Investigate(a.ctx, evidence)
				return a.ctx.Err()
			})
		}
		if err := runs.Wait(); err != nil {
			return err
		}
		for i, t := range batch {
			if err := out.print(t.ID, results[i]); err != nil {
				return err
			}
		}
		return a.ctx.Err()
	})
	if flushed := out.flush(); err == nil {
		err = flushed
	}
	if err == nil && badOrders.Rejected+badTickets.Rejected > 0 {
		err = fmt.Errorf("left out %d bad orders and %d bad tickets", badOrders.Rejected, badTickets.Rejected)
	}
	return err
}

type printer struct {
	print func(ticket.ID, agent.Result) error
	flush func() error
}

func (c investigateCmd) printer(out io.Writer) printer {
	if c.JSON {
		buffer := bufio.NewWriter(out)
		encoder := json.NewEncoder(buffer)
		return printer{func(id ticket.ID, r agent.Result) error { return encoder.Encode(r.Line(id)) }, buffer.Flush}
	}
	table, header := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0), "TICKET\tORDER\tRESULT\tAMOUNT\tWHY\n"
	return printer{func(id ticket.ID, r agent.Result) error {
		amount, why := "-", r.Detail
		if r.Drafted() {
			amount, why = r.Quote.Currency.Format(r.Quote.Amount), strings.Trim(fmt.Sprint(r.Quote.Clauses), "[]")
			for _, wait := range r.Quote.WaitsFor {
				why += ", after the " + string(wait)
			}
		} else if why == "" {
			why = "Not a refund request (" + string(r.Proposal.Intent) + ")."
		}
		if r.Outage != nil && r.Outage.Why != r.Why {
			why += " (built-in Maker: " + r.Outage.Detail + ")"
		}
		_, err := fmt.Fprintf(table, "%s%s\t%s\t%s\t%s\t%s\n", header, plain(string(id)), plain(string(r.Proposal.Order)), r.StopReason, amount, plain(why))
		header = ""
		return err
	}, table.Flush}
}

// plain keeps a file's text from steering the terminal.
func plain(text string) string {
	if text == "" {
		return "-"
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
