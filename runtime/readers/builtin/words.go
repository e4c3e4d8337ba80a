package builtin

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/samber/lo"
	"golang.org/x/text/unicode/norm"

	"github.com/refundry/refundry/domain/languages"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/runtime/readers/exact"
)

// kind is what a phrase means. Each is a key of reading.yaml, and so is each reason and each number up to ten.
type kind string

const (
	asks      kind = "asks"
	sendsBack kind = "sends_back"
	whole     kind = "whole"
	theOrder  kind = "order"
	arrived   kind = "arrived"
	keepsRest kind = "keeps_rest"
	ofThe     kind = "of_the"
	signOff   kind = "sign_off"
	harmless  kind = "harmless"
	mayAsk    kind = "may_ask"
	// common words tell the language. A ticket that has one is not plain.
	common       kind = "common"
	refundStatus kind = "refund_status"
	orderStatus  kind = "order_status"
	policyAsked  kind = "policy_question"

	// These are not in reading.yaml.
	goods   kind = "(goods)"
	number  kind = "(number)"
	unknown kind = "(unknown)"
)

// word is a word in lower case and without accents, a number, or one Chinese character.
type word struct {
	exact.Span
	text string
}

// A question mark and a stop are left out, but the signs of an amount are words that no list has.
var wordPattern = regexp.MustCompile(`\p{Han}|(?:[^\p{Han}\P{L}]\pM*)+|\pN+|[\p{Sc}%％]`)

func split(text string) []word {
	return lo.Map(wordPattern.FindAllStringIndex(text, -1), func(at []int, _ int) word {
		plain := strings.Map(func(r rune) rune {
			return lo.Ternary(unicode.Is(unicode.Mn, r), -1, unicode.ToLower(r))
		}, norm.NFKD.String(text[at[0]:at[1]]))
		return word{exact.Span{Start: at[0], End: at[1]}, plain}
	})
}

func keyOf(words []word) string {
	return strings.Join(lo.Map(words, func(w word, _ int) string { return w.text }), " ")
}

// maxPhrase is the most words of a phrase, or of a product's name.
const maxPhrase = 8

// language is the phrases of one reading.yaml.
type language struct {
	code    notice.Language
	phrases map[string]kind
	// words are those of all its phrases.
	words map[string]bool
}

var allLanguages = sync.OnceValue(func() []language {
	return languages.Load("reading.yaml", func(code languages.Code, file map[kind]string) (language, error) {
		l := language{notice.Language(code), map[string]kind{}, map[string]bool{}}
		for meaning, list := range file {
			for phrase := range strings.SplitSeq(list, ",") {
				words := split(phrase)
				if _, twice := l.phrases[keyOf(words)]; twice || len(words) == 0 || len(words) > maxPhrase {
					return l, fmt.Errorf("%q is empty, too long, or listed twice", phrase)
				}
				l.phrases[keyOf(words)] = meaning
				for _, w := range words {
					l.words[w.text] = true
				}
			}
		}
		return l, nil
	})
})

func (l language) knows(words []word) int {
	return lo.CountBy(words, func(w word) bool { return l.words[w.text] })
}

// languageOf picks the one that knows most of the words. A tie goes to English.
func languageOf(words []word) language {
	score := func(l language) int { return 2*l.knows(words) + lo.Ternary(l.code == notice.English, 1, 0) }
	return slices.MaxFunc(allLanguages(), func(a, b language) int { return score(a) - score(b) })
}

// foreign reports whether the language knows so few of the words that they are likely in another.
func (l language) foreign(words []word) bool {
	const leastWords = 3
	words = lo.Reject(words, func(w word, _ int) bool { return strings.ContainsAny(w.text, "0123456789") })
	return len(words) >= leastWords && 3*l.knows(words) < len(words)
}
