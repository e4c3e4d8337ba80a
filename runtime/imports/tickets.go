package imports

import (
	"bufio"
	"strconv"
	"strings"
	"time"

	"github.com/refundry/refundry/runtime/notice"
	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/ticket"
)

func readTickets(text *bufio.Reader, zone *time.Location, s *sink[ticket.Ticket]) error {
	return eachRow(text, zone, "a CSV of tickets", []string{"id", "from", "received_at"}, func(r *row) error {
		t := ticket.Ticket{
			ID: ticket.ID(r.text("id")), From: r.text("from"), ReceivedAt: r.time("received_at"),
			Subject: r.text("subject"), Body: r.text("body"), Order: r.text("order"),
			Language: notice.Language(r.text("language")), InReplyTo: ticket.ID(r.text("inreplyto")),
		}
		if reason, lines := r.text("reason"), r.text("lines"); reason != "" || lines != "" {
			reason = strings.ReplaceAll(strings.ToLower(reason), " ", "_")
			t.Request = &refund.Request{Reason: refund.Reason(reason), Lines: r.units("lines"), HasGoods: r.yes("has_goods", false)}
		}
		if r.problem == nil {
			t, r.problem = t.Checked()
		}
		s.bytes += len(t.Body)
		return s.put(r.line, string(t.ID), t, r.problem)
	})
}

// units reads "1=2 3=1": two of line 1 and one of line 3.
func (r *row) units(column string) refund.Units {
	units := refund.Units{}
	for _, pair := range strings.FieldsFunc(r.text(column), func(c rune) bool { return strings.ContainsRune(" ,;", c) }) {
		line, count, _ := strings.Cut(pair, "=")
		n, err := strconv.Atoi(count)
		if err != nil {
			r.fail(column, invalid("%q is not a line and a quantity written like 1=2", pair))
		}
		units[refund.LineID(line)] += n
	}
	return units
}
