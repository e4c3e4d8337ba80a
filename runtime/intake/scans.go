package intake

import (
	"github.com/samber/lo"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/ticket"
)

// Scans tells tickets where their returned parcels are. News of any other parcel is ignored.
func Scans(tx *db.Tx, scans []ticket.ParcelScanned) error {
	if len(scans) == 0 {
		return nil
	}
	byTracking := lo.GroupBy(scans, func(scan ticket.ParcelScanned) string { return ticket.PlainCode(scan.Tracking) })
	ids, err := tx.Returns.Coded(lo.Keys(byTracking)...)
	if err != nil || len(ids) == 0 {
		return err
	}
	work, err := tx.Tickets.Load(db.ForUpdate, ids)
	if err != nil {
		return err
	}
	for _, r := range work.Records {
		for _, scan := range byTracking[ticket.PlainCode(r.Handling.Parcel.Label.Tracking)] {
			if err := r.Apply(scan); err != nil {
				return err
			}
		}
	}
	return work.Save()
}
