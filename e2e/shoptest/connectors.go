package shoptest

import (
	"net/http"

	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/connectors/connections"
	"github.com/refundry/refundry/runtime/settings"
)

// Set has the operator set a connector up. Its first sync runs with the next Work, and the later ones as minutes Pass.
func (s *Shop) Set(kind connectors.Kind, values connectors.Values) {
	s.Helper()
	_, err := settings.Settings{DB: s.DB, By: shop.Operator(s.ID)}.SetConnector(s.Context(), kind, values)
	s.Must(err)
}

// Hear delivers a webhook as /hooks does, and does not Work. Any goroutine may call it.
func (s *Shop) Hear(slot shop.Slot, header http.Header, body []byte) error {
	return connections.Hear(s.Context(), s.DB, s.ID, slot, header, body)
}
