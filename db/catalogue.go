package db

import (
	"strings"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
)

// CatalogueStore keeps the shop's products.
type CatalogueStore struct{ tx *Tx }

type variantRow struct {
	Key     string        `json:"key"`
	Product string        `json:"product"`
	SKU     string        `json:"sku"`
	Name    string        `json:"name"`
	Variant order.Variant `json:"variant"`
}

// changingCatalogue makes imports take turns, since they lock rows in the order of their files.
const changingCatalogue Lock = "catalogue"

// Put stores variants. It returns one value for each that was new or different: whether it was new.
func (s CatalogueStore) Put(variants []order.Variant) (added []bool, _ error) {
	if err := s.tx.Lock(changingCatalogue); err != nil {
		return nil, err
	}
	if err := s.mark(true); err != nil {
		return nil, err
	}
	if err := s.tx.Orders.noteLabels([]order.Order{{Catalogue: variants}}); err != nil {
		return nil, err
	}
	latest := lo.KeyBy(variants, order.Variant.Key)
	rows := lo.Map(lo.UniqBy(variants, order.Variant.Key), func(first order.Variant, _ int) variantRow {
		v := latest[first.Key()]
		return variantRow{v.Key(), v.Product, strings.ToLower(v.SKU), v.Article().Key(), v}
	})
	return Column[bool](s.tx, `
		INSERT INTO variants (key, product, sku, name, variant)
		SELECT key, product, sku, name, variant FROM json_populate_recordset(NULL::variants, $1)
		ON CONFLICT (key, tenant) DO UPDATE SET (sku, name, variant) = (excluded.sku, excluded.name, excluded.variant)
		WHERE variants.variant <> excluded.variant
		RETURNING xmax = 0`, JSON(rows))
}

// Remove deletes every variant.
func (s CatalogueStore) Remove() error {
	if err := s.tx.Lock(changingCatalogue); err != nil {
		return err
	}
	if err := s.mark(false); err != nil {
		return err
	}
	return s.tx.Exec(`DELETE FROM variants`)
}

func (s CatalogueStore) mark(has bool) error {
	s.tx.Tenant.HasCatalogue = has
	return s.tx.Exec(`UPDATE tenants SET has_catalogue = $2 WHERE id = $1 AND has_catalogue <> $2`, s.tx.Tenant.ID, has)
}

// addTo gives some orders all the variants of their products.
func (s CatalogueStore) addTo(orders map[order.ID]*ticket.Order) error {
	if !s.tx.Tenant.HasCatalogue || len(orders) == 0 {
		return nil
	}
	names := lo.FlatMap(lo.Values(orders), func(o *ticket.Order, _ int) []string { return o.Snapshot.Names() })
	rows, err := Rows[variantRow](s.tx, `
		SELECT v.variant FROM (
			SELECT DISTINCT p.product FROM unnest($1::text[]) wanted,
			LATERAL ((SELECT product FROM variants WHERE sku = wanted LIMIT $2)
				UNION ALL (SELECT product FROM variants WHERE name = wanted LIMIT $2)) p) found,
		LATERAL (SELECT variant, seq FROM variants WHERE product = found.product ORDER BY seq LIMIT $3) v
		ORDER BY v.seq`, Texts(lo.Uniq(names)), MaxCandidates, order.MaxVariants)
	variants := lo.Map(rows, func(row variantRow, _ int) order.Variant { return row.Variant })
	index := order.Catalogue(variants).Index()
	for _, o := range orders {
		o.Catalogue = index.For(o.Snapshot)
	}
	return err
}
