package ui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/money"
)

// Sentence turns a code such as changed_mind into "Changed mind".
func Sentence[T ~string](code T) string {
	return Capital(strings.NewReplacer("_", " ", ".", " ").Replace(string(code)))
}

// Capital begins a text with a capital letter.
func Capital(text string) string {
	if text == "" || text[0] >= 0x80 {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// JoinDots joins the parts that are not empty.
func JoinDots(parts ...string) string { return JoinNonEmpty(parts, " · ") }

// JoinNonEmpty joins the parts that are not empty.
func JoinNonEmpty(parts []string, by string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), by)
}

// JoinAnd writes "a, b and c".
func JoinAnd(parts []string) string {
	last := max(0, len(parts)-1)
	return JoinNonEmpty([]string{JoinNonEmpty(parts[:last], ", "), JoinNonEmpty(parts[last:], "")}, " and ")
}

// Map puts every value in words.
func Map[T any](values []T, word func(T) string) []string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = word(value)
	}
	return words
}

// Verbatim returns a value as it is, for use as a label.
func Verbatim[T ~string](value T) string { return string(value) }

// OnlyIf returns text if it applies, and "" if not.
func OnlyIf(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}

// Thousands writes a count with separators. It formats it as yen, which have no decimals.
func Thousands(n int) string { return money.Currency("JPY").Figure(money.Amount(n)) }

// HowMany writes a count with its noun, such as "3 tickets".
func HowMany(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Thousands(n) + " " + noun + "s"
}

// Count is a number in the menu, where none shows as nothing.
func Count(n int) string {
	switch {
	case n == 0:
		return ""
	case n >= read.MaxCount:
		return fmt.Sprintf("%d+", read.MaxCount-1)
	}
	return fmt.Sprint(n)
}

// Shorten leaves out the middle of a long id.
func Shorten[T ~string](id T) string {
	if len(id) <= 22 {
		return string(id)
	}
	return string(id[:10] + " … " + id[len(id)-8:])
}

// Fact is a value under its heading.
type Fact struct{ Label, Value string }

// Spelled replaces people's ids with their names. The audit record itself holds only ids.
func Spelled(people read.People, text string) string {
	for _, person := range people {
		text = strings.ReplaceAll(text, string(person.ID), person.Label())
	}
	return text
}
