package learned

import (
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote"
)

// doubtLookalikes doubts a request for one of several variants of a product, unless the text spells out a word that
// only that variant has. The network mixes such lines up, and is sure of itself when it does.
func (r *reader) doubtLookalikes(items []quote.Item, o order.Order) {
	asked := quote.Request{Items: items}.Units()
	if o.Whole(asked) && len(r.phrases(goodsTag)) == 0 {
		return
	}
	said := wordsOf(r.text.Own)
	for _, variants := range lo.GroupBy(o.Lines, productOf) {
		chosen, others := lo.FilterReject(variants, func(l order.Line, _ int) bool { return asked[l.ID] > 0 })
		if len(variants) == 1 || len(chosen) == 0 {
			continue
		}
		shared := lo.FlatMap(others, func(l order.Line, _ int) []string { return wordsOf(l.Name()) })
		own := lo.Without(wordsOf(chosen[0].Name()), shared...)
		if len(chosen) > 1 || !slices.ContainsFunc(own, func(word string) bool { return slices.Contains(said, word) }) {
			r.unsure(agent.WhichGoods)
		}
	}
}

// productOf is a line's title without the variant that some exports put into it.
func productOf(l order.Line) string {
	title, _, _ := strings.Cut(l.Title, " - ")
	return strings.ToLower(title)
}

var wordPattern = regexp.MustCompile(`\p{Han}|[\p{Latin}\d]+`)

func wordsOf(text string) []string { return wordPattern.FindAllString(strings.ToLower(text), -1) }
