package read

import (
	"cmp"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/ledger"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/policy"
)

// Sum is some payments of one kind in one currency.
type Sum struct {
	Kind     ledger.Kind    `json:"kind"`
	Means    policy.Means   `json:"means"`
	Currency money.Currency `json:"currency"`
	Rows     int            `json:"rows"`
	Amount   money.Amount   `json:"amount"`
}

// Month is a month's page. It has Sums while it is open, and a Closing afterwards.
type Month struct {
	ledger.Period
	Calendar ledger.Calendar
	Sums     []Sum
	Closing  db.Closing
	People   People
}

// MonthOf loads a month or, with none, the oldest that is not closed.
func MonthOf(tx *db.Tx, month ledger.Month) (m Month, err error) {
	if m.Calendar, err = tx.Ledger.Calendar(); err != nil {
		return m, err
	}
	if m.Period, err = m.Calendar.Find(cmp.Or(month, m.Calendar.Due().Month)); err != nil {
		return m, err
	}
	if !m.Closed {
		m.Sums, err = db.Rows[Sum](tx, `
			SELECT kind, coalesce(means, $3) AS means, currency, count(*) AS rows, sum(amount) AS amount FROM ledger
			WHERE at >= $1 AND at < $2 GROUP BY currency, ledger.means, kind
			ORDER BY currency, ledger.means DESC, kind`, m.From, m.To, policy.InMoney)
		return m, err
	}
	if m.Closing, err = tx.Ledger.Closing(m.Month); err != nil {
		return m, err
	}
	m.People, err = AllPeople(tx)
	return m, err
}
