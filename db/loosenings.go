package db

import (
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// LooseningJSON is a row l of loosenings without its value, which no page may see.
const LooseningJSON = `(SELECT json_object_agg(key, field)
	FROM json_each(to_json(l)) f (key, field) WHERE key <> 'value')`

// Loosening loads one request.
func (s TenantStore) Loosening(id shop.LooseningID) (shop.Loosening, error) {
	return Document[shop.Loosening](s.tx, `
		SELECT `+LooseningJSON+` FROM loosenings l WHERE id = $1`, ticket.Text(string(id)))
}
