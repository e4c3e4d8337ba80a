package uploads_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/runtime/intake/uploads"
)

// expect imports a file, and looks for want among its counts and problems.
func (s importer) expect(t *testing.T, kind imports.Kind, text, want string) {
	t.Helper()
	<-s.send(kind, text)
	o := s.latest().Outcome
	if got := fmt.Sprintf("%d added, %d updated, %d unchanged, %d rejected %v", o.Added, o.Updated, o.Unchanged, o.Rejected, o.Rejections); !strings.Contains(got, want) {
		t.Errorf("%s\ngot %q, want %q", text, got, want)
	}
}

func TestAnOrderIsNeitherReplacedByAnotherNorStoredTwice(t *testing.T) {
	s := newShop(t)
	rows := func(rows ...string) string {
		return "order,email,currency,title,placed_at,payment_status,refunded,quantity,unit_price,total,shipped_at\n" + strings.Join(rows, ",paid,0,1,60,60,\n") + ",paid,0,1,60,60,\n"
	}
	const ana, sam = "#1,ana@example.com,USD,Lamp,2026-03-01", "#1,sam@example.com,USD,Sofa,2026-02-01"
	s.expect(t, imports.OfOrders, rows(ana, "#2,jo@example.com,USD,Pen,", sam), "1 added, 0 updated, 0 unchanged, 2 rejected")
	s.expect(t, imports.OfOrders, rows("#3,jo@example.com,USD,Pen,", ana, "#3,jo@example.com,JPY,Pen,"), "1 added, 0 updated, 0 unchanged, 2 rejected")
	s.expect(t, imports.OfOrders, rows(sam), "another customer's order has that number")
	s.expect(t, imports.OfOrders, rows(strings.Replace(ana, "ana@", "ana.b@", 1)), "1 updated")

	const json = `{"id": "ord_%d", "number": "#%[1]d", "currency": "USD", "customer": {"email": "jo@example.com"}, "payments": [],
		"lines": [{"id": "1", "title": "Pen", "quantity": 1, "unit_price": "60"}]}`
	s.expect(t, imports.OfOrders, fmt.Sprintf(json, 2), "it is stored already, as 2")
	s.expect(t, imports.OfOrders, fmt.Sprintf(json, 4), "1 added")
	s.expect(t, imports.OfOrders, rows("#4,jo@example.com,USD,Pen,"), "it is stored already, as ord_4")
}

func TestAMessageIsNotLostBecauseAnotherHasItsID(t *testing.T) {
	s := newShop(t)
	const header, first = "id,from,received_at,body\n", "1,ana@example.com,2026-03-08,Refund the lamp\n"
	s.expect(t, imports.OfTickets, header+first+"1,ana@example.com,2026-03-09,No: keep it\n", "1 added, 0 updated, 0 unchanged, 1 rejected [line 3 (1): another message")
	s.expect(t, imports.OfTickets, header+"1,sam@example.com,2026-03-08,Refund the lamp\n", "0 unchanged, 1 rejected")
	s.expect(t, imports.OfTickets, header+strings.Replace(first, "03-08,Refund ", "03-08 09:00,Refund  ", 1), "1 unchanged, 0 rejected")
}

func TestAColumnWithALongHeadingCanBeMapped(t *testing.T) {
	s := newShop(t)
	closed := s.send(imports.OfTickets, strings.Replace(helpdesk, "Message", strings.Repeat("Tell us what happened. ", 10), 1))
	asking := s.latest()
	asking.Mapping.Columns["body"] = asking.Sample.Headings()[3]
	s.Must(s.Uploads.Confirm(t.Context(), asking.ID, *asking.Mapping))
	if <-closed; s.latest().Outcome.Added != 1 {
		t.Errorf("got %+v", s.latest())
	}
}

// watched is a file that calls before ahead of each read.
type watched struct {
	io.ReaderAt
	before func()
}

func (w watched) ReadAt(p []byte, at int64) (int, error) {
	w.before()
	return w.ReaderAt.ReadAt(p, at)
}

func (s importer) watch(kind imports.Kind, text string, before func()) (<-chan struct{}, error) {
	file := held{watched{strings.NewReader(text), before}, make(chan struct{})}
	_, refusal := s.Start(s.Context(), []uploads.Sent{{Kind: kind, Name: "file.csv", Size: int64(len(text)), Content: file}})
	return file.closed, refusal
}

func TestAnImportThatLostTouchIsNotCalledDone(t *testing.T) {
	s := newShop(t)
	var running imports.UploadID
	reads := 0
	// The lease runs out as the file begins. It is renewed after the first thousand rows, and before the second.
	closed, err := s.watch(imports.OfTracking, "order,status,note\n"+strings.Repeat("1,lost,"+strings.Repeat("x", 193)+"\n", 2500), func() {
		s.in(func(tx *db.Tx) error {
			rows, err := tx.Uploads.Latest(1)
			if len(rows) == 1 && rows[0].State == imports.Running && running == "" {
				running = rows[0].ID
				s.Tick(db.UploadLease)
			}
			if running != "" {
				if reads++; reads == 75 {
					return tx.Uploads.Renew([]imports.UploadID{running})
				}
			}
			return err
		})
	})
	s.Must(err)
	if <-closed; s.latest().State != imports.Stopped || s.latest().Outcome.Why.IsZero() {
		t.Errorf("after %d reads it is %s, with %d of 2500 rows", reads, s.latest().State, s.latest().Outcome.Records())
	}
}

func TestUploadsThatComeAtOnceKeepToTheLimit(t *testing.T) {
	s := newShop(t)
	var others []imports.Upload
	_, err := s.watch(imports.OfTickets, "{}", func() {
		if others == nil {
			for n := range uploads.MaxLive {
				others = append(others, imports.Upload{ID: imports.UploadID(fmt.Sprint("imp_", n)), Kind: imports.OfOrders, State: imports.Running})
			}
			s.in(func(tx *db.Tx) error { return tx.Uploads.Add(others) })
		}
	})
	s.Refused(err, fault.Conflict, "At most 8")
}
