package imports

import (
	"regexp"

	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/words"
)

// A store's API calls an order's lines "line_items" or "lineItems". Only WooCommerce's has an "order_key".
var (
	storeLines     = regexp.MustCompile(`"(?:line_items|lineItems)"\s*:`)
	ourLines       = regexp.MustCompile(`"lines"\s*:`)
	wooCommerceKey = regexp.MustCompile(`"order_key"\s*:`)
)

// checkNotForeign refuses an order that is in the format of a store's API, and says so. An error about its first bad
// value would hide that cause.
func checkNotForeign(raw []byte) error {
	switch {
	case !storeLines.Match(raw) || ourLines.Match(raw):
		return nil
	case wooCommerceKey.Match(raw):
		return refusal.Invalid(words.Of("imports.woocommerce_json", nil))
	}
	return refusal.Invalid(words.Of("imports.shopify_json", nil))
}
