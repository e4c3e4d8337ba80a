package views

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/money"
)

// sentence turns a code such as changed_mind into "Changed mind".
func sentence[T ~string](code T) string {
	text := strings.NewReplacer("_", " ", ".", " ").Replace(string(code))
	if text == "" || text[0] >= 0x80 {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// dots joins the parts that are not empty.
func dots(parts ...string) string { return joined(parts, " · ") }

func sentences(parts ...string) string { return joined(parts, " ") }

func joined(parts []string, by string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), by)
}

// listed writes "a, b and c".
func listed(parts []string) string {
	last := max(0, len(parts)-1)
	return joined([]string{joined(parts[:last], ", "), joined(parts[last:], "")}, " and ")
}

// each puts every value in words.
func each[T any](values []T, word func(T) string) []string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = word(value)
	}
	return words
}

func verbatim[T ~string](value T) string { return string(value) }

func onlyIf(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}

// thousands groups a count's digits, as the figure of a currency with no decimals does.
func thousands(n int) string { return money.Currency("JPY").Figure(money.Amount(n)) }

func howMany(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return thousands(n) + " " + noun + "s"
}

// count is a number in the menu, where none shows as nothing.
func count(n int) string {
	switch {
	case n == 0:
		return ""
	case n >= read.MaxCount:
		return fmt.Sprintf("%d+", read.MaxCount-1)
	}
	return fmt.Sprint(n)
}

func short[T ~string](id T) string {
	if len(id) <= 22 {
		return string(id)
	}
	return string(id[:10] + " … " + id[len(id)-8:])
}

// fact is a value under its heading.
type fact struct{ Label, Value string }
