package imports

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
)

// Shopify has two sets of headings for its products export. The guesses have both.
var productsLayout = Layout{Kind: OfProducts, anchor: "title", Columns: []Column{
	{Field: "title", Label: "Product's name", Needed: true, guesses: "product name,name,item name,artikel,nombre,商品名称"},
	{Field: "product", Label: "Product's id", holds: anID, guesses: "url handle,handle,product id,parent,style"},
	{Field: "sku", Label: "SKU", holds: anID, guesses: "variant sku," + skuGuesses},
	{Field: "variant", Label: "Variant, or its first option", guesses: "option1 value,variant name,colour,color,farbe"},
	{Field: "option2", Label: "Second option", guesses: "option2 value,size,größe,talla"},
	{Field: "option3", Label: "Third option", guesses: "option3 value"},
	{
		Field: "price", Label: "Price", holds: anAmount,
		guesses: "variant price,regular price,unit price,preis,precio,价格",
	},
	{Field: "currency", Label: "Currency"},
	{
		Field: "stock", Label: "Units in stock",
		guesses: "variant inventory qty,inventory quantity,quantity,qty,on hand,bestand,库存",
	},
	{Field: "tags", Label: "Product tags", guesses: "product tags"},
	{Field: "image", Label: "Picture's address", guesses: "variant image url,variant image,image url,picture"},
	{Field: "product_image", Unlisted: true, guesses: "product image url,image src"},
	{Field: "tracker", Unlisted: true, guesses: "variant inventory tracker,inventory tracker"},
	{Field: "oversell", Unlisted: true, guesses: "variant inventory policy,continue selling when out of stock"},
}}

func isShopifyProducts(header headings) bool {
	return header["option1value"] != "" && header["handle"]+header["urlhandle"] != ""
}

// Variants reads a file of products, with a record for each variant.
func Variants(file File, take func([]order.Variant) error) (Report, error) {
	s := &sink[order.Variant]{take: take, key: order.Variant.Key}
	return read(file, productsLayout, s, parseVariant, readVariants)
}

func parseVariant(raw []byte) (v order.Variant, id string, problem error) {
	if err := Decode(raw, &v); err != nil {
		return v, v.SKU, err
	}
	v, err := v.Checked()
	return v, cmp.Or(v.SKU, v.Title), err
}

// readVariants takes a product's title, tags and picture from its first row, where later ones leave the title out.
func readVariants(t *table, s *sink[order.Variant]) error {
	products := map[string]order.Variant{}
	return t.each(func(r *Row) error {
		v := r.variant()
		switch {
		case v.Title != "":
			products[v.Product] = order.Variant{Title: v.Title, Tags: v.Tags, Image: r.Text("product_image")}
		case t.mapping.Shopify && r.problem == nil && r.Text("variant")+v.SKU+string(v.Price) == "":
			return nil // the row holds only one more picture
		case v.Product != "":
			v.Title = products[v.Product].Title
			v.Tags = lo.CoalesceSliceOrEmpty(v.Tags, products[v.Product].Tags)
		}
		v.Image = cmp.Or(v.Image, products[v.Product].Image)
		if r.problem == nil {
			v, r.problem = v.Checked()
		}
		return s.put(r.origin(cmp.Or(v.SKU, v.Title, v.Product)), v, r.problem)
	})
}

func (r *Row) variant() order.Variant {
	options := lo.Compact([]string{r.Text("variant"), r.Text("option2"), r.Text("option3")})
	v := order.Variant{
		SKU:      r.id("sku"),
		Product:  r.id("product"),
		Title:    r.Text("title"),
		Variant:  strings.Join(lo.Without(options, order.OnlyVariant), " / "),
		Currency: money.Currency(strings.ToUpper(r.Text("currency"))),
		Stock:    r.stock(),
		Image:    r.Text("image"),
		Tags:     r.list("tags"),
	}
	if r.Text("price") != "" {
		// Without a currency, any with two decimals serves to read the figure.
		currency := cmp.Or(v.Currency, "USD")
		v.Price = currency.Decimal(r.money("price", currency))
	}
	return v
}

// stock is nil if the shop does not count it, or goes on selling without any.
func (r *Row) stock() *int {
	untracked := r.table.mapping.gives("tracker") && r.Text("tracker") == ""
	oversells := slices.Contains([]string{"continue", "true"}, strings.ToLower(r.Text("oversell")))
	switch text := r.Text("stock"); {
	case text == "" || untracked || oversells:
		return nil
	case signed(text):
		return new(0)
	}
	return new(r.count("stock"))
}
