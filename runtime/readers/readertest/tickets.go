// Package readertest measures a reader on labelled tickets, in the format of training/README.md. Only tests import it.
package readertest

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

// Suite has the tickets on which the readers were measured. They are model-written and model-labelled.
//
//go:embed suite
var Suite embed.FS

// Labelled is a ticket with its right reading.
type Labelled struct {
	Ticket ticket.Ticket
	// Orders begins with the one that the ticket is about.
	Orders        []order.Order
	Language, Ask string
	// Items have the customer's own words for a variant or a figure in For.
	Items []quote.Item
}

var (
	mark     = regexp.MustCompile(`\[([\w,]+)\|([^\[\]]+)\]`)
	parting  = regexp.MustCompile(`\n\s*\n`)
	remedies = map[string]policy.Remedy{
		"refund": policy.Refund, "credit": policy.StoreCredit, "exchange": policy.Exchange,
		"replacement": policy.Replacement, "partial": policy.PartialRefund,
	}
	reasons = map[string]policy.Reason{
		"mind": policy.ChangedMind, "damaged": policy.Damaged, "wrong": policy.WrongItem,
		"unreceived": policy.NotReceived, "missing": policy.MissingItem, "twice": policy.DuplicateCharge,
		"cheaper": policy.PriceAdjustment,
	}
	received = time.Date(2026, 3, 8, 9, 0, 0, 0, time.UTC)
)

// Load reads the files that match a pattern.
func Load(t testing.TB, files fs.FS, pattern string) (all []Labelled) {
	paths, err := fs.Glob(files, pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no file is named like %s (%v)", pattern, err)
	}
	for _, path := range paths {
		text := lo.Must(fs.ReadFile(files, path))
		for _, block := range parting.Split(strings.TrimSpace(string(text)), -1) {
			all = append(all, Parse(block, 3000+7*len(all)))
		}
	}
	return all
}

// Parse reads one ticket, whose order gets a number.
func Parse(block string, number int) Labelled {
	said := map[string]string{}
	for _, found := range mark.FindAllStringSubmatch(block, -1) {
		said[found[1]] = found[2]
	}
	block = mark.ReplaceAllString(strings.ReplaceAll(block, "{N}", strconv.Itoa(number)), "$2")
	l := Labelled{Ticket: ticket.Ticket{ID: "T-1", From: "ana@example.com", ReceivedAt: received}}
	var lines, others []order.Line
	for row := range strings.Lines(block) {
		switch kind, rest, _ := strings.Cut(strings.TrimSpace(row), " "); kind {
		case "@":
			l.Language, l.Ask = strings.Fields(rest)[0], strings.Fields(rest)[1]
		case "S":
			l.Ticket.Subject = rest
		case "B":
			l.Ticket.Body += rest + "\n"
		case "X":
			line, _ := parseLine(rest, len(others))
			others = append(others, line)
		case "L":
			line, item := parseLine(rest, len(lines))
			lines = append(lines, line)
			item.For = said[map[policy.Remedy]string{policy.Exchange: "for", policy.PartialRefund: "sum"}[item.Remedy]]
			if item.Quantity > 0 {
				l.Items = append(l.Items, item)
			}
		}
	}
	l.Orders = []order.Order{delivered(number, lines)}
	if others != nil {
		l.Orders = append(l.Orders, delivered(number+1, others))
	}
	return l
}

func parseLine(text string, before int) (order.Line, quote.Item) {
	parts := strings.Split(text+"|", "|")
	title, variant, _ := strings.Cut(strings.TrimSpace(parts[0]), " (")
	line := order.Line{
		ID: order.LineID(strconv.Itoa(before + 1)), Title: title, Variant: strings.TrimSuffix(variant, ")"),
		Quantity: lo.Must(strconv.Atoi(strings.TrimSpace(parts[1]))), UnitPrice: 200_00,
	}
	item := quote.Item{Line: line.ID}
	if asked := strings.Fields(parts[2]); len(asked) > 0 {
		item.Quantity, item.Remedy, item.Reason = lo.Must(strconv.Atoi(asked[0])), remedies[asked[1]], reasons[asked[2]]
	}
	return line, item
}

func delivered(number int, lines []order.Line) order.Order {
	o := order.Order{
		ID: order.ID(fmt.Sprint("ord_", number)), Number: fmt.Sprint("#", number), Currency: "USD", Lines: lines,
		PlacedAt: received.AddDate(0, 0, -5-number%3), Customer: order.Customer{Email: "ana@example.com"},
	}
	o.Payments = []order.Payment{{ID: "pay", Method: "card", Status: order.Captured, Amount: o.Total()}}
	o.Shipments = []order.Shipment{
		{ID: "parcel", Status: order.Delivered, Lines: o.Everything(), DeliveredAt: received.AddDate(0, 0, -2)},
	}
	return o
}
