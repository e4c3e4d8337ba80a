package builtin

import (
	"slices"
	"strconv"
	"strings"

	"github.com/refundry/refundry/runtime/readers/builtin/linear"
)

// features describes the customer's words, and what the rules made of them, to the classifier.
// It knows nothing of the orders, as the examples have none. Each group's length was chosen by cross-validation.
func (r *reader) features() []linear.Term {
	topics, pairs := r.hintFeatures()
	return slices.Concat(
		linear.Group(r.wordFeatures(), 2.5), linear.Group(r.letterFeatures(), 2), linear.Group(r.requestFeatures(), 1.2),
		linear.Group(r.phraseFeatures(), 1.2), linear.Group(r.reasonFeatures(), 1), linear.Group(r.verdictFeatures(), 0.6),
		linear.Group(topics, 1.8), linear.Group(pairs, 1.2),
	)
}

// wordFeatures are runs of up to three words, pairs with a gap, and words under a "not" or in a question.
func (r *reader) wordFeatures() []linear.Feature {
	found := make([]linear.Feature, 0, 6*len(r.tokens))
	var last, second, third, mood string
	denied := 0
	for i, t := range r.tokens {
		if t.pause >= comma || i == 0 {
			last, second, third, mood, denied = "^", "", "", "", 0
			if r.isQuestion(r.clause(i)) {
				mood = "?"
			}
		}
		word := t.word
		if t.script == digits {
			word = anyNumber
		}
		found = append(found, linear.Hash("word", word), linear.Hash("pair", last, word), linear.Hash("mood", mood, word))
		if second != "" {
			found = append(found, linear.Hash("run", second, last, word), linear.Hash("gap", second, word))
		}
		if third != "" {
			found = append(found, linear.Hash("gap", third, word))
		}
		if denied--; denied >= 0 {
			found = append(found, linear.Hash("not", word))
		}
		if r.holds(span{i, i + 1}, tagNot) {
			denied = 4
		}
		if i+1 == len(r.tokens) || r.tokens[i+1].pause >= comma {
			found = append(found, linear.Hash("pair", word, "."))
		}
		last, second, third = word, last, second
	}
	return found
}

// letterFeatures are pieces of words, which carry over to other endings and to slips. An ideograph is
// such a piece already.
func (r *reader) letterFeatures() []linear.Feature {
	found := make([]linear.Feature, 0, 10*len(r.tokens))
	for i, t := range r.tokens {
		if t.script == ideograph {
			found = append(found, linear.Hash("piece", t.word))
			if i > 0 && t.pause == joined {
				found = append(found, linear.Hash("piece", r.tokens[i-1].word, t.word))
			}
		}
		if t.script != letters || len(t.word) > maxWord {
			continue
		}
		word := "<" + t.word + ">"
		for n := 3; n <= 5; n++ {
			for from := 0; from+n <= len(word); from++ {
				found = append(found, linear.Hash("piece", word[from:from+n]))
			}
		}
	}
	return found
}

// grammarTags say nothing alone of what is asked.
var grammarTags = []tag{tagThe, tagArticle, tagPronoun, tagAnd, tagOutOf, tagUnit, tagLabel, tagCount}

// phraseFeatures are the kinds of phrase, alone and in sequence. They are the same in every language.
func (r *reader) phraseFeatures() []linear.Feature {
	var found []linear.Feature
	var last, lastRequest string
	requests := 0
	for _, c := range r.cues {
		if slices.Contains(grammarTags, c.tag) {
			continue
		}
		name := string(c.tag)
		if slices.Contains(requestTags, c.tag) && requests < maxRequests {
			name += strconv.Itoa(int(r.stance(c)))
			found = append(found, linear.Hash("tag", string(c.tag)))
			lastRequest, requests = name, requests+1
		} else if r.negated(c) {
			name = "not " + name
		}
		found = append(found, linear.Hash("tag", name), linear.Hash("tags", last, name), linear.Hash("after", lastRequest, name))
		last = name
	}
	return append(found, linear.Hash("last request", lastRequest))
}

// verdictFeatures are the intent, the doubt and the reason that the rules give.
func (r *reader) verdictFeatures() []linear.Feature {
	scratch := reader{message: r.message, ticket: r.ticket}
	intent, reason := string(r.Intent), string(scratch.readReason())
	doubt := r.Doubt.Text().String() // the weights were trained on the English sentence
	return []linear.Feature{
		linear.Hash("language", string(r.language.code)), linear.Hash("intent", intent), linear.Hash("doubt", intent, doubt),
		linear.Hash("reason", intent, reason), linear.Hash("reason", reason),
	}
}

// requestFeatures are the words around each phrase that may ask for something: who cancels what.
func (r *reader) requestFeatures() []linear.Feature {
	const reach = 4
	var found []linear.Feature
	said := r.all(requestTags...)
	for _, c := range said[:min(len(said), maxRequests)] {
		clause, kind := r.clause(c.from), string(c.tag)
		// The accent tells "cancelo" from "canceló".
		written := r.source(c.from)[r.tokens[c.from].start:r.tokens[c.from].end]
		found = append(found, linear.Hash("written", strings.ToLower(written)))
		for i := max(clause.from, c.from-reach); i < min(clause.to, c.to+reach); i++ {
			side := "before"
			if i >= c.from {
				side = "after"
			}
			found = append(found, linear.Hash(side, kind, r.tokens[i].word), linear.Hash(side, r.tokens[i].word))
			for _, near := range r.within(span{i, i + 1}, phraseTags...) {
				found = append(found, linear.Hash(side, kind, "tag", string(near.tag)))
			}
		}
		found = append(found, linear.Hash("object", kind, strconv.FormatBool(r.namesGoods(clause)), strconv.FormatBool(r.isQuestion(clause))))
	}
	return found
}

// reasonFeatures are the kinds of phrase that bear on why, apart from the rest so that a long letter does not thin them out.
func (r *reader) reasonFeatures() []linear.Feature {
	var found []linear.Feature
	for _, c := range r.affirmed(tagDamaged, tagWrong, tagMissing, tagNotReceived, tagDuplicate, tagMind, tagOwnMistake, tagComplaint, tagCancel, tagUnwanted) {
		if c.tag != tagWrong || !r.has(tagOwnMistake) {
			found = append(found, linear.Hash("why", string(c.tag)))
		}
	}
	if len(found) == 0 {
		return []linear.Feature{linear.Hash("unexplained", strconv.Itoa(min(4, r.unknownWords()*2/r.language.Brief)))}
	}
	return found
}

// hintFeatures are the topics that the words touch on, and each pair of them in the order told.
func (r *reader) hintFeatures() (topics, pairs []linear.Feature) {
	var seen []string
	idle := r.all(tagNothing, tagUnshipped) // "if possible", "if it has not left yet"
	for i := range r.tokens {
		for _, topic := range r.language.hints.topics(r.tokens[i:]) {
			if slices.ContainsFunc(idle, func(c cue) bool { return c.holds(i) }) {
				topics = append(topics, linear.Hash("idle topic", topic))
				continue
			}
			topics = append(topics, linear.Hash("topic", topic))
			if r.follows(i, 3, tagNot) {
				topic = "not " + topic
				topics = append(topics, linear.Hash("topic", topic))
			}
			if slices.Contains(seen, topic) {
				topics = append(topics, linear.Hash("topic again", topic))
				continue
			}
			pairs = append(pairs, linear.Hash("topic", topic, string(r.Intent)))
			for _, earlier := range seen {
				pairs = append(pairs, linear.Hash("topics", earlier, topic))
			}
			seen = append(seen, topic)
		}
	}
	return topics, pairs
}
