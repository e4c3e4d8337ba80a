package shopify_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/connectors/effect"
	"github.com/refundry/refundry/runtime/connectors/shopify"
	"github.com/refundry/refundry/runtime/connectors/shopify/shopifytest"
)

const (
	via           = "shopify:test"
	giftAndCard   = `"payments": [{"id": "g", "method": "gift_card", "status": "captured", "amount": "30.00"}, {"id": "c", "status": "captured", "amount": "135.00"}]`
	authorized    = `"payments": [{"id": "pay_1", "status": "authorized", "amount": "165.00"}]`
	oneLampIsSent = `"shipments": [{"status": "delivered", "lines": {"1": 1}, "delivered_at": "2026-03-05T15:00:00Z"}]`
)

type connector interface {
	connectors.Connector
	connectors.Puller
	connectors.Listener
	connectors.Fetcher
	connectors.OrderReader
	connectors.Vetter
	effect.Doer
}

// rig is the connector, opened on a fake store whose clock the test moves.
type rig struct {
	*testing.T
	connector
	store    *shopifytest.Store
	elapsed  atomic.Int64
	grant    connectors.Grant
	renewing sync.Mutex
	actions  int
}

func newRig(t *testing.T, values ...connectors.Values) *rig {
	t.Parallel()
	r := &rig{T: t}
	r.store = shopifytest.New(t, r.now)
	env, all := connectors.Network(true), r.store.Values()
	env.Via, env.Now, env.Tokens = via, r.now, r
	for _, more := range values {
		maps.Copy(all, more)
	}
	opened, err := shopify.Kind.Open(env, all)
	r.must(err)
	r.connector = opened.(connector)
	return r
}

func (r *rig) now() time.Time       { return shoptest.Start.Add(time.Duration(r.elapsed.Load())) }
func (r *rig) pass(d time.Duration) { r.elapsed.Add(int64(d)) }

func (r *rig) Grant(ctx context.Context, good func(connectors.Grant) bool, renew func(context.Context, connectors.Grant) (connectors.Grant, error)) (_ connectors.Grant, err error) {
	r.renewing.Lock()
	defer r.renewing.Unlock()
	if !good(r.grant) {
		r.grant, err = renew(ctx, r.grant)
	}
	return r.grant, err
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// is compares two values as they print.
func (r *rig) is(got any, want string) {
	r.Helper()
	if text := fmt.Sprint(got); text != want {
		r.Fatalf("got  %s\nwant %s", text, want)
	}
}

func (r *rig) says(got any, words string) {
	r.Helper()
	if !strings.Contains(fmt.Sprint(got), words) {
		r.Fatalf("got %v, want %q in it", got, words)
	}
}

// add places shoptest.Lamps, changed by fields.
func (r *rig) add(fields ...string) *shopifytest.Order {
	var public order.Public
	r.must(json.Unmarshal([]byte(shoptest.Lamps(fields...)), &public))
	order, err := order.Parse(public)
	r.must(err)
	return r.store.Add(order)
}

func (r *rig) read(o *shopifytest.Order) order.Order {
	r.Helper()
	order, err := r.Order(r.Context(), order.Order{Source: order.Source{Via: via, ID: o.ID}})
	r.must(err)
	return order
}

// sync pulls until there is no more.
func (r *rig) sync(cursor json.RawMessage) (news connectors.News, next json.RawMessage) {
	r.Helper()
	for page := (connectors.Page{Cursor: cursor, More: true}); page.More; next = page.Cursor {
		var err error
		page, err = r.Pull(r.Context(), page.Cursor)
		r.must(err)
		news.Orders, news.Skipped = append(news.Orders, page.Orders...), append(news.Skipped, page.Skipped...)
	}
	return news, next
}

func (r *rig) quote(order order.Order, reason policy.Reason, lines order.Units) quote.Quote {
	r.Helper()
	p, err := policy.Parse([]byte(shoptest.Policy))
	r.must(err)
	quote := quote.For(p, order, quote.Claim{Request: quote.Request{Reason: reason, Lines: lines}, At: shoptest.Start})
	if quote.Outcome != policy.Grant {
		r.Fatal(quote.Detail)
	}
	return quote
}

// plan makes an action's steps: a cancellation of these units, if any, and then each of the quote's tenders.
func (r *rig) plan(order order.Order, cancel order.Units, quote quote.Quote) (steps []effect.Step) {
	r.actions++
	action := ticket.Args{ID: ticket.ActionID(fmt.Sprint("act_", r.actions)), Quote: quote}
	if len(cancel) > 0 {
		action.Steps = []ticket.StepArgs{{Capability: gate.CancelLines, Lines: cancel}}
	}
	for _, tender := range quote.Tenders {
		action.Steps = append(action.Steps, ticket.StepArgs{Capability: gate.IssueRefund, Payment: tender.Payment, Amount: tender.Amount, Currency: quote.Currency})
	}
	for i := range action.Steps {
		action.Steps[i].Key = fmt.Sprint(action.ID, "-", i+1)
		steps = append(steps, effect.Step{StepArgs: action.Steps[i], Action: action, Order: order})
	}
	return steps
}

// do carries a step out, and wants this status.
func (r *rig) do(step effect.Step, status order.RefundStatus) effect.Receipt {
	r.Helper()
	receipt, err := r.Do(r.Context(), step)
	if r.must(err); receipt.Status != status {
		r.Fatalf("%s: got %+v, want %s", step.Capability, receipt, status)
	}
	return receipt
}

func (r *rig) sent(o *shopifytest.Order) (amounts []string) {
	for _, t := range r.store.Sent(o) {
		amounts = append(amounts, fmt.Sprint(t.Gateway, " ", t.Amount))
	}
	return amounts
}

// goods says how many units of the two lines are in Shopify's refunds, and what the warehouse will still send.
func (r *rig) goods(o *shopifytest.Order) (text string) {
	r.store.Edit(o, func() { text = fmt.Sprint("taken ", o.Taken("1"), o.Taken("2"), " waiting ", o.Waiting()) })
	return text
}
