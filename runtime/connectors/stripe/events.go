package stripe

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"time"

	sdk "github.com/stripe/stripe-go/v85"
	"github.com/stripe/stripe-go/v85/webhook"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/runtime/connectors"
)

// eventTypes are the events after which a payment is worth rereading.
var eventTypes = []string{
	"refund.created", "refund.updated", "refund.failed",
	"charge.dispute.created", "charge.dispute.updated", "charge.dispute.closed",
	"charge.captured", "charge.expired", "payment_intent.canceled",
}

// Hear verifies a webhook. It reads only ids, which every API version writes alike.
func (a *account) Hear(header http.Header, body []byte) (connectors.Heard, error) {
	if a.secret == "" {
		return connectors.Heard{}, fault.Unauthorized.Errorf("The Stripe connector has no webhook signing secret.")
	}
	err := webhook.ValidatePayload(body, header.Get("Stripe-Signature"), a.secret)
	if errors.Is(err, webhook.ErrTooOld) {
		return connectors.Heard{}, fault.Unauthorized.Errorf("The signature is more than five minutes old.")
	} else if err != nil {
		return connectors.Heard{}, fault.Unauthorized.Errorf("The signature is missing or wrong.")
	}
	var event struct {
		ID   string
		Type string
		Data *sdk.EventData
	}
	if json.Unmarshal(body, &event) != nil || event.ID == "" {
		return connectors.Heard{}, fault.Invalid.Errorf("The body is not a Stripe event.")
	}
	heard := connectors.Heard{ID: event.ID}
	if slices.Contains(eventTypes, event.Type) {
		heard.Payments = addPayments(nil, event.Data)
	}
	return heard, nil
}

// addPayments adds both the intent and the charge that an event is about, since an order may name either.
func addPayments(ids []string, data *sdk.EventData) []string {
	if data == nil {
		return ids
	}
	for _, field := range []string{"id", "payment_intent", "charge", "latest_charge"} {
		if id, _ := data.Object[field].(string); reference.MatchString(id) && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// position is a place in a pass over the events, which Stripe lists newest first.
type position struct {
	// Since is where the pass ends. A first pass has none, and reads all that Stripe keeps.
	Since time.Time `json:"since,omitzero"`
	// Began and After are set in the middle of a pass.
	Began time.Time `json:"began,omitzero"`
	After string    `json:"after,omitempty"`
}

const (
	// overlap covers events that are listed late, and a clock that is ahead of Stripe's.
	overlap   = 5 * time.Minute
	eventLife = 30 * 24 * time.Hour
)

// Pull reads one page of events.
func (a *account) Pull(ctx context.Context, cursor json.RawMessage) (page connectors.Page, err error) {
	var at position
	if err := connectors.Resume(cursor, &at); err != nil {
		return page, err
	}
	params := &sdk.EventListParams{ListParams: fullPages, Types: sdk.StringSlice(eventTypes)}
	if !at.Since.IsZero() {
		params.CreatedRange = &sdk.RangeQueryParams{GreaterThanOrEqual: at.Since.Unix()}
	}
	if at.After != "" {
		params.StartingAfter = &at.After
	} else {
		at.Began = a.now()
		if !at.Since.IsZero() && at.Began.Sub(at.Since) > eventLife {
			page.Skipped = []string{"Stripe keeps events for 30 days, and the last sync was longer ago. " +
				"Look in its dashboard for refunds that failed meanwhile."}
		}
	}
	list := a.api.V1Events.List(ctx, params)
	events := list.Data()
	refusal, refused := errors.AsType[*sdk.Error](list.Err())
	switch {
	case refused && refusal.Code == sdk.ErrorCodeResourceMissing && at.After != "":
		// That event has expired, so the listing begins again.
		at = position{Since: at.Since}
		page.More = true
	case list.Err() != nil:
		return connectors.Page{}, a.safeError(list.Err())
	case list.Meta().HasMore && len(events) > 0:
		at.After = events[len(events)-1].ID
		page.More = true
	default:
		at = position{Since: at.Began.Add(-overlap)}
	}
	for _, event := range events {
		page.Payments = addPayments(page.Payments, event.Data)
	}
	page.Cursor, err = json.Marshal(at)
	return page, err
}
