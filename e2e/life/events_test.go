package life

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/connectors/webhook"
)

// warehouse takes the shop's events, each as its type and its status or parcel.
type warehouse struct {
	down   atomic.Bool
	mu     sync.Mutex
	events []string
}

func connectWarehouse(s *shoptest.Shop) *warehouse {
	w := &warehouse{}
	signer, _ := standardwebhooks.NewWebhook(shoptest.Secret)
	server := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		var event struct {
			Type string
			Data struct{ Status, Shipment string }
		}
		if signer.Verify(body, r.Header) != nil || json.Unmarshal(body, &event) != nil || strings.Contains(strings.ToLower(string(body)), "ana") {
			s.Errorf("an event is unsigned, malformed or names the customer: %s", body)
		}
		if w.down.Load() {
			answer.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		w.events = append(w.events, event.Type+" "+event.Data.Status+event.Data.Shipment)
	}))
	s.Cleanup(server.Close)
	s.Set(webhook.Events, connectors.Values{"url": server.URL, "secret": shoptest.Secret})
	return w
}

func (w *warehouse) got() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.events)
}

func tell(s *shoptest.Shop, secret, id, body string) error {
	signer, _ := standardwebhooks.NewWebhook(secret)
	now := time.Now()
	signature, _ := signer.Sign(id, now, []byte(body))
	return s.Hear(shop.Events, http.Header{"Webhook-Id": {id}, "Webhook-Timestamp": {fmt.Sprint(now.Unix())}, "Webhook-Signature": {signature}}, []byte(body))
}

func TestAnInterceptIsPassedOnAndOnlyTrackingConfirmsIt(t *testing.T) {
	s, ledger := payingShop(t, shoptest.InTransit)
	w := connectWarehouse(s)
	tk := s.Request("T-1", policy.ChangedMind, nil).Approve()
	tk.Is(ticket.Executing, ticket.ForTask)
	if s.Pass(time.Hour); len(slices.DeleteFunc(w.got(), func(e string) bool { return e != "intercept.requested shp_1" })) != 1 {
		t.Fatalf("the warehouse got %v, want one intercept request", w.got())
	}

	stopped := `{"type": "parcel.updated", "data": {"order": "#1001", "shipment": "shp_1", "status": "return_to_sender"}}`
	s.Refused(tell(s, "whsec_c29tZW9uZSBlbHNl", "msg_1", stopped), fault.Unauthorized, "signature")
	s.Work()
	tk.Task(gate.Intercept)

	s.Do(tell(s, shoptest.Secret, "msg_1", stopped))
	offer := tk.Offers("160.00")
	s.Do(tell(s, shoptest.Secret, "msg_1", stopped))
	s.Do(tell(s, shoptest.Secret, "msg_0", strings.Replace(stopped, "return_to_sender", "in_transit", 1)))
	if tk.Pending().ID != offer.ID {
		t.Fatal("a repeated or late event changed the offer")
	}
	tk.Approve()
	ledger.Expect(t, "160.00")
}

func TestAnEventForAnOrderThatIsNotThereYetIsTakenWhenItComesAgain(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	connectWarehouse(s)
	returned := `{"type": "return.updated", "data": {"order": "ord_1", "return": "rma_1", "status": "received", "lines": [{"id": "1", "quantity": 1}]}}`
	s.Refused(tell(s, shoptest.Secret, "msg_1", returned), fault.Invalid, "no order")
	s.Import(shoptest.Lamps(shoptest.Delivered))
	s.Do(tell(s, shoptest.Secret, "msg_1", returned))
	s.Request("T-1", policy.ChangedMind, lamp).Offers("54.00")
}

func TestEventsOutlastAnOutageAndArriveInOrder(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	w := connectWarehouse(s)
	w.down.Store(true)
	s.Request("T-1", policy.Damaged, lamp).Approve().Complete(gate.SendMessage)
	s.Pass(3 * day)
	w.down.Store(false)
	s.Pass(time.Hour)
	if want := []string{"ticket.updated awaiting_approval", "ticket.updated executing", "ticket.updated done"}; !slices.Equal(w.got(), want) {
		t.Fatalf("got %v, want %v", w.got(), want)
	}
}
