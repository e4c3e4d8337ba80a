package ticket

import (
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/shop"
)

// Assigned gives the ticket to someone or, with no To, to nobody. Having a ticket is not having a hand in its proposal.
type Assigned struct{ By, To shop.UserID }

func (e Assigned) apply(r *Record) error {
	assign(r, e.By, e.To)
	return nil
}

func assign(r *Record, by, to shop.UserID) {
	if r.Assignee == to {
		return
	}
	event := shop.AuditEvent("ticket.assigned")
	switch to {
	case by:
		event = "ticket.claimed"
	case "":
		event = "ticket.unassigned"
	}
	aside(r, by, event, string(r.Assignee), string(to))
	r.Assignee = to
}

// Snoozed takes the ticket out of its queue until a time, or until a day before its deadline if that is sooner.
type Snoozed struct {
	By    shop.Person
	Until time.Time
}

func (e Snoozed) apply(r *Record) error {
	if !e.Until.After(r.Now) || e.Until.After(r.Now.Add(Days(MaxSnoozeDays))) {
		return fault.Invalid.Errorf("Choose a time within the next %d days.", MaxSnoozeDays)
	}
	if err := r.Allows().Snooze(e.By); err != nil {
		return err
	}
	until := e.Until.UTC()
	if deadline := r.NextDeadline(); deadline.Kind != "" {
		until = sooner(until, deadline.At.Add(-Days(SnoozeLeadDays)).UTC())
	}
	aside(r, e.By.ID, "ticket.snoozed", r.snoozeEnd(), until.Format(time.RFC3339))
	r.SnoozedUntil = until
	return nil
}

// Unsnoozed puts a snoozed ticket back in its queue.
type Unsnoozed struct{ By shop.UserID }

func (e Unsnoozed) apply(r *Record) error {
	unsnooze(r, e.By)
	return nil
}

func unsnooze(r *Record, by shop.UserID) {
	if r.Snoozed() {
		aside(r, by, "ticket.woke", r.snoozeEnd(), "")
		r.SnoozedUntil = time.Time{}
	}
}
