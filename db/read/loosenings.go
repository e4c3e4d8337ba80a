package read

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/shop"
)

// Loosenings is the page of changes that need a second person.
type Loosenings struct {
	Waiting, Ended []shop.Loosening
	Staff          shop.Staff
	People         People
}

// AllLoosenings lists every request that waits, and the latest that ended.
func AllLoosenings(tx *db.Tx) (page Loosenings, err error) {
	all, err := db.Rows[shop.Loosening](tx, `SELECT `+db.LooseningColumns+` FROM (
		SELECT * FROM loosenings WHERE status = 'waiting'
		UNION ALL (SELECT * FROM loosenings WHERE status <> 'waiting' ORDER BY id DESC LIMIT 30)) l ORDER BY id DESC`)
	if err != nil {
		return page, err
	}
	if page.Staff, err = tx.People.Staff(); err != nil {
		return page, err
	}
	for _, colleague := range page.Staff {
		page.People = append(page.People, colleague.Person)
	}
	for _, l := range all {
		l.Status = l.CurrentStatus(page.Staff, tx.Now)
		if l.Status == shop.LooseningWaiting {
			page.Waiting = append(page.Waiting, l)
		} else {
			page.Ended = append(page.Ended, l)
		}
	}
	return page, nil
}
