package shoptest

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/runtime/settings"
)

// Join counts everyone hired so far as having signed in. From then on a loosening needs a second person.
func (s *Shop) Join() {
	s.Helper()
	s.Must(s.DB.As(s.Context(), s.ID, func(tx *db.Tx) error { return tx.Exec(`UPDATE users SET joined = true WHERE tenant = $1`, s.ID) }))
}

// Waiting lists the loosenings that wait, newest first.
func (s *Shop) Waiting() []shop.Loosening {
	s.Helper()
	page, err := db.Get(s.Context(), s.DB, s.ID, read.AllLoosenings)
	s.Must(err)
	return page.Waiting
}

// Confirm has a person confirm the one loosening that waits, and returns their refusal.
func (s *Shop) Confirm(by shop.Person) error {
	s.Helper()
	waiting := s.Waiting()
	if len(waiting) != 1 {
		s.Fatalf("%d loosenings wait, want 1", len(waiting))
	}
	return settings.Settings{DB: s.DB, By: by}.Confirm(s.Context(), waiting[0].ID)
}
