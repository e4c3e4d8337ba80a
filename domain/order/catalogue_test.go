package order_test

import (
	"testing"

	"github.com/refundry/refundry/domain/order"
)

func TestAVariantIsFoundByItsSKUItsNameOrWhatDiffers(t *testing.T) {
	dress := func(sku, variant string) order.Variant {
		return order.Variant{SKU: sku, Product: "dress", Title: "Dress", Variant: variant}
	}
	catalogue := order.Catalogue{
		dress("S-S", "Sage / S"), dress("S-M", "Sage / M"), dress("C-S", "Cre\u0300me / S"), dress("C-M", "Cre\u0300me / M"),
		{SKU: "CAP", Product: "cap", Title: "Cap", Variant: "L"},
	}
	for wanted, sku := range map[string]string{
		"c-m": "C-M", " sage / m": "S-M", "M": "S-M", "Crème": "C-S", "m, crème": "C-M", "L": "", "CAP": "", "": "",
	} {
		if got, _ := catalogue.Instead(catalogue[0], wanted); got.SKU != sku {
			t.Errorf("%q finds %q, want %q", wanted, got.SKU, sku)
		}
	}
}
