package read

import (
	"cmp"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/tally"
	"github.com/refundry/refundry/runtime/ticket"
)

// Daily is a figure for the tickets that were received on one day.
type Daily struct {
	Day    tally.Day    `db:"day"`
	Figure tally.Figure `db:"figure"`
	tally.Sum
}

// Figures is the days of some figures.
type Figures []Daily

// Sum adds up a figure over a period.
func (all Figures) Sum(figure tally.Figure, period tally.Period) (sum tally.Sum) {
	for _, d := range all {
		if d.Figure == figure && period.Has(d.Day) {
			sum = sum.Plus(d.Sum)
		}
	}
	return sum
}

// Overview is the live record of a period, and of as many days before it.
type Overview struct {
	Days        int
	Now, Before tally.Period
	Figures     Figures
	// Backlog is the open tickets of every day.
	Backlog Figures
	// Changes are the latest changes to the shop's set-up in the period.
	Changes []Event
	People  People
	// Behind is set while some moves are not counted yet.
	Behind bool
}

const (
	selectDaily = `SELECT day::text, figure, tickets, total FROM daily_figures WHERE tickets > 0 AND `
	maxChanges  = 5
)

// OverviewOf loads the period of so many days that ends with last.
func OverviewOf(tx *db.Tx, last tally.Day, days int) (Overview, error) {
	o := Overview{Days: days, Now: last.Ending(days), Before: last.Plus(-days).Ending(days)}
	zone := tx.Tenant.Settings.Zone
	var errs [5]error
	o.Figures, errs[0] = db.Rows[Daily](tx, selectDaily+`day BETWEEN $1 AND $2`, o.Before.From, o.Now.To)
	o.Backlog, errs[1] = db.Rows[Daily](tx, selectDaily+`figure = $1`, tally.Open)
	o.Changes, errs[2] = db.Documents[Event](tx, `
		SELECT to_json(a) FROM audit a WHERE ticket_id IS NULL AND at >= $1 AND at < $2
			AND split_part(event, '.', 1) IN ('settings', 'capability', 'policy', 'template', 'connector') ORDER BY at DESC LIMIT $3`,
		o.Now.From.Begins(zone), last.Plus(1).Begins(zone), maxChanges)
	o.People, errs[3] = AllPeople(tx)
	o.Behind, errs[4] = Uncounted(tx)
	return o, cmp.Or(errs[:]...)
}

// Uncounted reports whether some moves have yet to reach the figures and the search of traces.
func Uncounted(tx *db.Tx) (bool, error) {
	return db.First(db.Column[bool](tx, `SELECT EXISTS (SELECT FROM (SELECT FROM moves ORDER BY seq LIMIT 1) m)`))
}

// Behind is one page of the tickets that a figure counts, newest first.
type Behind struct {
	Figure tally.Figure
	Period tally.Period
	Sum    tally.Sum
	Rows   []Row
	More   bool
}

// TicketsBehind lists a figure's tickets, from the one after a ticket if that is given.
func TicketsBehind(tx *db.Tx, figure tally.Figure, period tally.Period, after ticket.ID) (b Behind, err error) {
	days, err := db.Rows[Daily](tx, selectDaily+`figure = $1 AND day BETWEEN $2 AND $3 ORDER BY daily_figures.day DESC`, figure, period.From, period.To)
	if err != nil {
		return b, err
	}
	b = Behind{Figure: figure, Period: period, Sum: Figures(days).Sum(figure, period)}
	type place struct {
		Day        tally.Day `db:"day"`
		ReceivedAt time.Time `db:"received_at"`
	}
	last := place{Day: tally.LastDay.Plus(1)}
	if after != "" {
		if last, err = db.First(db.Rows[place](tx, `SELECT day::text, received_at FROM tallies WHERE ticket_id = $1`, after)); err != nil {
			return b, err
		}
	}
	// Day by day, since the counts say which days to skip, and when a day has given all that it has.
	for _, d := range days {
		if d.Day > last.Day || len(b.Rows) > PageSize {
			continue
		}
		before := "infinity"
		if d.Day == last.Day {
			before = last.ReceivedAt.Format(time.RFC3339Nano)
		}
		rows, err := db.Documents[Row](tx, `
			SELECT (SELECT `+rowJSON+` FROM tickets t WHERE id = y.ticket_id) FROM tallies y
			WHERE day = $1 AND $2 = ANY(figures) AND (received_at, ticket_id) < ($3, $4) ORDER BY received_at DESC, ticket_id DESC LIMIT $5`,
			d.Day, figure, before, after, min(d.Tickets, PageSize+1-len(b.Rows)))
		if err != nil {
			return b, err
		}
		b.Rows = append(b.Rows, rows...)
	}
	b.Rows, b.More = b.Rows[:min(len(b.Rows), PageSize)], len(b.Rows) > PageSize
	return b, nil
}
