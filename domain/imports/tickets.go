package imports

import (
	"strconv"
	"strings"

	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
)

var ticketsLayout = Layout{Kind: OfTickets, anchor: "from", Columns: []Column{
	{
		Field: "id", Label: "Ticket number", Needed: true, holds: anID,
		guesses: "ticket id,ticket,ticket number,ticket no,case number,case id,conversation id,number,工单号",
	},
	{
		Field: "from", Label: "Sender's email", Needed: true,
		guesses: "requester email,sender email,from email," + emailGuesses + ",sender,absender",
	},
	{
		Field: "received_at", Label: "Received on", Needed: true, holds: aTime,
		guesses: "received,created at,created,created time,created date,requested,date,datum,fecha,创建时间",
	},
	{Field: "subject", Label: "Subject", guesses: "title,betreff,asunto,objet,主题"},
	{Field: "body", Label: "Message", guesses: "message,description,text,content,comment,nachricht,mensaje,内容"},
	{Field: "order", Label: "Order number", holds: anID, guesses: orderGuesses},
	{
		Field: "reason", Label: "Reason",
		guesses:  "return reason,refund reason",
		Meanings: strings.Fields(join(policy.Reasons, " ")),
	},
	{Field: "lines", Label: "Lines, like 1=2 3=1"},
	{Field: "remedy", Label: "Remedy", Meanings: strings.Fields(join(policy.Remedies, " "))},
	{Field: "for", Label: "Variant that an exchange is for"},
	{Field: "percent", Label: "Percent of a partial refund"},
	{Field: "has_goods", Label: "Has the goods"},
	{Field: "language", Label: "Language code"},
	{Field: "in_reply_to", Label: "Reply to ticket", holds: anID},
}}

func readTickets(table *table, s *sink[ticket.Ticket]) error {
	return table.each(func(r *Row) error {
		t := ticket.Ticket{
			ID: ticket.ID(r.id("id")), From: r.Text("from"), ReceivedAt: r.time("received_at"),
			Subject: r.Text("subject"), Body: r.Text("body"), Order: r.id("order"),
			Language: notice.Language(strings.ToLower(r.Text("language"))), InReplyTo: ticket.ID(r.id("in_reply_to")),
		}
		wish := r.wish()
		if reason := r.word("reason"); reason != "" || r.Text("lines") != "" || wish != (quote.Wish{}) {
			t.Request = &quote.Request{
				Reason:   policy.Reason(reason),
				Lines:    r.units("lines"),
				HasGoods: r.yes("has_goods", false),
				Wish:     wish,
			}
		}
		if r.problem == nil {
			t, r.problem = t.Checked()
		}
		return s.put(r.origin(string(t.ID)), t, r.problem)
	})
}

func (r *Row) wish() quote.Wish {
	percent, err := money.ParsePercent(r.Text("percent"))
	r.fail("percent", err)
	return quote.Wish{Remedy: policy.Remedy(r.word("remedy")), For: r.Text("for"), Percent: percent}
}

// units reads "1=2 3=1": two of line 1 and one of line 3.
func (r *Row) units(field Field) order.Units {
	units := order.Units{}
	betweenPairs := func(c rune) bool { return strings.ContainsRune(" ,;", c) }
	for _, pair := range strings.FieldsFunc(r.Text(field), betweenPairs) {
		line, count, _ := strings.Cut(pair, "=")
		n, err := strconv.Atoi(count)
		if err != nil {
			r.fail(field, refusal.Invalid(words.Of("imports.not_line_and_quantity", words.Args{"value": quoted(pair)})))
		}
		units[order.LineID(line)] += n
	}
	return units
}
