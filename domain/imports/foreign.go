package imports

import (
	"regexp"

	"github.com/refundry/refundry/domain/fault"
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
		return fault.Invalid.Errorf("this is JSON from WooCommerce's API, which is not Refundry's format; " +
			"import a CSV from the plugin Advanced Order Export instead")
	}
	return fault.Invalid.Errorf("this is JSON from Shopify's API, which is not Refundry's format; " +
		"import the CSV from Shopify's Orders page (Export) instead, or set up the Shopify connector")
}
