package builtin

// maxGrunt is the size in bytes of a text, such as "hmm", that is too short to be in any language.
const maxGrunt = 3

// foreign reports whether the ticket is in a language that the reader does not have.
// It is taken to be if the reader knows at most half of its words.
func (r *reader) foreign() bool {
	words, known, size := 0, 0, 0
	for _, t := range r.tokens {
		if t.script != letters && t.script != ideograph {
			continue
		}
		words++
		size += len(t.word)
		if r.language.knows(t) {
			known++
		}
	}
	return size > maxGrunt && 2*known <= words
}
