package stripe

import (
	"cmp"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/connectors/effect"
	"github.com/refundry/refundry/runtime/connectors/stripe/stripetest"
)

var _ interface {
	connectors.PaymentReader
	connectors.Puller
	connectors.Listener
	effect.Doer
} = (*account)(nil)

// rig is the connector on an account that has the payment pi_1, of 100.00 USD.
type rig struct {
	*account
	stripe  *stripetest.Account
	elapsed atomic.Int64
}

func newRig(t *testing.T) *rig {
	r := &rig{}
	env := connectors.Network(true)
	env.Now = func() time.Time { return time.Unix(1_800_000_000, r.elapsed.Load()) }
	r.stripe = stripetest.New(t, env.Now)
	r.stripe.Put(stripetest.Payment{Name: "1", Currency: "usd", Amount: 10000})
	r.account = opened(t, env, r.stripe.Values())
	return r
}

func opened(t *testing.T, env connectors.Env, values connectors.Values) *account {
	t.Helper()
	connector, err := Kind.Open(env, values)
	must(t, err)
	return connector.(*account)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func paid(reference string, amount money.Amount) order.Payment {
	return order.Payment{ID: "pay_1", Reference: reference, Amount: amount}
}

func stepOn(payment order.Payment, capability gate.Capability, amount money.Amount, currency money.Currency) effect.Step {
	return effect.Step{
		StepArgs: ticket.StepArgs{Capability: capability, Key: "act_1-1", Payment: payment.ID, Amount: amount, Currency: currency},
		Action:   ticket.Args{ID: "act_1"}, Order: order.Order{Currency: currency, Payments: []order.Payment{payment}},
	}
}

var (
	refundStep = stepOn(paid("pi_1", 10000), gate.IssueRefund, 2500, "USD")
	voidStep   = stepOn(paid("ch_1", 10000), gate.VoidPayment, 10000, "USD")
)

func TestSetUpIsCheckedAndTested(t *testing.T) {
	r := newRig(t)
	if said, err := r.Test(t.Context()); err != nil || !strings.Contains(said, "test mode") {
		t.Fatal(said, err)
	}
	for key, value := range map[connectors.Key]string{"key": "pk_test_public", "secret": "plain", "url": "http://stripe.example.com"} {
		values := r.stripe.Values()
		values[key] = value
		if _, err := Kind.Open(connectors.Network(true), values); fault.CodeOf(err) != fault.Invalid {
			t.Errorf("%s %q: %v", key, value, err)
		}
	}
	values := r.stripe.Values()
	values["key"] = "rk_live_revoked"
	_, err := opened(t, connectors.Network(true), values).Test(t.Context())
	if err == nil || !strings.Contains(err.Error(), "does not accept the API key") || strings.Contains(err.Error(), "revoked") {
		t.Errorf("a wrong key: %v", err)
	}
	if _, err := opened(t, connectors.Network(false), r.stripe.Values()).Test(t.Context()); !errors.Is(err, connectors.ErrPrivate) {
		t.Errorf("the SDK went around the guarded network: %v", err)
	}
}

func TestOnlyStripesOwnPaymentsAreTaken(t *testing.T) {
	r := newRig(t)
	for reference, want := range map[string]bool{"pi_3Nq": true, "ch_3Nq": true, "py_3Nq": true, "": false, "PAYID-77": false, "pi_1/cancel": false, "re_1": false} {
		if r.Does(stepOn(paid(reference, 1), gate.IssueRefund, 1, "USD")) != want {
			t.Errorf("%q: want %v", reference, want)
		}
	}
	if r.Does(stepOn(paid("pi_1", 1), gate.CancelLines, 1, "USD")) {
		t.Error("Stripe cannot cancel goods")
	}
}

func TestPaymentStatus(t *testing.T) {
	r := newRig(t)
	for _, c := range []struct {
		reference, intent, dispute string
		want                       order.PaymentStatus
	}{
		{want: order.Captured},
		{reference: "ch_1", want: order.Captured},
		{intent: "requires_capture", want: order.Authorized},
		{intent: "processing", want: order.Authorized},
		{intent: "requires_payment_method", want: order.Authorized},
		{reference: "ch_1", intent: "requires_payment_method", want: order.Voided},
		{intent: "canceled", want: order.Voided},
		{reference: "ch_1", intent: "canceled", want: order.Voided},
		{dispute: "warning_needs_response", want: order.Captured},
		{dispute: "won", want: order.Captured},
		{dispute: "needs_response", want: order.Disputed},
		{dispute: "under_review", want: order.Disputed},
		{dispute: "lost", want: order.Disputed},
		{dispute: "prevented", want: order.Disputed},
		{dispute: "not_invented_yet", want: order.Disputed},
	} {
		r.stripe.Put(stripetest.Payment{Name: "1", Currency: "usd", Amount: 10000, Status: c.intent, Dispute: c.dispute})
		if got, err := r.Payment(t.Context(), paid(cmp.Or(c.reference, "pi_1"), 10000), "USD"); err != nil || got.Status != c.want {
			t.Errorf("%+v: %s, %v", c, got.Status, err)
		}
	}
}

func TestEveryRefundIsReadOldestFirstAndOursAreMarked(t *testing.T) {
	r := newRig(t)
	_, err := r.Do(t.Context(), refundStep)
	must(t, err)
	for range 230 {
		r.stripe.RefundInDashboard("1", 10)
	}
	r.stripe.Settle("canceled")
	got, err := r.Payment(t.Context(), paid("pi_1", 10000), "USD")
	if must(t, err); len(got.Refunds) != 231 {
		t.Fatalf("%d refunds", len(got.Refunds))
	}
	first, last := got.Refunds[0], got.Refunds[230]
	if first.Action != "act_1" || first.Amount != 2500 || first.Payment != "pay_1" || last.Action != "" || last.Status != order.Failed {
		t.Errorf("%+v … %+v", first, last)
	}
	if receipt, found, err := r.Find(t.Context(), refundStep); err != nil || !found || receipt.Reference != "re_1" {
		t.Errorf("ours, on the third page: %+v %v %v", receipt, found, err)
	}
}

func TestAmountsAreInStripesUnitsBothWays(t *testing.T) {
	for _, c := range []struct {
		currency         money.Currency
		payment, refund  money.Decimal
		charged, request int64
	}{
		{"USD", "100.00", "12.30", 10000, 1230},
		{"JPY", "48000", "350", 48000, 350},
		{"KWD", "24.500", "7.250", 24500, 7250},
		{"ISK", "9000", "5", 900000, 500},
		{"UGX", "90000", "5", 9000000, 500},
		{"MGA", "9000.00", "350.00", 9000, 350},
		{"HUF", "9000.00", "10.45", 900000, 1045},
		{"TWD", "9000.00", "800.45", 900000, 80045},
	} {
		r := newRig(t)
		r.stripe.Put(stripetest.Payment{Name: "1", Currency: string(c.currency), Amount: c.charged})
		total, _ := c.currency.Parse(c.payment)
		amount, _ := c.currency.Parse(c.refund)
		_, err := r.Do(t.Context(), stepOn(paid("pi_1", total), gate.IssueRefund, amount, c.currency))
		must(t, err)
		read, err := r.Payment(t.Context(), paid("pi_1", total), c.currency)
		if made := r.stripe.Refunds(); err != nil || len(made) != 1 || made[0].Amount != c.request || read.Refunds[0].Amount != amount {
			t.Errorf("%s: sent %+v, read %+v, %v", c.currency, made, read, err)
		}
	}
}

func TestNothingIsSentThatWasNotWhatFinanceApproved(t *testing.T) {
	for words, c := range map[string]struct {
		at   stripetest.Payment
		step effect.Step
	}{
		"multiples of 0.010 KWD": {stripetest.Payment{Currency: "kwd", Amount: 24500}, stepOn(paid("pi_1", 24500), gate.IssueRefund, 7255, "KWD")},
		"multiples of 1.00 MGA":  {stripetest.Payment{Currency: "mga", Amount: 90}, stepOn(paid("pi_1", 9000), gate.IssueRefund, 150, "MGA")},
		"cannot send 0.00 USD":   {stripetest.Payment{Currency: "usd", Amount: 10000}, stepOn(paid("pi_1", 10000), gate.IssueRefund, 0, "USD")},
		"no such payment":        {stripetest.Payment{}, stepOn(paid("pi_2", 10000), gate.IssueRefund, 1, "USD")},
		"payment in EUR":         {stripetest.Payment{Currency: "eur", Amount: 10000}, refundStep},
		"has 65.00 USD":          {stripetest.Payment{Currency: "usd", Amount: 6500}, refundStep},
		"has not captured":       {stripetest.Payment{Currency: "usd", Amount: 10000, Status: "requires_capture"}, refundStep},
		"can only be refunded":   {stripetest.Payment{Currency: "usd", Amount: 10000}, voidStep},
	} {
		r := newRig(t)
		c.at.Name = "1"
		r.stripe.Put(c.at)
		if got, err := r.Do(t.Context(), c.step); err != nil || got.Status != order.Failed || !strings.Contains(got.Problem.String(), words) || r.stripe.Writes() > 0 {
			t.Errorf("%s: %+v, %v, after %d writes", words, got, err, r.stripe.Writes())
		}
	}
	if _, err := newRig(t).Payment(t.Context(), paid("pi_1", 10000), "EUR"); fault.CodeOf(err) != fault.Conflict {
		t.Errorf("read in another currency: %v", err)
	}
}

func TestAWriteFailsOnlyWhenThatIsCertain(t *testing.T) {
	const unknown, unsent, failed = "unknown", "not sent", "failed"
	refusal := func(status int, kind, code string) stripetest.Trouble {
		return stripetest.Trouble{Ignore: true, Status: status, Body: stripetest.Error(kind, code, "About ch_3NqAbCdEfGh12345, by "+stripetest.Key)}
	}
	for _, c := range []struct {
		trouble stripetest.Trouble
		want    string
	}{
		{refusal(400, "invalid_request_error", "charge_disputed"), failed},
		{refusal(402, "card_error", "expired_card"), failed},
		{refusal(401, "invalid_request_error", "api_key_expired"), unsent},
		{refusal(403, "invalid_request_error", ""), unsent},
		{refusal(429, "invalid_request_error", "lock_timeout"), unsent},
		{refusal(400, "idempotency_error", ""), unknown},
		{refusal(409, "invalid_request_error", "idempotency_key_in_use"), unknown},
		{refusal(424, "invalid_request_error", ""), unknown},
		{refusal(500, "api_error", ""), unknown},
		{stripetest.Trouble{Status: 400, Body: "A proxy refused " + stripetest.Key}, unknown},
		{stripetest.Trouble{Status: 200, Body: "{}"}, unknown},
		{stripetest.Trouble{Lose: true}, unknown},
	} {
		r := newRig(t)
		r.stripe.Next(c.trouble)
		receipt, err := r.Do(t.Context(), refundStep)
		got, said := string(receipt.Status), receipt.Problem
		if errors.Is(err, effect.ErrNotSent) {
			got, said = unsent, words.Plain(err.Error())
		} else if err != nil {
			got, said = unknown, words.Plain(err.Error())
		}
		if got != c.want || r.stripe.Writes() != 1 || strings.Contains(said.String(), stripetest.Key) || strings.Contains(said.String(), "ch_3Nq") {
			t.Errorf("%+v: %s (%s) after %d writes, want %s", c.trouble, got, said, r.stripe.Writes(), c.want)
		}
		if _, throttled := errors.AsType[connectors.Throttled](err); throttled != (c.trouble.Status == http.StatusTooManyRequests) {
			t.Errorf("%+v: throttled is %v", c.trouble, throttled)
		}
	}
	closed := httptest.NewServer(nil)
	closed.Close()
	if _, err := opened(t, connectors.Network(true), connectors.Values{"url": closed.URL, "key": stripetest.Key}).Do(t.Context(), refundStep); !errors.Is(err, effect.ErrNotSent) {
		t.Errorf("with no connection: %v", err)
	}
}

func TestARepeatAfterTheKeyIsForgottenFindsTheRefundAsItStands(t *testing.T) {
	r := newRig(t)
	_, err := r.Do(t.Context(), refundStep)
	must(t, err)
	r.stripe.Settle("failed")
	r.elapsed.Add(int64(26 * time.Hour))
	if got, err := r.Do(t.Context(), refundStep); err != nil || got.Status != order.Failed || len(r.stripe.Refunds()) != 1 {
		t.Fatal(got, err, r.stripe.Refunds())
	}
}

func TestAVoidWhoseAnswerIsLostIsFound(t *testing.T) {
	r := newRig(t)
	r.stripe.Put(stripetest.Payment{Name: "1", Currency: "usd", Amount: 10000, Status: "requires_capture"})
	if _, found, err := r.Find(t.Context(), voidStep); found || err != nil {
		t.Fatal("found before it was sent", err)
	}
	r.stripe.Next(stripetest.Trouble{Lose: true})
	if _, err := r.Do(t.Context(), voidStep); err == nil || errors.Is(err, effect.ErrNotSent) {
		t.Fatal(err)
	}
	if got, found, err := r.Find(t.Context(), voidStep); !found || got.Status != order.Succeeded || r.stripe.Payment("1").Status != "canceled" {
		t.Fatal(got, found, err)
	}
}

func TestWebhooksAreVerifiedAndNameBothIds(t *testing.T) {
	r := newRig(t)
	r.stripe.RefundInDashboard("1", 100)
	good := r.stripe.Webhooks()[0]
	if heard, err := r.Hear(good.Header, good.Body); err != nil || heard.ID != "evt_1" || !slices.Equal(heard.Payments, []string{"pi_1", "ch_1"}) {
		t.Fatal(heard, err)
	}
	for name, bad := range map[string]stripetest.Webhook{
		"unsigned":       {Body: good.Body},
		"changed":        {Header: good.Header, Body: append(slices.Clone(good.Body), ' ')},
		"another secret": stripetest.Sign(good.Body, "whsec_other", time.Now()),
		"old":            stripetest.Sign(good.Body, stripetest.Secret, time.Now().Add(-6*time.Minute)),
	} {
		if _, err := r.Hear(bad.Header, bad.Body); fault.CodeOf(err) != fault.Unauthorized {
			t.Errorf("%s: %v", name, err)
		}
	}
	other := stripetest.Sign([]byte(`{"id": "evt_2", "type": "charge.succeeded", "data": {"object": {"id": "ch_1"}}}`), stripetest.Secret, time.Now())
	if heard, err := r.Hear(other.Header, other.Body); err != nil || len(heard.Payments) > 0 {
		t.Errorf("an event of no interest: %v %v", heard, err)
	}
	r.secret = ""
	empty := stripetest.Sign(good.Body, "", time.Now())
	if _, err := r.Hear(empty.Header, empty.Body); fault.CodeOf(err) != fault.Unauthorized {
		t.Errorf("with no secret set: %v", err)
	}
}

func TestASyncMissesNothing(t *testing.T) {
	r := newRig(t)
	var page connectors.Page
	pull := func() {
		var err error
		page, err = r.Pull(t.Context(), page.Cursor)
		must(t, err)
	}
	r.stripe.RefundInDashboard("oldest", 1)
	for range 100 {
		r.stripe.RefundInDashboard("1", 1)
	}
	r.elapsed.Add(int64(time.Hour))
	if pull(); !page.More || !slices.Equal(page.Payments, []string{"pi_1", "ch_1"}) {
		t.Fatalf("first page: %+v", page)
	}
	r.stripe.RefundInDashboard("meanwhile", 1)
	r.elapsed.Add(int64(time.Hour))
	if pull(); page.More || !slices.Equal(page.Payments, []string{"pi_oldest", "ch_oldest"}) {
		t.Fatalf("second page: %+v", page)
	}
	if pull(); !slices.Equal(page.Payments, []string{"pi_meanwhile", "ch_meanwhile"}) {
		t.Fatalf("next pass: %+v", page)
	}
	if pull(); len(page.Payments)+len(page.Skipped) > 0 {
		t.Fatalf("with no news: %+v", page)
	}
	for range 101 {
		r.stripe.RefundInDashboard("1", 1)
	}
	pull()
	r.elapsed.Add(int64(31 * 24 * time.Hour))
	pull()
	if pull(); page.More || len(page.Skipped) != 1 {
		t.Fatalf("after a month's break in the middle of a pass: %+v", page)
	}
}
