package ledger

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/refundry/refundry/domain/sheet"
	"github.com/refundry/refundry/domain/ticket"
)

func TestAnotherRemedyHasRowsAndTotalsOfItsOwn(t *testing.T) {
	kinds := ticket.Kinds
	t.Cleanup(func() { ticket.Kinds = kinds })
	ticket.Kinds = append(slices.Clone(kinds), ticket.KindSpec{Kind: "voucher", UsesUnits: true})
	entries := []Entry{
		entry(Refund, "USD", 500, "a"), entry(Refund, "USD", 70, "b"),
		entry(Reversal, "USD", 20, "c"), entry(Owed, "USD", 3, ""),
	}
	for i := 1; i < len(entries); i++ {
		entries[i].Args.Kind = "voucher"
	}
	want := []string{
		"refund 500", "paid 500", "voucher 70", "voucher_reversal -20", "voucher_paid 50", "voucher_owed 3",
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
