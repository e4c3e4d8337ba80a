package builtin

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
)

func FuzzReadingStaysWithinTheTicketAndTheOrder(f *testing.F) {
	for _, examples := range phenomena {
		for _, e := range examples {
			f.Add(e.text, "2 Desk Lamp/black")
		}
	}
	f.Fuzz(func(t *testing.T, text, line string) {
		written, odd := letter(ticket.Text(text)), orderOf("1", order.Delivered, line)
		odd.Lines[0].Quantity = max(1, odd.Lines[0].Quantity)
		for _, orders := range [][]order.Order{{home, waiting, casa, jia}, {odd}, {home}} {
			got := read(written, orders)
			for _, m := range got.Marks {
				source := written.Body
				if m.InSubject {
					source = written.Subject
				}
				if m.Start >= m.End || m.End > len(source) || !utf8.ValidString(source[m.Start:m.End]) {
					t.Fatalf("mark %+v is not a phrase of the text", m)
				}
			}
			i := slices.IndexFunc(orders, func(o order.Order) bool { return o.ID == got.Order })
			if i < 0 && (got.Order != "" || got.Intent == agent.Refund && got.Doubt == "") {
				t.Fatalf("%+v has none of the sender's orders", got)
			}
			for id, n := range got.Request.Lines {
				if line, _ := orders[i].Line(id); n < 1 || n > line.Quantity {
					t.Fatalf("%d of line %s were never bought", n, id)
				}
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	const usual = "Hello, my order came on Thursday. One of the two lamps has a cracked shade, though the scarf is lovely. I would like my money back for it.\n"
	run := func(name, text string, orders []order.Order) {
		b.Run(name, func(b *testing.B) {
			read(letter(text), nil)
			for b.Loop() {
				read(letter(text), orders)
			}
		})
	}
	run("english", usual, english)
	run("spanish", "Hola, el pedido llegó el jueves. Dos de las seis copas vinieron rotas, el mantel está perfecto. Quiero el reembolso.", spanish)
	run("chinese", "你好，周四收到货了，四个杯子碎了两个，围巾没问题，麻烦把碎的退款。", chinese)
	run("200 KB", strings.Repeat(usual, ticket.MaxBody/len(usual)), english)
	run("200 KB with no stops", strings.Repeat("cancel 2 lamp not the ", ticket.MaxBody/22), english)
	lines := make([]string, 1000)
	for i := range lines {
		lines[i] = fmt.Sprintf("2 Desk Lamp/model %d", i)
	}
	for _, n := range []int{5, 50} {
		orders := make([]order.Order, n)
		for i := range orders {
			orders[i] = orderOf(fmt.Sprint(1000+i), order.Delivered, lines...)
		}
		run(fmt.Sprintf("%d orders of 1000 lines", n), usual, orders)
	}
}
