package builtin

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// pause is how strongly a token is set apart from the one before.
type pause uint8

const (
	joined pause = iota // by nothing, a hyphen or an underscore
	space
	comma
	stop
	newline
)

type script uint8

const (
	noScript script = iota
	letters
	digits
	ideograph // written without spaces, so each character is a token
	symbol
)

// currency is the word that every currency sign folds to.
const currency = "¤"

// token is a word, a number, a sign or one ideograph, folded to plain lower case.
type token struct {
	word       string
	start, end int // bytes of the original text
	script     script
	pause      pause
	inSubject  bool
	// keys are what patterns may call it: the word, its listed stems, and anyNumber.
	keys []string
	// A clause ends at punctuation; a segment also ends at a conjunction.
	sentence, clause, segment int
}

// span is a range of tokens.
type span struct{ from, to int }

func (s span) place() span            { return s }
func (s span) holds(i int) bool       { return s.from <= i && i < s.to }
func (s span) overlaps(o span) bool   { return s.from < o.to && o.from < s.to }
func (s span) distance(o span) int    { return max(o.from-s.to, s.from-o.to, 0) }
func (s span) covers(inner span) bool { return s.from <= inner.from && inner.to <= s.to }

func scriptOf(r rune) script {
	switch {
	case unicode.IsDigit(r):
		return digits
	case r >= 0x2E80 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
		return ideograph
	case unicode.IsLetter(r):
		return letters
	case r == '#' || r == '%' || r == '@' || r == '&' || unicode.Is(unicode.Sc, r):
		return symbol
	}
	return noScript
}

// silent characters neither spell nor split a word: accents, apostrophes and zero-width characters.
func silent(r rune) bool {
	return r == '\'' || r == '`' || r >= utf8.RuneSelf && (r == '’' || r == '‘' || unicode.In(r, unicode.Mn, unicode.Cf))
}

func pauseOf(r rune) pause {
	switch r {
	case '\n':
		return newline
	case '.', '!', '?', ';', '。':
		return stop
	case ',', ':', '(', ')', '[', ']', '、', '—', '–', '【', '】', '|', '~', '¿', '¡':
		return comma
	case '-', '_':
		return joined
	}
	return space
}

// scanner cuts text into tokens.
type scanner struct {
	tokens  []token
	open    token
	word    []byte
	pending pause
}

// tokenize undoes accents, capitals, and full-width and styled letters, and keeps each token's place in text.
func tokenize(text string) []token {
	s := scanner{tokens: make([]token, 0, len(text)/4+1), pending: newline}
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		next, plain := text[i+size:], text[i:i+size]
		switch {
		case r == '´':
			plain = ""
		case r >= utf8.RuneSelf:
			plain = norm.NFKD.String(plain)
		}
		for _, r := range plain {
			s.take(unicode.ToLower(r), i, i+size, next)
		}
		i += size
	}
	s.flush()
	return s.tokens
}

func (s *scanner) take(r rune, start, end int, next string) {
	kind := scriptOf(r)
	switch {
	case silent(r):
		if len(s.word) > 0 && unicode.Is(unicode.Mn, r) {
			s.open.end = end
		}
		return
	case (r == '.' || r == ',') && len(s.word) > 0 && s.open.script == digits && next != "" && '0' <= next[0] && next[0] <= '9':
		r, kind = '.', digits
	case kind == noScript:
		s.flush()
		if r == '-' && s.pending == space && strings.HasPrefix(next, " ") {
			r = '—'
		}
		if r == '.' && strings.HasPrefix(next, "º") {
			return // an abbreviation, and no stop
		}
		s.pending = max(s.pending, pauseOf(r))
		return
	case unicode.Is(unicode.Sc, r):
		r = '¤'
	}
	if kind != s.open.script || kind >= ideograph {
		s.flush()
	}
	if len(s.word) == 0 {
		if s.pending == space && kind == ideograph && s.open.script == ideograph {
			s.pending = comma // where words have no spaces, a space is punctuation
		}
		s.open, s.pending = token{start: start, script: kind, pause: s.pending}, joined
	}
	s.word, s.open.end = utf8.AppendRune(s.word, r), end
}

func (s *scanner) flush() {
	if len(s.word) > 0 {
		s.open.word, s.word = string(s.word), s.word[:0]
		s.tokens = append(s.tokens, s.open)
	}
}

func wordsOf(tokens []token) []string {
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = t.word
	}
	return words
}

// spansOf lists where each of the things stands.
func spansOf[T interface{ place() span }](things []T) []span {
	spans := make([]span, len(things))
	for i, thing := range things {
		spans[i] = thing.place()
	}
	return spans
}
