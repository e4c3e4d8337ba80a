package order

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/samber/lo"
	"golang.org/x/text/unicode/norm"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
)

// Variant is one size or colour of a product in the shop's catalogue.
type Variant struct {
	SKU string `json:"sku,omitempty"`
	// Product is the same for all the variants of one product. Left out, it is the title.
	Product string `json:"product,omitempty"`
	Title   string `json:"title"`
	// Variant has its options, as in "Sage / M".
	Variant string        `json:"variant,omitempty"`
	Price   money.Decimal `json:"price,omitempty"`
	// Currency may be left out. The price is then compared only with those of the product's other variants.
	Currency money.Currency `json:"currency,omitempty"`
	// Stock is how many can be sent, if the shop counts them.
	Stock *int     `json:"stock,omitempty"`
	Image string   `json:"image,omitempty"`
	Tags  []string `json:"tags,omitempty"`
}

// The limits of a catalogue. Shopify allows as many variants and tags.
const (
	MaxVariants    = 2048 // of one product
	MaxTags        = 250
	maxVariantText = 600
	maxImageURL    = 2000
)

// Checked returns the variant as it is stored, or the first thing wrong with it.
func (v Variant) Checked() (Variant, error) {
	v.SKU = strings.TrimSpace(v.SKU)
	v.Title = strings.TrimSpace(v.Title)
	v.Variant = strings.TrimSpace(v.Variant)
	v.Product = cmp.Or(strings.TrimSpace(v.Product), v.Title)
	tooLong := func(text string) bool { return len(text) > maxVariantText }
	switch {
	case v.Title == "":
		return v, fault.Invalid.Errorf("title is missing")
	case slices.ContainsFunc(append([]string{v.SKU, v.Product, v.Title, v.Variant}, v.Tags...), tooLong):
		return v, fault.Invalid.Errorf("a name, a SKU or a tag may have at most %d bytes", maxVariantText)
	case len(v.Tags) > MaxTags:
		return v, fault.Invalid.Errorf("a variant may have at most %d tags", MaxTags)
	}
	if !strings.HasPrefix(v.Image, "https://") || len(v.Image) > maxImageURL {
		v.Image = "" // a page could not show it
	}
	if v.Currency != "" {
		var err error
		v.Currency, err = money.ParseCurrency(string(v.Currency))
		if err != nil {
			return v, err
		}
	}
	_, err := v.Currency.Parse(v.Price)
	return v, err
}

// Key is the same for a variant that is imported again.
func (v Variant) Key() string {
	return v.Product + "\n" + folded(cmp.Or(v.Variant, v.SKU))
}

// Article names the variant as an order's line would.
func (v Variant) Article() Article {
	return Line{SKU: v.SKU, Title: v.Title, Variant: v.Variant}.Article()
}

// OnlyVariant is what Shopify calls the variant of a product that has no options.
const OnlyVariant = "Default Title"

// Catalogue is some variants.
type Catalogue []Variant

// Find looks an article up by its SKU or, if either has none, by its name. Some shops give several variants one SKU.
func (c Catalogue) Find(a Article) (Variant, bool) {
	key := a.Key()
	var found Catalogue
	for _, v := range c {
		bySKU := a.SKU != "" && v.SKU != ""
		if bySKU && strings.EqualFold(a.SKU, v.SKU) || !bySKU && v.Article().Key() == key {
			found = append(found, v)
		}
	}
	if len(found) > 1 {
		found = filter(found, func(v Variant) bool { return v.Article().Key() == key })
	}
	return lo.First(found)
}

// Key is the article's name as it is compared. One export writes "Dress - Sage / M" for another's "Dress (Sage / M)".
func (a Article) Key() string {
	isMark := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.Join(strings.FieldsFunc(folded(a.Name), isMark), " ")
}

// folded is a name in one letter case, with each accent written in one way.
func folded(name string) string { return strings.ToLower(norm.NFC.String(strings.TrimSpace(name))) }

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
	byName := func(v Variant) bool { return v.Variant != "" && folded(v.Variant) == folded(wanted) }
	if v, found := lo.Find(siblings, byName); found {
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
	parts := strings.FieldsFunc(folded(variant), func(r rune) bool { return r == '/' || r == ',' })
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

// Index finds the part of a large catalogue that an order needs.
type Index struct {
	products map[string]Catalogue
	// named has the products that have a variant with some SKU or name.
	named map[string][]string
}

// Index arranges the catalogue for looking orders up. Of two variants with one Key, the later counts.
func (c Catalogue) Index() Index {
	index := Index{products: map[string]Catalogue{}, named: map[string][]string{}}
	latest := lo.KeyBy(c, Variant.Key)
	for _, v := range lo.UniqBy(c, Variant.Key) {
		v = latest[v.Key()]
		index.products[v.Product] = append(index.products[v.Product], v)
		for _, name := range v.Article().Names() {
			index.named[name] = append(index.named[name], v.Product)
		}
	}
	return index
}

// Names lists what a catalogue may know the article by.
func (a Article) Names() []string { return lo.Compact([]string{strings.ToLower(a.SKU), a.Key()}) }

// Names lists what a catalogue may know the order's goods by.
func (o Order) Names() []string {
	return lo.FlatMap(o.Lines, func(l Line, _ int) []string { return l.Article().Names() })
}

// For lists all the variants of an order's products.
func (index Index) For(o Order) Catalogue {
	products := lo.FlatMap(o.Names(), func(name string, _ int) []string { return index.named[name] })
	return lo.FlatMap(lo.Uniq(products), func(product string, _ int) []Variant { return index.products[product] })
}
