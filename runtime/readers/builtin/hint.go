package builtin

import (
	"maps"
	"slices"
	"strings"
)

// maxHint bounds the tokens of a hint.
const maxHint = 4

// hintbook lists the topics that a word, a stem or a short phrase has to do with. Only the classifier sees hints:
// they let what it learns of one word count for the rest of the topic, in every language. No rule rests on them,
// so the lists can be broad.
type hintbook map[string][]string

func newHintbook(topics map[string]string) hintbook {
	book := hintbook{}
	for _, topic := range slices.Sorted(maps.Keys(topics)) {
		for hint := range strings.FieldsSeq(topics[topic]) {
			key := strings.Join(wordsOf(tokenize(hint)), " ")
			if strings.HasSuffix(hint, "*") {
				key += "*"
			}
			book[key] = append(book[key], topic)
		}
	}
	return book
}

// topics are those of the hints that the tokens begin with.
func (b hintbook) topics(tokens []token) (found []string) {
	key := tokens[0].word
	for n := 3; n <= min(len(key), maxWord) && tokens[0].script == letters; n++ {
		found = append(found, b[key[:n]+"*"]...)
	}
	found = append(found, b[key]...)
	for i := 1; i < min(len(tokens), maxHint) && tokens[i].pause < comma; i++ {
		key += " " + tokens[i].word
		found = append(found, b[key]...)
	}
	return found
}
