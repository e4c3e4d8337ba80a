package builtin

import (
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/ticket"
)

// detect picks the language that knows most of the words, and counts the commonest twice.
// A tie goes to the stated language, and then to English.
func detect(tokens []token, stated notice.Language) *language {
	var best *language
	most := -1
	for _, l := range allLanguages() {
		score := 0
		for _, t := range tokens {
			switch {
			case t.script == digits || t.script == symbol:
			case l.common[t.word]:
				score += 4
			case l.known[t.word] || len(l.keys(t)) > 1:
				score += 2
			}
		}
		if l.code == stated.Known() {
			score++
		}
		if score > most {
			best, most = l, score
		}
	}
	return best
}

// glance tells a ticket's language from its first words alone.
func glance(t ticket.Ticket) notice.Language {
	const enough = 160
	if t.Language != "" || t.Subject == "" && t.Body == "" {
		return t.Language.Known()
	}
	return detect(tokenize(t.Subject[:min(enough, len(t.Subject))]+"\n"+t.Body[:min(enough, len(t.Body))]), "").code.Known()
}
