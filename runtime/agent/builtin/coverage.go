package builtin

// foreign reports whether the ticket is in a language that the reader does not have.
// It is taken to be if the reader knows at most half of its words.
func (r *reader) foreign() bool {
	words, known := 0, 0
	for _, t := range r.tokens {
		if t.script != letters && t.script != ideograph {
			continue
		}
		words++
		if r.language.knows(t) {
			known++
		}
	}
	return words > 0 && 2*known <= words
}
