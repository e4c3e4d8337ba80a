// Package hooks takes other systems' webhooks. Their signature is their only credential.
// Like handlers, it writes through runtime.
package hooks

import (
	"io"
	"net/http"

	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/connectors/connections"
)

// Hear answers once the webhook is stored, and before anything is reread.
func Hear(r *handlers.Request) error {
	body, err := io.ReadAll(r.Request().Body)
	if err == nil {
		tenant := shop.TenantID(r.Part("tenant"))
		slot := shop.Slot(r.Part("slot"))
		err = connections.Hear(r.Ctx(), r.DB, tenant, slot, r.Request().Header, body)
	}
	if err != nil {
		return err
	}
	return r.NoContent(http.StatusOK)
}
