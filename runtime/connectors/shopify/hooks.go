package shopify

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/runtime/connectors"
)

// topics are the webhooks worth sending. Any other that names an order is taken too.
var topics = []string{
	"orders/updated", "order_transactions/create", "refunds/create", "fulfillments/update", "fulfillment_events/create",
	"returns/request", "returns/approve", "returns/decline", "returns/cancel", "returns/process", "returns/close",
	"reverse_fulfillment_orders/dispose", "disputes/create", "disputes/update",
}

// Hear verifies a webhook, and takes nothing from it but what to reread.
func (s *store) Hear(header http.Header, body []byte) (connectors.Heard, error) {
	signedWith := func(secret string) bool {
		return connectors.Signed(header.Get("X-Shopify-Hmac-Sha256"), secret, body)
	}
	if !slices.ContainsFunc(s.signers, signedWith) {
		return connectors.Heard{}, fault.Unauthorized.Errorf("The signature is missing or wrong.")
	}
	var event struct {
		Self    gid         `json:"admin_graphql_api_id"`
		OrderID json.Number `json:"order_id"`
		Edit    struct {
			OrderID json.Number `json:"order_id"`
		} `json:"order_edit"`
	}
	if json.Unmarshal(body, &event) != nil {
		return connectors.Heard{}, fault.Invalid.Errorf("The body is not one of Shopify's webhooks in JSON.")
	}
	heard := connectors.Heard{ID: cmp.Or(header.Get("X-Shopify-Webhook-Id"), string(sha.Of(body)))}
	if number := cmp.Or(event.OrderID, event.Edit.OrderID); number != "" {
		heard.Records = []string{gidPrefix + "Order/" + number.String()}
	} else if slices.Contains([]string{"Order", "Return", "ReverseFulfillmentOrder"}, event.Self.typeName()) {
		heard.Records = []string{string(event.Self)}
	}
	return heard, nil
}

// Fetch reads the order that a record is, or belongs to.
func (s *store) Fetch(ctx context.Context, record string) (news connectors.News, err error) {
	id := gid(record)
	if id.typeName() != "Order" {
		var data struct{ Node struct{ Order, Owner ref } }
		err := s.ask(ctx, ownerQuery, variables{ID: id}, &data)
		id = cmp.Or(data.Node.Order.ID, data.Node.Owner.ID)
		if err != nil || id == "" {
			return news, err
		}
	}
	o, err := s.first(ctx, id)
	if errors.Is(err, errGone) {
		return news, nil
	} else if err != nil {
		return news, err
	}
	err = s.report(ctx, o, &news)
	return news, err
}
