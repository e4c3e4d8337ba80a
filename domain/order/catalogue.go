package order

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/money"
)

// Variant is one size or colour of a product in the shop's catalogue.
type Variant struct {
	SKU string `json:"sku,omitempty"`
	// Product is the same for all the variants of one product.
	Product string `json:"product"`
	Title   string `json:"title"`
	// Variant has its options, as in "Sage / M".
	Variant  string         `json:"variant,omitempty"`
	Price    money.Decimal  `json:"price,omitempty"`
	Currency money.Currency `json:"currency,omitempty"`
	// Stock is how many can be sent, if the shop counts them.
	Stock *int     `json:"stock,omitempty"`
	Image string   `json:"image,omitempty"`
	Tags  []string `json:"tags,omitempty"`
}

// Article names the variant as an order's line would.
func (v Variant) Article() Article {
	return Line{SKU: v.SKU, Title: v.Title, Variant: v.Variant}.Article()
}

// Catalogue is some variants.
type Catalogue []Variant

// Find looks an article up by its SKU or, if it has none, by its name.
func (c Catalogue) Find(a Article) (Variant, bool) {
	return lo.Find(c, func(v Variant) bool {
		if a.SKU != "" && v.SKU != "" {
			return strings.EqualFold(a.SKU, v.SKU)
		}
		return strings.EqualFold(a.Name, v.Article().Name)
	})
}

// Siblings lists all the variants of one's product, with that one among them.
func (c Catalogue) Siblings(of Variant) Catalogue {
	return filter(c, func(v Variant) bool { return v.Product == of.Product })
}

// Instead finds the variant of old's product that some words name: its SKU, all of its options, or only those that
// differ from old's. "M" in place of "Sage / S" is "Sage / M".
func (c Catalogue) Instead(old Variant, wanted string) (Variant, bool) {
	siblings := c.Siblings(old)
	bySKU := func(v Variant) bool { return v.SKU != "" && strings.EqualFold(v.SKU, strings.TrimSpace(wanted)) }
	if v, found := lo.Find(siblings, bySKU); found {
		return v, true
	}
	asked, had := options(wanted), options(old.Variant)
	fitting := filter(siblings, func(v Variant) bool {
		has := options(v.Variant)
		keepsTheRest := lo.Every(had, lo.Without(has, asked...))
		return len(asked) > 0 && lo.Every(has, asked) && keepsTheRest
	})
	if len(fitting) != 1 {
		return Variant{}, false
	}
	return fitting[0], true
}

func options(variant string) []string {
	parts := strings.FieldsFunc(strings.ToLower(variant), func(r rune) bool { return r == '/' || r == ',' })
	return lo.Compact(lo.Map(parts, func(part string, _ int) string { return strings.TrimSpace(part) }))
}

// WithCatalogue is the order with the variants of its products, and with their tags on its lines.
func (o Order) WithCatalogue(c Catalogue) Order {
	if len(c) == 0 {
		return o
	}
	o.Catalogue = c
	o.Lines = slices.Clone(o.Lines)
	for i, line := range o.Lines {
		if v, found := c.Find(line.Article()); found {
			o.Lines[i].Tags = lo.Union(line.Tags, v.Tags)
		}
	}
	return o
}
