package builtin

import (
	"fmt"
	"maps"
	"strconv"
	"strings"
	"time"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
)

// order builds one from lines such as "2 Desk Lamp/black". With no status it is unshipped.
func orderOf(number string, status order.ShipmentStatus, lines ...string) order.Order {
	o := order.Order{ID: order.ID("ord_" + number), Number: "#" + number, Currency: "USD"}
	for i, line := range lines {
		units, name, _ := strings.Cut(line, " ")
		title, variant, _ := strings.Cut(name, "/")
		quantity, _ := strconv.Atoi(units)
		o.Lines = append(o.Lines, order.Line{ID: order.LineID(strconv.Itoa(i + 1)), Title: title, Variant: variant, Quantity: quantity})
	}
	if o.PlacedAt = time.Date(2026, 6, 9, 0, 0, 0, 0, time.UTC); status != "" {
		o.Shipments, o.PlacedAt = []order.Shipment{{Status: status, Lines: o.Everything()}}, o.PlacedAt.AddDate(0, 0, -7)
	}
	return o
}

var (
	home    = orderOf("4317", order.Delivered, "2 Desk Lamp/black", "1 Wool Scarf", "4 Stoneware Mug/blue", "2 Stoneware Mug/red", "1 Glass Vase")
	waiting = orderOf("4400", "", "1 Rain Jacket/M", "3 Bath Towel/white", "1 Stovetop Kettle")
	stocked = orderOf("1001", "", "8 Desk Lamp/black", "2 Wool Scarf")
	single  = orderOf("5120", order.Delivered, "1 Bluetooth Speaker")
	casa    = orderOf("7001", order.Delivered, "6 Copa de vino", "1 Sartén de hierro/20 cm", "1 Sartén de hierro/28 cm", "1 Mantel de lino")
	espera  = orderOf("7002", "", "2 Toalla de baño", "1 Cafetera italiana")
	jia     = orderOf("8801", order.Delivered, "4 陶瓷马克杯/白色", "1 羊毛围巾", "1 护眼台灯")
	dengdai = orderOf("8802", "", "3 纯棉毛巾", "1 电热水壶")
)

func own(orders ...order.Order) []order.Order { return orders }

// letter makes a ticket of "subject|body", or of a body alone.
func letter(text string) ticket.Ticket {
	if subject, body, ok := strings.Cut(text, "|"); ok {
		return ticket.Ticket{Subject: subject, Body: body}
	}
	return ticket.Ticket{Body: text}
}

// person is the summary of a reading that leads to no draft.
const person = "person"

// summary is "4317 damaged 1:2", with "all" for every unit.
func summary(r agent.Reading, orders []order.Order) string {
	if !r.Actionable() {
		return person
	}
	parts := []string{strings.TrimPrefix(string(r.Order), "ord_"), string(r.Request.Reason)}
	for _, o := range orders {
		if o.ID == r.Order && (r.Request.Lines == nil || maps.Equal(r.Request.Lines, o.Everything())) {
			return strings.Join(append(parts, "all"), " ")
		}
	}
	for _, id := range r.Request.Lines.Lines() {
		parts = append(parts, fmt.Sprintf("%s:%d", id, r.Request.Lines[id]))
	}
	return strings.Join(parts, " ")
}
