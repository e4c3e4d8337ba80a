package builtin

import (
	"fmt"
	"slices"
	"strings"
)

// anyNumber is how a pattern says "digits".
const anyNumber = "<n>"

// gaps are the most tokens that each kind of gap may skip.
var gaps = map[string]int{"~": 3, "~~": 8}

// step is one part of a pattern.
type step struct {
	// choices holds each alternative's further keys under its first.
	choices  map[string][][]string
	optional bool
	// context must be there, and stays free to mean something else.
	context bool
	gap     int
	// closes matches the end of a clause.
	closes bool
}

// pattern is a phrase with its meaning. docs/reading.md gives the syntax.
type pattern struct {
	meaning
	steps []step
	// opens ties it to the start of a clause.
	opens bool
}

// phrasebook holds patterns under each key that can begin them.
type phrasebook map[string][]*pattern

// cue is a pattern found in a text.
type cue struct {
	meaning
	span
	// own has a bit for each token, counted from span.from, that is neither gap nor context.
	own uint64
}

// add compiles a list of patterns, parted by commas or line ends.
func (b phrasebook) add(l *language, list string, means meaning) error {
	for _, source := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == '\n' }) {
		p := &pattern{meaning: means}
		for field := range strings.FieldsSeq(source) {
			if field == "^" {
				p.opens = true
				continue
			}
			s, err := l.compile(field)
			if err != nil {
				return fmt.Errorf("%q: %w", source, err)
			}
			p.steps = append(p.steps, s)
		}
		if len(p.steps) == 0 || p.steps[0].choices == nil || p.steps[0].optional {
			return fmt.Errorf("%q must begin with a word that is required", source)
		}
		for key := range p.steps[0].choices {
			b[key] = append(b[key], p)
		}
	}
	return nil
}

func (l *language) compile(field string) (s step, err error) {
	if s.gap, s.closes = gaps[field], field == "."; s.gap > 0 || s.closes {
		return s, nil
	}
	field, s.context = strings.CutPrefix(field, "=")
	field, s.optional = strings.CutSuffix(field, "?")
	if s.choices = l.compiled[field]; s.choices == nil {
		s.choices = map[string][][]string{}
		l.compiled[field], err = s.choices, l.choose(s.choices, field)
	}
	return s, err
}

func (l *language) choose(choices map[string][][]string, field string) error {
	for choice := range strings.SplitSeq(field, "|") {
		if name, isSet := strings.CutPrefix(choice, "$"); isSet {
			if l.Sets[name] == "" || strings.Contains(l.Sets[name], "$") {
				return fmt.Errorf("%s is not a set of plain words", choice)
			}
			if err := l.choose(choices, strings.Join(strings.Fields(l.Sets[name]), "|")); err != nil {
				return err
			}
			continue
		}
		keys := []string{anyNumber}
		if choice != anyNumber {
			keys = wordsOf(tokenize(choice))
		}
		if len(keys) == 0 {
			return fmt.Errorf("%q has an empty choice", field)
		}
		if strings.HasSuffix(choice, "*") {
			keys[len(keys)-1] += "*"
		}
		for _, key := range keys {
			l.learn(key)
		}
		choices[keys[0]] = append(choices[keys[0]], keys[1:])
	}
	return nil
}

// find lists the phrases in tokens, in order. One whose words all belong to a longer phrase is left out:
// that is how "returning customer" hides "returning".
func (b phrasebook) find(tokens []token) []cue {
	var found []cue
	for i, t := range tokens {
		for _, key := range t.keys {
			for _, p := range b[key] {
				if p.opens && t.pause < comma {
					continue
				}
				if own := match(p.steps, tokens[i:min(len(tokens), i+maxPhrase)], 0, 0); own != 0 {
					found = append(found, newCue(p.meaning, i, own))
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b cue) int { return a.from - b.from })
	kept := make([]cue, 0, len(found))
	first := 0
	for i, c := range found {
		for found[first].from < c.from-maxPhrase {
			first++
		}
		hidden := false
		for j := first; j < len(found) && found[j].from <= c.from && !hidden; j++ {
			longer, own := found[j], c.own<<(c.from-found[j].from)
			hidden = own&^longer.own == 0 && (own != longer.own || j < i && longer.meaning == c.meaning)
		}
		if !hidden {
			kept = append(kept, c)
		}
	}
	return kept
}

// maxPhrase bounds a phrase's tokens, so that two overlapping phrases fit one uint64.
const maxPhrase = 30

func newCue(means meaning, from int, own uint64) cue {
	for ; own&1 == 0; own >>= 1 {
		from++
	}
	to := from
	for rest := own; rest != 0; rest >>= 1 {
		to++
	}
	return cue{means, span{from, to}, own}
}

// match returns the tokens that steps own when they are matched from tokens[at], or 0.
func match(steps []step, tokens []token, at int, own uint64) uint64 {
	if len(steps) == 0 {
		return own
	}
	inClause := func(i int) bool { return i < len(tokens) && (i == 0 || tokens[i].pause < comma) }
	s, rest, best := steps[0], steps[1:], uint64(0)
	switch {
	case s.closes && !inClause(at):
		return match(rest, tokens, at, own)
	case s.gap > 0:
		for n := 0; best == 0 && n <= s.gap && (n == 0 || inClause(at+n-1)); n++ {
			best = match(rest, tokens, at+n, own)
		}
	case inClause(at):
		for _, key := range tokens[at].keys {
			for _, tail := range s.choices[key] {
				n := 1
				for n <= len(tail) && inClause(at+n) && slices.Contains(tokens[at+n].keys, tail[n-1]) {
					n++
				}
				if n <= len(tail) {
					continue
				}
				taken := own
				if !s.context {
					taken |= (1<<n - 1) << at
				}
				best = max(best, match(rest, tokens, at+n, taken))
			}
		}
	}
	if best == 0 && s.optional {
		return match(rest, tokens, at, own)
	}
	return best
}
