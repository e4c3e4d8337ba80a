package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/refundry/refundry/domain/languages"
	"github.com/refundry/refundry/domain/notice"
)

// languageFile is a language's reading.yaml. docs/reading.md explains each key.
type languageFile struct {
	HeadFirst bool              `yaml:"head_first"`
	Brief     int               `yaml:"brief"`
	Plurals   []string          `yaml:"plurals"`
	Endings   []string          `yaml:"endings"`
	Rewrite   string            `yaml:"rewrite"`
	Spell     string            `yaml:"spell"`
	Links     string            `yaml:"links"`
	TitleEnds string            `yaml:"title_ends"`
	Common    string            `yaml:"common"`
	Sets      map[string]string `yaml:"sets"`
	Phrases   map[tag]string    `yaml:"phrases"`
	Hints     map[string]string `yaml:"hints"`
	Counts    map[int]string    `yaml:"counts"`
	Traits    map[string]string `yaml:"traits"`
	Products  map[string]string `yaml:"products"`
}

type wordSet map[string]bool

func setOf(list string) wordSet {
	set := wordSet{}
	for _, t := range tokenize(list) {
		set[t.word] = true
	}
	return set
}

// language is a file made ready for use.
type language struct {
	languageFile
	code                     notice.Language
	phrases                  phrasebook
	compiled                 map[string]map[string][][]string
	known, stems             wordSet
	common, links, titleEnds wordSet
	rewrites                 map[string]string
	speller                  speller
	hints                    hintbook
	// goods holds the names of products and traits, as roots joined by spaces. A name's beginning holds nil.
	goods map[string][]meaning
}

var allLanguages = sync.OnceValue(func() []*language { return languages.Load("reading.yaml", newLanguage) })

func newLanguage(code languages.Code, file languageFile) (_ *language, err error) {
	if file.Brief < 1 {
		return nil, errors.New("brief must be at least 1")
	}
	l := &language{
		languageFile: file, code: notice.Language(code), phrases: phrasebook{}, compiled: map[string]map[string][][]string{},
		stems: wordSet{}, rewrites: map[string]string{}, goods: map[string][]meaning{},
	}
	l.common, l.links, l.titleEnds = setOf(l.Common+" "+l.Links), setOf(l.Links), setOf(l.TitleEnds)
	l.known, l.speller = maps.Clone(l.common), newSpeller(wordsOf(tokenize(l.Spell)))
	for pair := range strings.FieldsSeq(l.Rewrite) {
		if words := wordsOf(tokenize(pair)); len(words) == 2 {
			l.rewrites[words[0]], l.known[words[0]] = words[1], true
		} else {
			err = errors.Join(err, fmt.Errorf("rewrite %q is not two words", pair))
		}
	}
	for _, t := range slices.Sorted(maps.Keys(l.Phrases)) {
		if !slices.Contains(phraseTags, t) {
			err = errors.Join(err, fmt.Errorf("%q is not a kind of phrase", t))
		}
		err = errors.Join(err, l.phrases.add(l, l.Phrases[t], meaning{tag: t}))
	}
	for _, n := range slices.Sorted(maps.Keys(l.Counts)) {
		err = errors.Join(err, l.phrases.add(l, l.Counts[n], meaning{tag: tagCount, value: n}))
	}
	l.hints = newHintbook(l.Hints)
	l.addGoods(tagProduct, l.Products)
	l.addGoods(tagTrait, l.Traits)
	return l, err
}

func (l *language) learn(key string) {
	if stem, isStem := strings.CutSuffix(key, "*"); isStem {
		l.stems[stem] = true
	} else {
		l.known[key] = true
	}
}

// recognise mends slang and slips, and gives each token its keys.
func (l *language) recognise(tokens []token) {
	for i := range tokens {
		t := &tokens[i]
		t.word = cmp.Or(l.rewrites[t.word], t.word)
		if t.keys = l.keys(*t); t.script == letters && !l.knows(*t) {
			t.word = l.speller.correct(t.word)
			t.keys = l.keys(*t)
		}
	}
}

// unglue parts two words that were typed as one, if one of them is a word whose spelling we mend.
func (l *language) unglue(tokens []token) []token {
	parted := make([]token, 0, len(tokens))
	for _, t := range tokens {
		if t.script == letters && len(t.word) <= maxWord && len(t.word) == t.end-t.start && !l.known[t.word] && l.speller.correct(t.word) == t.word {
			for i := 2; i < len(t.word)-1; i++ {
				if a, b := t.word[:i], t.word[i:]; l.speller.has(a) && (l.common[b] || l.speller.has(b)) || l.common[a] && l.speller.has(b) {
					first := t
					first.word, first.end = a, t.start+i
					parted, t.word, t.start, t.pause = append(parted, first), b, first.end, space
					break
				}
			}
		}
		parted = append(parted, t)
	}
	return parted
}

func (l *language) keys(t token) []string {
	if t.script == digits {
		return []string{t.word, anyNumber}
	}
	keys := []string{t.word}
	for n := 3; n <= min(len(t.word), maxWord) && t.script == letters; n++ {
		if l.stems[t.word[:n]] {
			keys = append(keys, t.word[:n]+"*")
		}
	}
	return keys
}

func (l *language) knows(t token) bool {
	return l.known[t.word] || len(t.keys) > 1 || t.script == symbol || l.known[l.root(t.word)]
}
