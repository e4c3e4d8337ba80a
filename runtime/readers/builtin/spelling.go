package builtin

import (
	"slices"
	"strings"
)

// Shorter words are too often one letter from another word, and longer ones are not words.
const minSpelled, maxWord = 4, 24

// speller mends one slip: a letter dropped, added, changed or swapped. It holds each word under itself and
// under every way to drop one of its letters.
type speller map[string][]string

func newSpeller(words []string) speller {
	s := speller{}
	for _, word := range words {
		s[word] = append(s[word], word)
		for i := range len(word) {
			s[word[:i]+word[i+1:]] = append(s[word[:i]+word[i+1:]], word)
		}
	}
	return s
}

func (s speller) has(word string) bool { return slices.Contains(s[word], word) }

// correct returns the word that was meant, or else word itself.
func (s speller) correct(word string) string {
	if len(word) < minSpelled || len(word) > maxWord {
		return word
	}
	if meant := s[word]; len(meant) > 0 {
		return meant[0]
	}
	for i := range len(word) {
		for _, meant := range s[word[:i]+word[i+1:]] {
			if oneSlip(word, meant) {
				return meant
			}
		}
	}
	return word
}

// oneSlip reports whether two different words are one slip apart.
func oneSlip(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) < len(b) {
		a, b = b, a
	}
	if len(a) != len(b) {
		return a[1:] == b
	}
	return a != "" && (a[1:] == b[1:] || a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:])
}

// root strips the endings of number and gender, so that "lamps" meets "lamp" and "rojas" meets "rojo".
func (l *language) root(word string) string {
	return trimOne(trimOne(word, l.Plurals), l.Endings)
}

func (l *language) plural(word string) bool { return trimOne(word, l.Plurals) != word }

func trimOne(word string, endings []string) string {
	for _, ending := range endings {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= 3 && !strings.HasSuffix(rest, ending) {
			return rest
		}
	}
	return word
}
