package uploads_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/imports"
)

func TestProblemsAreStoredAsCodesAndWithoutCardNumbers(t *testing.T) {
	s := newShop(t)
	<-s.send(imports.OfTickets, "id,from,received_at,subject,body\n"+
		"1,a@example.com,soon,Hi,Hello\n"+
		"2,a@example.com,4242 4242 4242 4242,Hi,Hello\n")
	const want = `line 2 (1): received_at: "soon" is not a time; write it like 2026-03-08 09:00:00 +0100`
	if got := s.latest().Outcome.Rejections; len(got) != 2 || got[0].String() != want {
		t.Errorf("got %v", got)
	}
	if stored := s.quoted(); !strings.Contains(stored, "imports.not_a_time") || strings.Contains(stored, "4242 4242") {
		t.Errorf("stored %s", stored)
	}
	<-s.send(imports.OfOrders, "\n")
	if why := s.latest().Outcome.Why; why.Code() != "imports.empty_file" || why.String() != "the file is empty" {
		t.Errorf("stopped with %q", why)
	}
}

func TestTheSentencesOfAnEarlierReleaseStillShowUntilAnErasure(t *testing.T) {
	s := newShop(t)
	s.in(func(tx *db.Tx) error {
		return tx.Exec(`
			INSERT INTO uploads (id, kind, name, state, started_at, alive_until, why, outcome)
			VALUES ('imp_1', 'orders', 'a.csv', 'stopped', $1, $1, 'a person stopped it',
				'{"rejected": 1, "problems": [{"line": 2, "id": "#1", "cause": "the cell is empty"}]}')`, tx.Now)
	})
	shown := func() string {
		got := s.latest().Outcome
		return fmt.Sprint(got.Why, got.Rejected, got.Rejections)
	}
	if got := shown(); got != "a person stopped it 1 [line 2 (#1): the cell is empty]" {
		t.Errorf("got %q", got)
	}
	s.in(func(tx *db.Tx) error { return tx.Uploads.Forget() })
	if got := shown(); got != "what it held was removed when a customer was erased 1 []" {
		t.Errorf("after an erasure, got %q", got)
	}
}
