// Package personal finds names, contact details and payment identifiers in text, by pattern. A model's evidence,
// regression cases and traces all rest on it. It is pure, and imports only languages.
package personal

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Kind is a kind of detail, written as what stands in its place.
type Kind string

// The kinds. Harmless marks text, such as an order's number, inside which nothing is masked.
const (
	Harmless Kind = ""
	Name     Kind = "[name]"
	Email    Kind = "[email]"
	Link     Kind = "[link]"
	Address  Kind = "[address]"
	Payment  Kind = "[payment]"
	Number   Kind = "[number]"
)

// Placeholder matches what Mask leaves of a detail.
var Placeholder = regexp.MustCompile(`\[(?:name|email|link|address|payment|number)\]`)

// Detail is a stretch of text, in bytes.
type Detail struct {
	Start, End int
	Kind       Kind
}

// minDigits is the length of the shortest phone number.
const minDigits = 7

var longNumber = regexp.MustCompile(fmt.Sprintf(`\+?\(?\d(?:[ .\-()]{0,2}\d){%d,}`, minDigits-1))

// Find lists the details in text, with those that the caller knows of, in order. They may overlap.
// The text must be in NFKC, so that full-width and styled letters hide nothing.
func Find(text string, known ...Detail) (details []Detail) {
	found := slices.Clone(known)
	for _, rule := range rules() {
		for _, at := range rule.FindAllStringSubmatchIndex(text, -1) {
			found = append(found, Detail{at[len(at)-2], at[len(at)-1], rule.kind})
		}
	}
	found = append(found, numbers(text, found)...)
	// Of two that are the same stretch, a harmless one comes first, and then the one that was found first.
	slices.SortStableFunc(found, func(a, b Detail) int {
		return cmp.Or(a.Start-b.Start, b.End-a.End, min(len(a.Kind), 1)-min(len(b.Kind), 1))
	})
	harmlessTo := 0
	for _, d := range found {
		if d.Kind == Harmless {
			harmlessTo = max(harmlessTo, d.End)
		} else if d.End > harmlessTo {
			details = append(details, d)
		}
	}
	return details
}

// Mask puts each detail's kind in its place.
func Mask(text string, details []Detail) string {
	var out strings.Builder
	at := 0
	for _, d := range details {
		if d.Start >= at {
			out.WriteString(text[at:d.Start] + string(d.Kind))
		}
		at = max(at, d.End)
	}
	return out.String() + text[at:]
}

// numbers finds phone and account numbers. What is harmless is blanked first, so that an order's number
// does not join the digits beside it; one that is only a piece of a longer number is not.
func numbers(text string, others []Detail) (found []Detail) {
	blanked := []byte(text)
	for _, k := range others {
		joinedBefore := k.Start > 1 && joins(text[k.Start-1], text[k.Start-2])
		joinedAfter := k.End+1 < len(text) && joins(text[k.End], text[k.End+1])
		joined := joinedBefore || joinedAfter
		if k.Kind == Harmless && (!joined || k.End-k.Start >= minDigits) {
			copy(blanked[k.Start:k.End], strings.Repeat("_", k.End-k.Start))
		}
	}
	for _, at := range longNumber.FindAllIndex(blanked, -1) {
		found = append(found, Detail{at[0], at[1], Number})
	}
	return found
}

func joins(separator, beyond byte) bool {
	return strings.IndexByte(" -.", separator) >= 0 && (beyond >= '0' && beyond <= '9' || beyond == ')')
}

// Occurrences finds a word where it is not part of a longer one. Scripts without spaces have no such edges.
func Occurrences(text, word string, kind Kind) (found []Detail) {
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
			found = append(found, Detail{start, from, kind})
		}
	}
	return found
}
