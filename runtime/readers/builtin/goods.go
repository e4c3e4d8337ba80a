package builtin

import (
	"maps"
	"slices"
	"strings"
)

func (m meaning) term() string { return string(m.tag) + ":" + m.name }

func (l *language) addGoods(kind tag, groups map[string]string) {
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		for name := range strings.FieldsSeq(groups[group]) {
			key := ""
			for _, t := range tokenize(name) {
				if _, begun := l.goods[key]; !begun {
					l.goods[key] = nil
				}
				key += l.root(t.word) + " "
				l.known[t.word], l.known[l.root(t.word)] = true, true
			}
			if means := (meaning{tag: kind, name: group}); !slices.Contains(l.goods[key], means) {
				l.goods[key] = append(l.goods[key], means)
			}
		}
	}
}

// goodsIn finds the longest names of products and traits. It tries every language, since a shop's titles
// need not be in its customer's.
func goodsIn(tokens []token) (found []cue) {
	for _, l := range allLanguages() {
		found = append(found, l.goodsIn(tokens)...)
	}
	return found
}

func (l *language) goodsIn(tokens []token) (found []cue) {
	for from := 0; from < len(tokens); {
		var longest []meaning
		key, end := "", from+1
		for to := from; to < len(tokens) && (to == from || tokens[to].pause < comma); to++ {
			key += l.root(tokens[to].word) + " "
			meanings, begun := l.goods[key]
			if !begun {
				break
			}
			if meanings != nil {
				longest, end = meanings, to+1
			}
		}
		for _, means := range longest {
			found = append(found, cue{meaning: means, span: span{from, end}})
		}
		from = end
	}
	return found
}
