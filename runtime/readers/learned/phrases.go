package learned

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/runtime/readers/exact"
)

// phrase is some neighbouring tokens that have one tag.
type phrase struct {
	exact.Span
	words string
}

// phrases lists those with a tag. Each is widened to whole words, since the network tags pieces of them.
func (r *reader) phrases(wanted tag) (found []phrase) {
	own := r.text.Own
	for _, token := range r.opinion.Tokens {
		likely, _ := likeliest(token.Tags)
		if tag(likely) != wanted || token.Start == token.End {
			continue
		}
		at := exact.Span{Start: len(strings.TrimRightFunc(own[:token.Start], spaced)), End: token.End}
		if last, _ := utf8.DecodeLastRuneInString(own[:at.End]); spaced(last) {
			at.End = len(own) - len(strings.TrimLeftFunc(own[at.End:], spaced))
		}
		if first, _ := utf8.DecodeRuneInString(own[token.Start:]); !spaced(first) {
			at.Start = token.Start
		}
		last := len(found) - 1
		if last < 0 || at.Start > found[last].End+1 {
			found = append(found, phrase{Span: at})
			last++
		}
		found[last].End = at.End
		found[last].words = own[found[last].Start:at.End]
	}
	return found
}

// spaced reports whether a character belongs to a word that spaces set apart.
func spaced(char rune) bool { return unicode.In(char, unicode.Latin, unicode.Digit) }

// markPhrases marks the deciding words.
func (r *reader) markPhrases() {
	aspects := []agent.Aspect{
		askTag: agent.TheIntent, whyTag: agent.TheReason, forTag: agent.TheRemedy, sumTag: agent.TheRemedy,
		goodsTag: agent.TheLines,
	}
	for t := askTag; t <= goodsTag; t++ {
		for _, p := range r.phrases(t) {
			r.Marks = append(r.Marks, r.text.Mark(aspects[t], p.Span))
		}
	}
	r.Marks = r.text.Tidy(r.Marks)
}
