package evals

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/refundry/refundry/runtime/trace"
)

const (
	capitalised = `\p{Lu}[\p{L}'’\-]+`
	fullName    = `(` + capitalised + `(?: ` + capitalised + `){0,2})`

	mailAddress   = `[\w.+\-]+@[\w\-]+(?:\.[\w\-]+)+`
	link          = `(?:https?://|www\.)[!-~]+`
	date          = `\b(?:\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4})\b`
	phone         = `\+?\(?\p{Nd}(?:[ .\-()]{0,2}\p{Nd}){8,}`
	amountOrYear  = `\b\d+[.,]\d\d\b|\p{Sc}\d+|\b20[2-3]\d\b`
	reference     = `\w*\d\w*`
	streetAddress = `(?:\b\d+[A-Za-z]?,? (?:(?:(?:` + capitalised + `|\d+(?:st|nd|rd|th)) ){1,4}` +
		`(?i:street|st|road|rd|avenue|ave|lane|ln|drive|dr|way|court|ct|close|place|square|terrace|boulevard|blvd)|` +
		`(?i:\pL+ (?:street|road|avenue|lane|boulevard)))\b` +
		`|\b(?:(?i:calle|avenida|rue|plaza)|Via) [\pL ]{2,40},? \d+|\pL+(?:straße|strasse|weg|platz) \d+\w?|(?i:\bP\.? ?O\.? box) \d+)` +
		`(?:,\s?(?:\d{4,5} )?` + capitalised + `(?: \w*\d\w*| ` + capitalised + `)*){0,3}` + // flat, town and postcode
		`|(?:\p{Han}{2,3}[省市区县])*\p{Han}{2,4}[路街道巷]\d+号(?:\d+(?:号楼|单元|[栋楼室]))*` +
		`|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]\d[A-Z] \d[A-Z]\d\b` // British and Canadian postcodes
)

var (
	// Where a text introduces or signs a name that no order holds.
	introduced = regexp.MustCompile(`\b(?:(?i:my name is|me llamo|my (?:wife|husband|partner|mother|father|son|daughter|sister|brother|friend|neighbou?r),?)|(?:Mrs?|Ms|Dr|Sra?)\.?) ` + fullName)
	signed     = regexp.MustCompile(`(?m)\b(?i:regards|thanks|thank you|sincerely|cheers|best|saludos|gracias)[,!.]?\s+` + fullName + `\.?[ \t]*$`)
	letters    = regexp.MustCompile(`\pL{2,}`)
	// Names that are also words count as names only with a capital.
	alsoWords = strings.Fields("will may mark bill pat sue rob art grant long young white black brown green small little case price an he do so no me my one de la el the and")
)

// scrubber takes what identifies a person out of text. The same word always gets the same stand-in,
// so a ticket still names its order and its goods.
type scrubber struct {
	standIns map[string]string // by the lower case of what they replace
	known    []string          // patterns, one for each stand-in
	unknown  map[string]string
	pattern  *regexp.Regexp
}

func newScrubber() *scrubber {
	return &scrubber{standIns: map[string]string{}, unknown: map[string]string{}}
}

// replace has text, in any case, become standIn.
func (s *scrubber) replace(text, standIn string) { s.add(text, standIn, "(?i:%s)") }

func (s *scrubber) add(text, standIn, format string) {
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
	for _, part := range letters.FindAllString(full, -1) {
		if slices.Contains(alsoWords, strings.ToLower(part)) {
			s.add(strings.ToUpper(part[:1])+strings.ToLower(part[1:]), "Alex", "%s")
		} else {
			s.replace(part, "Alex")
		}
	}
}

// namesIn learns the names that a text gives for itself.
func (s *scrubber) namesIn(text string) {
	// Each name makes the pattern slower, and a stranger writes the text.
	const most, longest = 10, 100
	for _, found := range slices.Concat(introduced.FindAllStringSubmatch(text, most), signed.FindAllStringSubmatch(text, most)) {
		if len(found[1]) <= longest {
			s.name(found[1])
		}
	}
}

// text scrubs in one pass, so that no stand-in is scrubbed again. Nothing is learnt after the first call.
func (s *scrubber) text(text string) string {
	kinds := []struct {
		pattern string
		standIn func(string) string
	}{
		{mailAddress, fixed(someSender)}, {link, fixed("[link]")}, {date, strings.Clone},
		{s.knownPattern(), func(found string) string { return cmp.Or(s.standIns[strings.ToLower(found)], "[redacted]") }},
		{streetAddress, fixed("[address]")}, {phone, fixed("[number]")}, {amountOrYear, strings.Clone}, {reference, s.reference},
	}
	if s.pattern == nil {
		var groups []string
		for _, kind := range kinds {
			groups = append(groups, "("+kind.pattern+")")
		}
		s.pattern = regexp.MustCompile(strings.Join(groups, "|"))
	}
	var out strings.Builder
	end := 0
	for _, at := range s.pattern.FindAllStringSubmatchIndex(text, -1) {
		kind := slices.IndexFunc(at[2:], func(offset int) bool { return offset >= 0 }) / 2
		out.WriteString(text[end:at[0]] + kinds[kind].standIn(text[at[0]:at[1]]))
		end = at[1]
	}
	return out.String() + text[end:]
}

func fixed(standIn string) func(string) string { return func(string) string { return standIn } }

// knownPattern tries the longest first, so that a full name is not taken for its first part.
func (s *scrubber) knownPattern() string {
	const nothing = `[^\s\S]`
	slices.SortStableFunc(s.known, func(a, b string) int { return len(b) - len(a) })
	return cmp.Or(strings.Join(s.known, "|"), nothing)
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
