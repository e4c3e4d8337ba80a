package read

import (
	"strings"

	"github.com/samber/lo"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/order"
)

// Catalogue is the first variants that a search finds, and how many the shop has.
type Catalogue struct {
	Search   string
	Variants []order.Variant
	Count    int
}

// CatalogueFor looks for a SKU, or for a part of a name. An empty search finds everything.
func CatalogueFor(tx *db.Tx, search string) (c Catalogue, err error) {
	c.Search = search
	c.Count, err = db.First(db.Column[int](tx, `SELECT count(*) FROM variants`))
	if err != nil {
		return c, err
	}
	type row struct {
		Variant order.Variant `db:"variant"`
	}
	rows, err := db.Rows[row](tx, `
		SELECT variant FROM variants WHERE product IS NOT NULL AND (sku = $1 OR strpos(name, $2) > 0)
		ORDER BY product, tenant, seq LIMIT $3`,
		strings.ToLower(search), order.Article{Name: search}.Key(), PageSize)
	c.Variants = lo.Map(rows, func(r row, _ int) order.Variant { return r.Variant })
	return c, err
}
