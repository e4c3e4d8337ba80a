package builtin

import (
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/ticket"
)

// maxRead bounds the bytes of a body that are read. A longer message of the customer's own goes to a person.
const maxRead = 12_000

// maxSentence bounds the tokens of a sentence, since some rules compare each of its phrases with every other.
const maxSentence = 120

// message is the customer's own words: the subject, then the body less quoted mail, signature and
// anything addressed to the software.
type message struct {
	language *language
	tokens   []token
	cues     []cue
	// taken marks the tokens that belong to a longer phrase, such as "small" in "too small".
	taken []bool
	// aside is what was set aside as quoted. It may still tell which order is meant.
	aside *message
	// cut is set if there is more of the customer's own text than is read.
	cut bool
}

func parse(t ticket.Ticket) *message {
	text := t.Body[:min(len(t.Body), maxRead)]
	subject := tokenize(t.Subject[:min(len(t.Subject), ticket.MaxSubject)])
	for i := range subject {
		subject[i].inSubject = true
	}
	var lines [][]token
	var quoted []token
	endsQuoted := false
	for _, line := range splitLines(tokenize(text)) {
		lead := text[strings.LastIndexByte(text[:line[0].start], '\n')+1 : line[0].start]
		if endsQuoted = strings.HasPrefix(strings.TrimSpace(lead), ">"); endsQuoted {
			quoted = append(quoted, line...)
		} else {
			lines = append(lines, line)
		}
	}
	l := detect(slices.Concat(lines...), t.Language)
	if len(lines) < 2 && len(slices.Concat(lines...)) <= l.Brief {
		l = detect(slices.Concat(subject, slices.Concat(lines...)), t.Language)
	}
	for i, line := range lines {
		lines[i] = l.unglue(line)
	}
	l.recognise(quoted)
	l.recognise(subject)
	m := &message{language: l, cut: len(t.Body) > maxRead && !endsQuoted}
	if slices.ContainsFunc(l.phrases.find(subject), func(c cue) bool { return c.tag == tagReply && c.from == 0 }) && len(lines) > 0 {
		subject, quoted = nil, append(subject, quoted...)
	}
	m.tokens = subject
	quoted = append(quoted, m.addBody(text, lines)...)
	m.analyse()
	m.aside = &message{language: l, tokens: quoted}
	return m
}

func splitLines(tokens []token) (lines [][]token) {
	from := 0
	for i := 1; i <= len(tokens); i++ {
		if i == len(tokens) || tokens[i].pause == newline {
			lines, from = append(lines, tokens[from:i]), i
		}
	}
	return lines
}

// addBody takes the customer's own lines, and returns the rest.
func (m *message) addBody(text string, lines [][]token) (aside []token) {
	const wrapped = 60 // a line this long that ends with no stop was broken by a mail program
	quoting, signed, begun := false, false, false
	for n, line := range lines {
		m.language.recognise(line)
		speaks := false
		if n > 0 {
			above := lines[n-1]
			between := text[above[len(above)-1].end:line[0].start]
			signed = signed || strings.Contains(between, "\n--\n") || strings.Contains(between, "\n-- \n")
			if strings.Trim(between, " ") == "\n" && above[len(above)-1].end-above[0].start >= wrapped && line[0].script == letters {
				line[0].pause = space
			}
		}
		for _, c := range m.language.phrases.find(line) {
			switch {
			case c.tag == tagQuote && begun:
				quoting, m.cut = true, false
			case c.tag == tagSignOff && begun && c.from == 0 && (c.to == len(line) || c.to > 2 && len(line) < c.to+4):
				signed = true
			case c.tag == tagInstruction && c.from < len(line):
				for line = line[:c.from+1]; len(line) > 1 && line[len(line)-1].pause < comma; {
					line = line[:len(line)-1]
				}
				line = line[:len(line)-1]
			case slices.Contains(afterthoughts, c.tag):
				speaks = true
			}
		}
		if quoting || signed && !speaks {
			aside = append(aside, line...)
		} else if len(line) > 0 {
			if !begun {
				line[0].pause = newline
			}
			m.tokens, begun = append(m.tokens, line...), true
		}
	}
	return aside
}

// afterthoughts keep a line below the signature in the message, as a postscript.
var afterthoughts = []tag{tagRefund, tagReturn, tagCancel, tagDemand, tagWithdrawn, tagKeep, tagExchange, tagDamaged, tagAutomatic}

// analyse finds the phrases, and numbers the sentences, clauses and segments.
func (m *message) analyse() {
	m.cues = m.language.phrases.find(m.tokens)
	m.taken = make([]bool, len(m.tokens))
	for _, c := range m.cues {
		for i := c.from; i < c.to && c.to-c.from > 1 && c.tag != tagWhole; i++ {
			m.taken[i] = m.taken[i] || c.own>>(i-c.from)&1 == 1
		}
	}
	turns := make([]bool, len(m.tokens))
	for _, c := range m.all(tagAnd, tagBut, tagExcept) {
		turns[c.from] = true
	}
	sentence, clause, segment, run := 0, 0, 0, 0
	for i := range m.tokens {
		t := &m.tokens[i]
		if run++; t.pause >= stop || run > maxSentence {
			sentence, run, t.pause = sentence+1, 0, max(t.pause, stop)
		}
		if t.pause >= comma {
			clause++
		}
		if t.pause >= comma || turns[i] {
			segment++
		}
		t.sentence, t.clause, t.segment = sentence, clause, segment
	}
}
