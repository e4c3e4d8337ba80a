package shopifytest

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
)

const firstVariant = 9000

// NewOrder is an order that orderCreate made.
type NewOrder struct {
	Name, SourceIdentifier, Email string
	ShippingAddress               struct{ Address1 string }
	LineItems                     []struct {
		VariantID string
		Quantity  int
		PriceSet  struct {
			ShopMoney struct{ Amount money.Decimal }
		}
	}
}

// Stock adds variants to the catalogue. Their ids count up from 9000.
func (s *Store) Stock(variants ...order.Variant) {
	s.locked(func() { s.variants = append(s.variants, variants...) })
}

// Credits lists the store credit that was issued, each as "customer amount currency".
func (s *Store) Credits() (credits []string) {
	s.locked(func() { credits = slices.Clone(s.credits) })
	return credits
}

// Created lists the orders that were made through the API.
func (s *Store) Created() (created []NewOrder) {
	s.locked(func() { created = slices.Clone(s.created) })
	return created
}

// searched is the quoted value of a search for one field.
func searched(filter, field string) (value string, found bool) {
	quoted, found := strings.CutPrefix(filter, field+":")
	value, err := strconv.Unquote(quoted)
	return value, found && err == nil
}

func (o *Order) customer() any {
	if o.Guest {
		return nil
	}
	return object{"id": o.part("Customer", 0)}
}

func (o *Order) shippingAddress() any {
	if o.Street == "" {
		return nil
	}
	address := object{
		"name":          o.Goods.Customer.Name,
		"address1":      o.Street,
		"countryCodeV2": cmp.Or(o.Goods.Customer.Country, "US"),
	}
	for _, empty := range strings.Fields("firstName lastName company address2 city provinceCode zip phone") {
		address[empty] = nil
	}
	return address
}

// variantsLike also finds SKUs that merely begin with the one asked for, as Shopify's search may.
func (s *Store) variantsLike(sku string) []object {
	nodes := []object{}
	for i, v := range s.variants {
		if !strings.HasPrefix(v.SKU, sku) {
			continue
		}
		product := object{
			"handle": v.Product, "title": v.Title, "tags": append([]string{}, v.Tags...),
			"tracksInventory": v.Stock != nil, "featuredMedia": nil,
		}
		if v.Image != "" {
			product["featuredMedia"] = object{"preview": object{"image": object{"url": v.Image}}}
		}
		nodes = append(nodes, object{
			"id": fmt.Sprint("gid://shopify/ProductVariant/", firstVariant+i), "sku": v.SKU, "price": v.Price,
			"title": cmp.Or(v.Variant, order.OnlyVariant), "product": product,
			"inventoryQuantity": v.Stock, "inventoryPolicy": "DENY",
		})
	}
	return nodes
}

// credit has no key: every call that arrives issues credit.
func (s *Store) credit(x *exchange, arguments object) any {
	fault, runs := s.takeFault(x)
	if !runs || fault == Decline {
		return refused("Credit limit exceeded")
	}
	input := decode[struct {
		CreditAmount struct{ Amount, CurrencyCode string }
	}](arguments["creditInput"]).CreditAmount
	s.credits = append(s.credits, fmt.Sprint(arguments["id"], " ", input.Amount, " ", input.CurrencyCode))
	made := object{"id": s.id("StoreCreditAccountCreditTransaction")}
	return object{"storeCreditAccountTransaction": made, "userErrors": []object{}}
}

// create has no key either.
func (s *Store) create(x *exchange, input any) any {
	fault, runs := s.takeFault(x)
	if !runs || fault == Decline {
		return refused("Unable to reserve inventory")
	}
	made := decode[NewOrder](input)
	made.Name = fmt.Sprint("#", 9001+len(s.created))
	s.created = append(s.created, made)
	return object{"order": object{"name": made.Name}, "userErrors": []object{}}
}

func (s *Store) createdBy(key string) []object {
	nodes := []object{}
	for _, made := range s.created {
		if made.SourceIdentifier == key {
			nodes = append(nodes, object{"name": made.Name, "sourceIdentifier": key})
		}
	}
	return nodes
}
