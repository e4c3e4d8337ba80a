package easypost

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"

	"golang.org/x/text/unicode/norm"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/connectors"
)

type tracker struct {
	Object   string `json:"object"`
	Tracking string `json:"tracking_code"`
	Status   string `json:"status"`
}

// stages leaves out the statuses that do not show that a carrier has had the parcel, such as pre_transit.
var stages = map[string]ticket.ParcelStage{
	"in_transit":           ticket.Underway,
	"out_for_delivery":     ticket.Underway,
	"available_for_pickup": ticket.Underway,
	"delivered":            ticket.Arrived,
	"return_to_sender":     ticket.Astray,
	"failure":              ticket.Astray,
}

func (t tracker) stage() ticket.ParcelStage { return stages[t.Status] }

// Hear implements connectors.Listener.
func (c *carrier) Hear(header http.Header, body []byte) (connectors.Heard, error) {
	mac := hmac.New(sha256.New, []byte(norm.NFKD.String(c.webhookSecret)))
	mac.Write(body)
	expected := fmt.Appendf(nil, "hmac-sha256-hex=%x", mac.Sum(nil))
	if c.webhookSecret == "" || !hmac.Equal([]byte(header.Get("X-Hmac-Signature")), expected) {
		return connectors.Heard{}, fault.Unauthorized.Errorf(
			"The signature is not that of this connector's webhook secret.")
	}
	var event struct {
		ID     string  `json:"id"`
		Result tracker `json:"result"`
	}
	if json.Unmarshal(body, &event) != nil {
		return connectors.Heard{}, fault.Invalid.Errorf("The body is not an EasyPost event.")
	}
	heard := connectors.Heard{ID: event.ID}
	if t := event.Result; t.Object == "Tracker" && t.stage() != "" {
		heard.Scans = []ticket.ParcelScanned{{Tracking: t.Tracking, Stage: t.stage()}}
	}
	return heard, nil
}
