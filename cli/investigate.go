package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"golang.org/x/sync/errgroup"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
	"github.com/refundry/refundry/runtime/intake"
)

type investigateCmd struct {
	Orders   []string `required:"" help:"Orders: CSV, XLSX, JSON or JSON Lines." placeholder:"FILE" sep:"none"`
	Tickets  []string `required:"" help:"Tickets: the same, or .eml." placeholder:"FILE" sep:"none"`
	Tracking []string `help:"Where the orders' parcels are." placeholder:"FILE" sep:"none"`
	Returns  []string `help:"What has come back." placeholder:"FILE" sep:"none"`
	Products []string `help:"The catalogue, for tags, prices and stock." placeholder:"FILE" sep:"none"`
	Policy   string   `help:"A policy in YAML, or a pack: plain (the default), cn, eu or us." placeholder:"FILE"`
	JSON     bool     `help:"Print a JSON line for each ticket, not a table."`
	readingFlags

	Models crewFlags `embed:"" group:"Models"`
}

func (c investigateCmd) Validate() error { return c.Models.check() }

func (c investigateCmd) Run(a *app) error {
	_, policy, err := readPolicy(c.Policy)
	if err != nil {
		return err
	}
	var skill string
	if c.Models.ModelURL != "" && c.Models.Skill.text == "" {
		skill, err = skillBeside(c.Policy)
		if err != nil {
			return err
		}
	}
	files, err := c.reading(a, policy.TimeZone.Location())
	if err != nil {
		return err
	}
	orders, badOrders, err := c.orders(files)
	if err != nil {
		return err
	}
	var variants []order.Variant
	badVariants, err := files.each(c.Products, func(file imports.File) (imports.Report, error) {
		return imports.Variants(file, imports.Keep(&variants))
	})
	if err != nil {
		return err
	}
	badOrders += badVariants
	catalogue := order.Catalogue(variants).Index()
	bySender := map[string][]order.Order{}
	unaddressed := map[string]string{}
	for _, o := range orders {
		bySender[o.Customer.Email] = append(bySender[o.Customer.Email], o.WithCatalogue(catalogue.For(o)))
		if o.Customer.Email == "" {
			unaddressed[order.BareNumber(o.Label())] = o.Label()
		}
	}

	out, investigator := c.printer(a.out), c.Models.agent()
	investigate := func(batch []ticket.Ticket) error {
		results := make([]agent.Result, len(batch))
		var runs errgroup.Group
		runs.SetLimit(c.Models.ModelConcurrency)
		for i, t := range batch {
			evidence := agent.Evidence{
				Controls: gate.Controls{Mode: gate.DraftOnly},
				Ticket:   t,
				Policy:   policy,
				Skill:    skill,
			}
			evidence.Now = time.Now()
			for _, order := range bySender[t.From] {
				if t.Order == "" || order.Named(t.Order) {
					if policy.LooksBack() {
						order = ticket.RecentAmong(bySender[t.From], order, t.ReceivedAt)
					}
					evidence.Offer(order, false)
				}
			}
			evidence.NoteUnaddressed(evidence.UnknownNumbers(), unaddressed)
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
			if t.Unverified {
				// The desk adds this flag when it asks for approval, which this command never does.
				results[i].Quote.Flags = append(results[i].Quote.Flags, ticket.Unverified)
			}
			if err := out.print(t.ID, results[i]); err != nil {
				return err
			}
		}
		return a.ctx.Err()
	}
	badTickets, err := files.each(c.Tickets, func(file imports.File) (imports.Report, error) {
		if c.JSON {
			file.Progress = nil // the results themselves show it
		}
		return imports.Tickets(file, investigate)
	})
	flushErr := out.flush()
	if err == nil {
		err = flushErr
	}
	if err == nil && badOrders+badTickets > 0 {
		err = fmt.Errorf("left out %d bad records of orders or their goods, and %d bad tickets", badOrders, badTickets)
	}
	return err
}

// orders reads the orders, and adds what the other files say of their goods.
func (c investigateCmd) orders(files reading) (orders []order.Order, rejected int, err error) {
	rejected, err = files.each(c.Orders, func(file imports.File) (imports.Report, error) {
		return imports.Orders(file, imports.Keep(&orders))
	})
	orders, refused := intake.Fold(orders, time.Now())
	for _, id := range slices.Sorted(maps.Keys(refused)) {
		fmt.Fprintf(files.err, "order %s: %s\n", printable(id), refused[id])
	}
	rejected += len(refused)
	if err != nil || len(c.Tracking)+len(c.Returns) == 0 {
		return orders, rejected, err
	}
	book := order.NewBook(orders)
	take := imports.Takers{Goods: func(news []order.GoodsNews) error { return book.Tell(news, time.Now()) }}
	for i, kind := range []imports.Kind{imports.OfTracking, imports.OfReturns} {
		paths := [][]string{c.Tracking, c.Returns}[i]
		bad, err := files.each(paths, func(file imports.File) (imports.Report, error) {
			return imports.Read(kind, file, take)
		})
		rejected += bad
		if err != nil {
			return nil, rejected, err
		}
	}
	return book.Merged(), rejected, nil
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
		amount, why := "-", r.Detail.String()
		if r.Drafted() {
			amount, why = r.Quote.Currency.Format(r.Quote.Value()), strings.Trim(fmt.Sprint(r.Quote.Clauses), "[]")
			if remedy := r.Quote.Remedy(); remedy != policy.Refund {
				amount += " as " + string(remedy)
			}
			for _, wait := range r.Quote.WaitsFor {
				why += ", after the " + string(wait)
			}
			for _, flag := range r.Quote.Flags {
				why += ", flagged " + string(flag)
			}
		} else if why == "" {
			why = words.Plain("Not a refund request (" + string(r.Proposal.Intent) + ").").String()
		}
		if r.Outage != nil && r.Outage.Why != r.Why {
			why += " (built-in Maker: " + r.Outage.Detail.String() + ")"
		}
		_, err := fmt.Fprintf(table, "%s%s\t%s\t%s\t%s\t%s\n",
			header, printable(string(id)), printable(string(r.Proposal.Order)), r.StopReason, amount, printable(why))
		header = ""
		return err
	}, table.Flush}
}

// printable replaces control characters, so that text from a file cannot send commands to the terminal.
func printable(text string) string {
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
