package evals

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/refundry/refundry/domain/personal"
	"github.com/refundry/refundry/domain/trace"
)

// scrubber takes what identifies a person out of text. The same word always gets the same stand-in,
// so a ticket still names its order and its goods.
type scrubber struct {
	standIns map[string]string // by the lower case of what they replace
	known    []string          // patterns, one for each stand-in
	unknown  map[string]string
	pattern  *regexp.Regexp // made of known at the first use
}

func newScrubber() *scrubber {
	return &scrubber{standIns: map[string]string{}, unknown: map[string]string{}}
}

// replace has text, in any case, become standIn.
func (s *scrubber) replace(text, standIn string) { s.add(text, standIn, "(?i:%s)") }

func (s *scrubber) add(text, standIn, format string) {
	text = norm.NFKC.String(text)
	key := strings.ToLower(text)
	if _, have := s.standIns[key]; have || text == "" {
		return
	}
	// \b knows only ASCII, and Chinese has no spaces to find.
	edge := func(b byte) string {
		if b < utf8.RuneSelf && (unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b))) {
			return `\b`
		}
		return ""
	}
	s.standIns[key] = standIn
	s.known = append(s.known, edge(text[0])+fmt.Sprintf(format, regexp.QuoteMeta(text))+edge(text[len(text)-1]))
}

// The stand-ins for a person.
const (
	someName   = "Alex Example"
	someSender = "customer@example.com"
)

func (s *scrubber) name(full string) {
	if strings.Contains(full, " ") {
		s.replace(full, someName)
	}
	for _, part := range personal.NameParts(full) {
		if personal.AlsoWord(part) {
			s.add(strings.ToUpper(part[:1])+strings.ToLower(part[1:]), "Alex", "%s")
		} else {
			s.replace(part, "Alex")
		}
	}
}

// namesIn learns the names that a text gives for itself.
func (s *scrubber) namesIn(text string) {
	// The names are limited, because each makes the pattern slower and anyone can send a ticket.
	const most, longest = 20, 100
	text = norm.NFKC.String(text)
	names := slices.DeleteFunc(personal.Find(text), func(d personal.Detail) bool {
		return d.Kind != personal.Name || d.End-d.Start > longest
	})
	for _, d := range names[:min(most, len(names))] {
		s.name(text[d.Start:d.End])
	}
}

// text masks what a model would not be shown, and gives the names and numbers that are left their stand-ins.
// Stand-ins that are added after the first call have no effect.
func (s *scrubber) text(text string) string {
	const (
		nothing = `[^\s\S]`
		// figure is a date, an amount or a year.
		figure = `\b(?:\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4}|\d+[.,]\d\d|20[2-3]\d)\b|\p{Sc}\d+`
	)
	if s.pattern == nil {
		// The longest first, so that a full name is not taken for its first part.
		slices.SortStableFunc(s.known, func(a, b string) int { return len(b) - len(a) })
		anyKnown := cmp.Or(strings.Join(s.known, "|"), nothing)
		s.pattern = regexp.MustCompile(`(` + anyKnown + `)|(` + figure + `)|\w*\d\w*`)
	}
	text = s.mask(norm.NFKC.String(text))
	var out strings.Builder
	end := 0
	for _, at := range s.pattern.FindAllStringSubmatchIndex(text, -1) {
		found := text[at[0]:at[1]]
		if known, isFigure := at[2] >= 0, at[4] >= 0; known {
			found = cmp.Or(s.standIns[strings.ToLower(found)], "[redacted]")
		} else if !isFigure {
			found = s.reference(found)
		}
		out.WriteString(text[end:at[0]] + found)
		end = at[1]
	}
	return out.String() + text[end:]
}

// mask leaves names, and whatever else has a stand-in of its own.
func (s *scrubber) mask(text string) string {
	var known []personal.Detail
	for _, at := range s.pattern.FindAllStringSubmatchIndex(text, -1) {
		if at[2] >= 0 {
			known = append(known, personal.Detail{Start: at[0], End: at[1], Kind: personal.Harmless})
		}
	}
	details := personal.Find(text, known...)
	isName := func(d personal.Detail) bool { return d.Kind == personal.Name }
	return personal.Mask(text, slices.DeleteFunc(details, isName))
}

var fourDigits = regexp.MustCompile(`(?:\d\D*){4}`)

// reference replaces a word that may be someone's order, parcel, postcode or key. Quantities and sizes are shorter.
func (s *scrubber) reference(word string) string {
	if !fourDigits.MatchString(word) && trace.Redact(word) == word {
		return word
	}
	key := strings.ToLower(word)
	if s.unknown[key] == "" {
		s.unknown[key] = fmt.Sprint(70001 + len(s.unknown))
	}
	return s.unknown[key]
}
