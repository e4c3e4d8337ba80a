package read

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/imports"
)

// shownUploads is more than a shop may have under way at once.
const shownUploads = 12

// Uploads lists the latest uploads first.
func Uploads(tx *db.Tx) ([]imports.Upload, error) { return tx.Uploads.Latest(shownUploads) }
