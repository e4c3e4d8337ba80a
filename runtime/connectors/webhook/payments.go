package webhook

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/connectors/effect"
)

// Payments refunds through a shop's own payment service.
var Payments = connectors.Kind{
	Slot: shop.Payments, Name: "webhook", Title: "Your own payment service", AtOnce: 100,
	Does: "Posts each approved refund to your service, signed, with a key that makes it safe to repeat.",
	Fields: []connectors.Field{
		{Key: "url", Label: "URL", Help: "Where to POST refunds", Destination: true},
		secretField,
	},
	Open: func(env connectors.Env, values connectors.Values) (connectors.Connector, error) {
		to, err := open(env, values)
		return payments{to}, err
	},
}

type payments struct{ endpoint }

// Test sends no refund, so it can show only that something answers.
func (p payments) Test(ctx context.Context) (string, error) {
	answer, err := connectors.Call{Method: http.MethodOptions, URL: p.url}.Send(ctx, p.env.HTTP)
	return fmt.Sprintf("The service answers an OPTIONS request (%d). No refund was sent, so the secret is untested.",
		answer.Status), err
}

func (payments) Does(step effect.Step) bool { return step.Capability == gate.IssueRefund }

func (p payments) Do(ctx context.Context, step effect.Step) (effect.Receipt, error) {
	body, err := post(ctx, p.endpoint, step.Key, struct {
		Order    order.ID        `json:"order"`
		Payment  order.PaymentID `json:"payment"`
		Amount   money.Decimal   `json:"amount"`
		Currency money.Currency  `json:"currency"`
	}{step.Action.Order, step.Payment, step.Currency.Decimal(step.Amount), step.Currency})
	if err != nil {
		return effect.Receipt{}, err
	}
	var answer struct {
		ID     string             `json:"id"`
		Status order.RefundStatus `json:"status"`
	}
	readable := json.Unmarshal(body, &answer) == nil
	validID := len(answer.ID) <= order.MaxIDLength && !strings.ContainsRune(answer.ID, 0)
	validStatus := answer.Status == order.Succeeded || answer.Status == order.Pending ||
		answer.Status == order.Failed
	if !readable || !validID || !validStatus {
		return effect.Receipt{}, errors.New(`the answer was not {"id", "status": "succeeded" | "pending" | "failed"}`)
	}
	return effect.Receipt{Reference: answer.ID, Status: answer.Status}, nil
}
