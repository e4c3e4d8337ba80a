package search_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/refundry/refundry/domain/search"
)

func TestALongTicketIsBoundedAndStillFoundByItsReply(t *testing.T) {
	var chinese strings.Builder
	for r := range rune(search.MaxText) {
		chinese.WriteRune('一' + r)
	}
	entry := search.Ticket{ID: "T-1", Texts: []string{"", chinese.String(), "The courier dropped it.", chinese.String()}}.Entry()
	if len(entry.Terms) > 2000 || !entry.Matches(search.Parse("courier 一丁")) {
		t.Errorf("it has %d terms, or not those of both texts", len(entry.Terms))
	}
}

func FuzzATextIsFoundByItselfInTermsThatCanBeStored(f *testing.F) {
	for _, text := range []string{
		"Don’t!", "订单A1001的台灯，退59.40元", "ÉCRAN cassé", "1.250", "1,2,3", "a.b+c@example.com,", "RMA-77_x", "환불 ほしい", "USD.50", strings.Repeat("é", 900), strings.Repeat("9", 900),
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		entry := search.Ticket{From: text}.Entry()
		for _, term := range entry.Terms {
			if term == "" || len(term) > 400 || !utf8.ValidString(string(term)) || strings.Contains(string(term), "\x00") {
				t.Errorf("%q has the term %q", text, term)
			}
		}
		// A search, unlike a text, reads "1 899,00" as one number.
		if query := search.Parse(text); len(entry.Terms) < 100 && strings.Count(text, " ") == 0 && !entry.Matches(query) {
			t.Error(query, "is not all in", entry.Terms)
		}
	})
}
