package ticket_test

import (
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/ticket"
)

func TestOnlyWhatCanBeAReferenceClosesAListedPayment(t *testing.T) {
	for words, cells := range map[string][]string{
		"error": {"#N/A", "#NV", "#DIV/0!", "#¡VALOR!", "#REF!", "########", "Err:502", "0", "0.00"},
		"rounded": {
			"1.23457E+15", "1,23457E+15", "1E+16", "1.2345678901234501E18", "1234567890123450000",
			"1234567890123450.00", "1,234,567,890,123,450,000",
		},
		"status": {
			"FAILED", "failed (R01)", "Error 402", "REJECTED-51", "not paid", "not-sent", "n/a", "N/A", "-", "?", "TRUE",
			"done", "Fehlgeschlagen", "失败", "rechazado", "ask Dana",
		},
	} {
		for _, cell := range cells {
			if err := ticket.CheckListedReference(cell); err == nil || !strings.Contains(err.Error(), words) {
				t.Errorf("%q: got %v, want a refusal with %q", cell, err, words)
			}
		}
	}
	for _, cell := range []string{
		"re_3MtwBwLkdIwHu7ix0snN0B15", "re_MtwBwLkdIwHuixsnNB", "5E123456789012345", "2GG279541U471931P", "#1001-R1",
		"123456789012345", "1234567890123456789", "000123", "bank-a", "SEPA 2027-01-02/17", "gid://shopify/Refund/1",
		"re_1errorX9", "ana@example.com",
	} {
		if err := ticket.CheckListedReference(cell); err != nil {
			t.Errorf("%q: %v", cell, err)
		}
	}
}
