package ledger

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/sheet"
)

func TestCreditHasRowsAndTotalsOfItsOwn(t *testing.T) {
	entries := []Entry{
		entry(Refund, "USD", 500, "a"), entry(Refund, "USD", 70, "b"),
		entry(Reversal, "USD", 20, "c"), entry(Owed, "USD", 3, ""),
	}
	for i := 1; i < len(entries); i++ {
		args := &entries[i].Args
		args.Steps[entries[i].Step].Capability = gate.IssueCredit
		args.Quote.Lines[0].Remedy = policy.StoreCredit
	}
	want := []string{
		"refund 500", "paid 500", "store_credit 70", "store_credit_reversal -20", "store_credit_paid 50", "store_credit_owed 3",
	}
	for _, format := range []sheet.Format{sheet.CSV, sheet.XLSX} {
		file, _ := export(t, format, entries...)
		summary, err := Verify(bytes.NewReader(file))
		var got []string
		for _, total := range summary.Totals {
			got = append(got, fmt.Sprintf("%s %d", total.Kind, total.Parts.Sum()))
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v", got, err)
		}
	}
}
