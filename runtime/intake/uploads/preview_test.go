package uploads_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/imports"
)

// until waits for the server that holds the latest upload to have done something.
func (s importer) until(done func(imports.Upload) bool) imports.Upload {
	for {
		upload := s.latest()
		if done(upload) {
			return upload
		}
		if !upload.State.Live() {
			s.Fatalf("it ended as %+v", upload)
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func counted(u imports.Upload) bool {
	return u.State == imports.Asking && u.Sample.CountBy(*u.Mapping) != nil
}

func TestThePreviewCountsWhatTheImportRejects(t *testing.T) {
	s := newShop(t)
	// The sample shortens the first row's subject, mends the second row's text, and lacks the last row.
	text := "\ufeffCase ID,Requester email,Created,Subject\n" +
		"long,ana@example.com,2026-03-08," + strings.Repeat("x", 3000) + "\n" +
		"damaged,ana@example.com,2026-03-08,Caf\xe9\n"
	for i := range 200 {
		text += fmt.Sprintf("%d,ana@example.com,2026-03-08,Hello\n", i)
	}
	closed := s.send(imports.OfTickets, text+"late,ana@example.com,03/04/2026,Hello\n")
	asking := s.until(counted)
	if count := asking.Sample.Count; count.Good != 200 || count.Rejected != 3 {
		t.Errorf("by the guess it counts %+v", count)
	}
	asking.Mapping.Dates = imports.MonthFirst
	s.Must(s.Try(t.Context(), asking.ID, *asking.Mapping))
	count := s.until(counted).Sample.Count
	s.Must(s.Uploads.Confirm(t.Context(), asking.ID, *asking.Mapping))
	<-closed
	if got := s.latest().Outcome; count.Good != 201 || count.Rejected != 2 || got.Added != 201 || got.Rejected != 2 {
		t.Errorf("it counted %+v, and imported %+v", count, got)
	}
}

func TestAnEncodingIsAskedForEachFileThatCannotSay(t *testing.T) {
	s := newShop(t)
	const text = "id,from,received_at,body\n1,ana@example.com,2026-03-08,Caf\xe9 4242 4242 4242 4242\n"
	closed := s.send(imports.OfTickets, text)
	asking := s.latest()
	if got := fmt.Sprint(asking.Sample.Readings[0].Rows[0].Cells); got != "[Café •••• 4242]" {
		t.Errorf("the first reading is %s", got)
	}
	s.Refused(s.ChooseEncoding(t.Context(), asking.ID, "ansi"), fault.Invalid, "no encoding")
	s.Must(s.ChooseEncoding(t.Context(), asking.ID, "windows-1252"))
	<-closed
	if got := s.Ticket("1").Load().Ticket.Body; got != "Café •••• 4242" || s.latest().Sample != nil {
		t.Errorf("got %q, and %+v", got, s.latest())
	}
	closed = s.send(imports.OfTickets, text)
	if again := s.latest(); again.State != imports.Asking {
		t.Errorf("the next file is %s", again.State)
	}
	s.Must(s.Stop(t.Context(), s.latest().ID))
	<-closed
}
