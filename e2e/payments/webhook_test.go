package payments

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"testing"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/connectors/webhook"
)

func TestWebhookConforms(t *testing.T) { conform(t, connectService) }

// service is a shop's own payment service: a ledger behind a gateway that goes wrong.
// It keeps its keys for ever, as the connector's contract demands, and its news is a fresh export of the order.
type service struct {
	shop   *shoptest.Shop
	order  order.Order
	ledger *shoptest.Ledger

	mu        sync.Mutex
	troubles  []Trouble
	meanwhile func()
	broken    map[string]bool
	down      bool
	bounced   bool
}

func connectService(s *shoptest.Shop, order order.Order) Provider {
	p := &service{shop: s, order: order, ledger: shoptest.NewLedger(s), broken: map[string]bool{}}
	gateway := httptest.NewServer(p)
	s.Cleanup(gateway.Close)
	s.Set(webhook.Payments, connectors.Values{"url": gateway.URL, "secret": shoptest.Secret})
	put(s, order)
	return p
}

func (p *service) locked(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
}

func (p *service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	trouble, key := Trouble(-1), r.Header.Get("Idempotency-Key")
	var refused bool
	var meanwhile func()
	p.locked(func() {
		if refused = p.down || p.broken[key]; refused {
			return
		}
		if len(p.troubles) > 0 {
			trouble, p.troubles = p.troubles[0], p.troubles[1:]
		}
		p.broken[key], meanwhile, p.meanwhile = trouble == ErrorAfter || trouble == ErrorBefore, p.meanwhile, nil
	})
	answer := httptest.NewRecorder()
	if !refused && trouble != ErrorBefore && trouble != LoseRequest {
		to, _ := url.Parse(p.ledger.URL)
		httputil.NewSingleHostReverseProxy(to).ServeHTTP(answer, r)
	}
	if meanwhile != nil {
		meanwhile()
	}
	switch {
	case trouble == LoseAnswer || trouble == LoseRequest:
		panic(http.ErrAbortHandler)
	case refused || trouble == ErrorAfter || trouble == ErrorBefore:
		w.WriteHeader(http.StatusInternalServerError)
	default:
		_, _ = answer.Body.WriteTo(w)
	}
}

func (p *service) Next(trouble Trouble) {
	if trouble == StayPending {
		p.ledger.Answer("pending")
	}
	p.locked(func() { p.troubles = append(p.troubles, trouble) })
}

func (p *service) Meanwhile(f func()) { p.locked(func() { p.meanwhile = f }) }
func (p *service) Down(down bool)     { p.locked(func() { p.down = down }) }
func (*service) Searchable() bool     { return false }

func (p *service) Settle(status order.RefundStatus) {
	p.ledger.Answer(string(status))
	p.locked(func() { p.bounced = status == order.Failed })
}

func (p *service) refunds() (refunds []order.Refund) {
	p.locked(func() {
		for _, entry := range p.ledger.Entries() {
			amount, _ := p.order.Currency.Parse(money.Decimal(entry.Amount))
			made := order.Refund{ID: order.RefundID(entry.ID), Payment: "pay_1", Status: order.RefundStatus(entry.Status), Amount: amount}
			if p.bounced {
				made.Status = order.Failed
			}
			refunds = append(refunds, made)
		}
	})
	return refunds
}

func (p *service) Tell() {
	order := p.order
	order.Refunds = p.refunds()
	put(p.shop, order)
}

func (p *service) Paid() (paid []money.Amount) {
	for _, made := range p.refunds() {
		if made.Status != order.Failed {
			paid = append(paid, made.Amount)
		}
	}
	return paid
}
