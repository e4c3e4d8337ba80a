package model

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/refundry/refundry/runtime/refund"
)

// mask takes contact details and payment identifiers out of a ticket's text, and leaves what a reading needs.
type mask struct {
	// kept are the orders' own numbers, SKUs and product names.
	kept []string
	// known are the details that the orders and the sender's address give away.
	known []secret
}

type secret struct{ text, label string }

// span is a stretch of text. One without a label is kept.
type span struct {
	start, end int
	label      string
}

func newMask(from string, orders []refund.Order) *mask {
	m := &mask{}
	local, _, _ := strings.Cut(from, "@")
	names := strings.FieldsFunc(local, func(r rune) bool { return !unicode.IsLetter(r) })
	names = slices.DeleteFunc(names, func(word string) bool { return len(word) < 3 || mailboxWords.MatchString(word) })
	for _, order := range orders {
		m.kept = append(m.kept, string(order.ID), strings.TrimPrefix(order.Number, "#"), strings.TrimFunc(order.Number, func(r rune) bool { return !unicode.IsDigit(r) }))
		for _, line := range order.Lines {
			m.kept = append(m.kept, line.SKU, line.Title, line.Variant)
		}
		names = append(names, strings.FieldsFunc(order.Customer.Name, func(r rune) bool { return !unicode.IsLetter(r) })...)
		if strings.Contains(order.Customer.Name, " ") {
			m.known = append(m.known, secret{order.Customer.Name, aName}, secret{strings.ToLower(order.Customer.Name), aName})
		}
		for _, payment := range order.Payments {
			if len(payment.ID) > 4 {
				m.known = append(m.known, secret{string(payment.ID), aPayment})
			}
		}
		for _, shipment := range order.Shipments {
			m.known = append(m.known, secret{shipment.Tracking, aNumber})
		}
	}
	// In lower case a name may be a word that the reading turns on, as in "I will keep it".
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if first, size := utf8.DecodeRuneInString(name); size < len(name) {
			title := string(unicode.ToUpper(first)) + strings.ToLower(name[size:])
			for _, form := range []string{title, strings.ToUpper(name), unaccented(title), unaccented(strings.ToUpper(name))} {
				m.known = append(m.known, secret{form, aName})
			}
		}
	}
	return m
}

func unaccented(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(text)))
}

// apply masks text. Full-width and styled letters are made plain first, so that they hide nothing.
func (m *mask) apply(text string) string {
	text = norm.NFKC.String(text)
	var kept, hidden []span
	for _, word := range m.kept {
		kept = append(kept, occurrences(text, word, "")...)
	}
	for _, s := range m.known {
		hidden = append(hidden, occurrences(text, s.text, s.label)...)
	}
	for _, rule := range rules {
		for _, at := range rule.pattern.FindAllStringSubmatchIndex(text, -1) {
			if found := (span{at[len(at)-2], at[len(at)-1], rule.label}); rule.label == "" {
				kept = append(kept, found)
			} else {
				hidden = append(hidden, found)
			}
		}
	}
	hidden = append(hidden, numbers(text, kept)...)
	slices.SortStableFunc(hidden, func(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) })

	var out strings.Builder
	at := 0
	for _, s := range hidden {
		if s.end <= at || slices.ContainsFunc(kept, func(k span) bool { return k.start <= s.start && s.end <= k.end }) {
			continue
		}
		if s.start >= at {
			out.WriteString(text[at:s.start] + s.label)
		}
		at = s.end
	}
	return out.String() + text[at:]
}

// numbers finds phone and account numbers. What is kept is blanked first, so that an order's number
// does not join the digits beside it; one that is only a piece of a longer number is not.
func numbers(text string, kept []span) (found []span) {
	blanked := []byte(text)
	for _, k := range kept {
		joined := k.start > 1 && joins(text[k.start-1], text[k.start-2]) || k.end+1 < len(text) && joins(text[k.end], text[k.end+1])
		if !joined || k.end-k.start >= minDigits {
			copy(blanked[k.start:k.end], strings.Repeat("_", k.end-k.start))
		}
	}
	for _, at := range longNumber.FindAllIndex(blanked, -1) {
		found = append(found, span{at[0], at[1], aNumber})
	}
	return found
}

func joins(separator, beyond byte) bool {
	return strings.IndexByte(" -.", separator) >= 0 && (beyond >= '0' && beyond <= '9' || beyond == ')')
}

// occurrences finds a word where it is not part of a longer one. Scripts without spaces have no such edges.
func occurrences(text, word, label string) (found []span) {
	inWord := func(r rune) bool { return unicode.IsDigit(r) || unicode.IsLower(r) || unicode.IsUpper(r) }
	for from := 0; word != ""; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			break
		}
		start := from + i
		from = start + len(word)
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		after, _ := utf8.DecodeRuneInString(text[from:])
		if first, _ := utf8.DecodeRuneInString(word); !inWord(first) || !inWord(before) && !inWord(after) {
			found = append(found, span{start, from, label})
		}
	}
	return found
}

var placeholder = regexp.MustCompile(`\[(?:name|email|link|address|payment|number)\]`)
