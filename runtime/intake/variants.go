package intake

import (
	"github.com/samber/lo"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/order"
)

// Variants stores checked variants in the catalogue.
func Variants(tx *db.Tx, variants []order.Variant) (Stored, error) {
	if len(variants) == 0 {
		return Stored{}, nil
	}
	changed, err := tx.Catalogue.Put(variants)
	added := lo.Count(changed, true)
	return Stored{Added: added, Updated: len(changed) - added, Unchanged: len(variants) - len(changed)}, err
}
