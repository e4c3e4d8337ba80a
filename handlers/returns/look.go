package returns

import (
	"fmt"
	"net/http"

	"github.com/refundry/refundry/db"
)

// The shop's colour and logo. Nothing inline is allowed, so the colour is a style sheet.
var (
	Colour = public(func(v *visit) error {
		brand := v.page.Tenant.Settings.ReturnsPage.Brand()
		sheet := fmt.Appendf(nil, ":root { --brand: %s; --on-brand: %s; }\n", brand, brand.Ink())
		return v.keep("text/css; charset=utf-8", sheet)
	})
	Logo = public(func(v *visit) error {
		logo, err := db.Get(v.Ctx(), v.DB, v.customer.Tenant, func(tx *db.Tx) ([]byte, error) {
			return tx.Returns.Logo()
		})
		if err != nil {
			return err
		}
		return v.keep("image/png", logo)
	})
)

// keep answers with a file that a browser may keep, since its address changes with it.
func (v *visit) keep(mediaType string, content []byte) error {
	v.Response().Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	return v.Blob(http.StatusOK, mediaType, content)
}
