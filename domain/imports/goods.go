package imports

import (
	"slices"
	"time"

	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/words"
)

var (
	trackingLayout = goodsLayout(OfTracking,
		Column{
			Field: "status", Label: "Parcel's status", Needed: true,
			guesses:  "tracking status,delivery status,shipment status,event,estado,状态",
			Meanings: []string{"shipped", "in_transit", "intercepted", "lost", "delivered", "unknown"},
			synonyms: understoodAs(func(word string) order.GoodsNews { return order.GoodsNews{Status: word} }),
		},
		Column{Field: "at", Label: "When", holds: aTime, guesses: deliveredGuesses + "," + whenGuesses},
		Column{Field: "shipment", Label: "Shipment id", holds: anID, guesses: "shipment id"})
	returnsLayout = goodsLayout(OfReturns,
		Column{
			Field: "status", Label: "Return's status", Needed: true,
			guesses:  "return status,rma status,result,estado,状态",
			Meanings: []string{"requested", "in_transit", "received", "rejected"},
			synonyms: understoodAs(func(word string) order.GoodsNews { return order.GoodsNews{ReturnStatus: word} }),
		},
		Column{
			Field: "at", Label: "When", holds: aTime,
			guesses: "received at,received on,date received,received," + whenGuesses,
		},
		Column{
			Field: "return", Label: "Return number", holds: anID,
			guesses: "return id,return number,rma,rma number,rma no",
		})
)

const whenGuesses = "status date,event date,event time,timestamp,date,time,when,datum,fecha,时间"

func goodsLayout(kind Kind, own ...Column) Layout {
	return Layout{Kind: kind, anchor: "order", Columns: slices.Concat(
		[]Column{{
			Field: "order", Label: "Order number", Needed: true, holds: anID,
			guesses: orderGuesses + ",reference,name",
		}},
		own,
		[]Column{
			{Field: "tracking", Label: "Tracking number", holds: anID, guesses: trackingGuesses},
			{Field: "carrier", Label: "Carrier", guesses: carrierGuesses},
			{Field: "sku", Label: "SKU", holds: anID, guesses: skuGuesses + ",item,product"},
			{Field: "line", Label: "Line id", holds: anID, guesses: "line id"},
			{Field: "quantity", Label: "Quantity", guesses: quantityGuesses},
		})}
}

// understoodAs accepts a status word without a mapping, if news of goods with that word would be valid.
func understoodAs(with func(word string) order.GoodsNews) func(string) string {
	return func(word string) string {
		news := with(word)
		news.Order = "any"
		news.At = time.Unix(0, 0)
		if news.Check() != nil {
			return ""
		}
		return word
	}
}

func readNews(t *table, s *sink[order.GoodsNews]) error {
	return t.each(func(r *Row) error {
		news := order.GoodsNews{
			Order:    r.id("order"),
			Status:   r.word("status"),
			Shipment: order.ShipmentID(r.id("shipment")),
			Return:   order.ReturnID(r.id("return")),
			Tracking: r.id("tracking"),
			Carrier:  r.Text("carrier"),
			At:       r.time("at"),
		}
		if news.Status == "" {
			r.fail("status", refusal.Invalid(words.Of("imports.empty_cell", nil)))
		} else if t.layout.Kind == OfReturns {
			news.Status, news.ReturnStatus = "", news.Status
		}
		if line := (order.NewsLine{ID: order.LineID(r.id("line")), SKU: r.id("sku")}); line != (order.NewsLine{}) {
			if r.Text("quantity") != "" {
				line.Quantity = r.count("quantity")
				if line.Quantity == 0 {
					r.fail("quantity", refusal.Invalid(words.Of("imports.zero_quantity", nil)))
				}
			}
			news.Lines = []order.NewsLine{line}
		} else if r.Text("quantity") != "" {
			r.fail("quantity", refusal.Invalid(words.Of("imports.quantity_of_nothing", nil)))
		}
		if r.problem == nil {
			r.problem = news.Check()
		}
		return s.put(r.origin(news.Order), news, r.problem)
	})
}
