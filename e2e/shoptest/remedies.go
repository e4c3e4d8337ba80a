package shoptest

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

// RemedyPolicy offers every remedy.
const RemedyPolicy = `
version: test-v1
clauses:
  - {id: not-shipped, text: Unshipped goods are refunded., when: {state: [unshipped]}, then: {outcome: refund, shipping: whole_order}}
  - {id: cheaper, text: We match our own prices., when: {reason: [price_adjustment]}, then: {outcome: refund, remedies: {partial_refund: {max_percent: 30}}}}
  - {id: wrong, text: Show us what came., when: {reason: [wrong_item]}, then: {outcome: refund, needs_photo: true}}
  - id: faulty
    text: Damaged goods are made good.
    when: {state: [delivered], reason: [damaged], within_days: 30}
    then:
      outcome: refund
      remedies: {refund: {}, store_credit: {bonus_percent: 10}, replacement: {}, exchange: {}, partial_refund: {max_percent: 50}}
  - {id: often, text: We look at frequent returns., when: {reason: [changed_mind], min_recent_returns: 2}, then: {outcome: escalate}}
  - {id: final-sale, text: Final-sale goods cannot be returned., when: {state: [delivered], tags: [final_sale]}, then: {outcome: deny}}
  - id: changed-mind
    text: Goods may be returned within 7 days.
    when: {state: [delivered], reason: [changed_mind], within_days: 7}
    then:
      outcome: refund
      wait_for: return
      return_fee: {USD: "6.00"}
      remedies: {refund: {}, store_credit: {fees: false, bonus_percent: 10}, exchange: {}}
  - {id: too-late, text: The return window has closed., when: {state: [delivered]}, then: {outcome: deny}}
`

// Asking reads a request from its JSON.
func (s *Shop) Asking(request string) *quote.Request {
	var read quote.Request
	s.Must(json.Unmarshal([]byte(request), &read))
	return &read
}

// Ask sends a request about #1001, given as JSON.
func (s *Shop) Ask(id ticket.ID, request string) *Ticket {
	s.Helper()
	return s.Submit(ticket.Ticket{ID: id, Order: "#1001", Request: s.Asking(request)})
}

// Give has the right role claim a task for money, credit or goods, and record it as done in the shop.
func (t *Ticket) Give(capability gate.Capability, reference string) *Ticket {
	t.shop.Helper()
	r, task := t.Load(), t.Task(capability)
	task.Route = order.RouteShop
	args := r.Action(task.Action).Steps[task.Step]
	by := t.shop.as(args.Doer())
	t.shop.Do(by.Claim(t.shop.Context(), task, string(args.Currency.Decimal(r.Order.Settled()))))
	t.shop.Do(by.RecordPaid(t.shop.Context(), task, reference, false))
	return t
}

// Photo is a picture of one pixel.
func Photo() ticket.Attachment {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 1, 1)))
	return ticket.Attachment{Name: "photo.png", Content: file.Bytes()}
}
