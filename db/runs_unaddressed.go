package db

import (
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
)

// noteUnaddressed tells each run of an order that its ticket names, and that has no mail address. It asks the database
// only about tickets that name none of their sender's orders. An erased customer's order is never mentioned.
func (s RunStore) noteUnaddressed(evidence []agent.Evidence) error {
	var numbers []string
	byRun := make([][]string, len(evidence))
	for i := range evidence {
		byRun[i] = evidence[i].UnknownNumbers()
		numbers = append(numbers, byRun[i]...)
	}
	if len(numbers) == 0 {
		return nil
	}
	rows, err := Rows[struct {
		Number string `db:"number"`
		Label  string `db:"label"`
	}](s.tx, `
		SELECT o.number, coalesce(o.snapshot->>'number', o.id) AS label FROM unnest($1::text[]) wanted,
		LATERAL (SELECT id, number, email, snapshot FROM orders WHERE number = wanted LIMIT $3) o
		WHERE o.email = '' AND o.snapshot->'customer'->>'name' IS DISTINCT FROM $2`,
		Texts(numbers), order.Erased, MaxCandidates)
	if err != nil {
		return err
	}
	labels := make(map[string]string, len(rows))
	for _, row := range rows {
		labels[row.Number] = row.Label
	}
	for i := range evidence {
		evidence[i].NoteUnaddressed(byRun[i], labels)
	}
	return nil
}
