package builtin

// maxHits bounds the words that are matched against lines, so that the work grows with the text plus the
// orders, and not with their product.
const maxHits = 160

// hit is a word or a name that some lines answer to.
type hit struct {
	span
	lines map[*entry]weight
	// inOrder lists the same lines in a fixed order.
	inOrder []*entry
	best    weight
}

func (r *reader) hits(index map[string][]*entry) (hits []hit) {
	byStart := make([][]cue, len(r.tokens))
	for _, c := range goodsIn(r.tokens) {
		byStart[c.from] = append(byStart[c.from], c)
	}
	for i, t := range r.tokens {
		h := hit{span: span{i, i + 1}}
		look := func(term string, to int) {
			for _, e := range index[term] {
				if h.lines == nil {
					h.lines = map[*entry]weight{}
				}
				if h.lines[e] == 0 {
					h.inOrder = append(h.inOrder, e)
				}
				h.lines[e] += e.terms[term]
				h.best, h.to = max(h.best, e.terms[term]), max(h.to, to)
			}
		}
		if r.taken[i] || t.script == digits && r.isPrice(i) || r.language.links[t.word] && byStart[i] == nil {
			continue
		}
		term, n := r.language.term(r.tokens, i)
		look(term, i+n)
		for _, c := range byStart[i] {
			look(c.term(), c.to)
		}
		if t.script == ideograph && h.lines == nil && !r.language.common[t.word] {
			look(t.word, i+1)
		}
		if to := i + 1; t.script == letters {
			for to < min(len(r.tokens), i+6) && r.tokens[to].pause == joined {
				to++
			}
			if to > i+1 {
				look(spelled(r.tokens[i:to]), to)
			} else if to < len(r.tokens) && r.tokens[to].script == letters && h.lines == nil {
				look(r.language.root(t.word+r.tokens[to].word), to+1) // "head phones"
			}
		}
		if h.lines == nil && t.script == letters && len(t.word) >= 5 && !r.language.knows(t) {
			look(r.misspelt(index, t.word), i+1)
		}
		if h.lines != nil {
			if hits = append(hits, h); len(hits) > maxHits {
				r.cut = true
				r.unsure(tooLong)
				return nil
			}
		}
	}
	return hits
}

// misspelt finds the main noun that word is with one letter added, dropped or swapped.
func (r *reader) misspelt(index map[string][]*entry, word string) string {
	for i := 1; i < len(word) && len(word) <= maxWord; i++ {
		tries := []string{word[:i] + word[i+1:], word[:i+1] + word[i:]}
		if i+1 < len(word) {
			tries = append(tries, word[:i]+word[i+1:i+2]+word[i:i+1]+word[i+2:])
		}
		for _, vowel := range []string{"a", "e", "i", "o", "u"} {
			tries = append(tries, word[:i]+vowel+word[i:])
		}
		for _, try := range tries {
			if term := r.language.root(try); len(index[term]) > 0 && index[term][0].head == term {
				return term
			}
		}
	}
	return ""
}
