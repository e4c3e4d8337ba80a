// Package exact is the part of reading a ticket that needs no judgement: which words are the customer's own, and which
// order a number names. Both built-in readers use it. It imports only agent and the pure packages.
package exact

import (
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/ticket"
)

// maxText bounds the bytes that are read.
const maxText = 12_000

var (
	// contactForm is the start of a contact form's mail: one line, the sender's details, and the message's label.
	contactForm = regexp.MustCompile(`(?i)\A\s*(.*\n\s*)?` +
		`((name|nombre|nom|姓名|e-?mail|correo|邮箱|phone|teléfono|telefon|téléphone|电话|country code)` +
		` ?[:：]\s*.*\n\s*){2,}` +
		`(body|message|comment|mensaje|nachricht|留言) ?[:：]`)
	replyPrefix = regexp.MustCompile(`(?i)^\s*(re|aw|回复|答复) ?[:：]`)
	// historyHeading begins a quotation that has no marks of its own. In mail, the import has marked those already.
	historyHeading = regexp.MustCompile(`(?i)\d.*(wrote|escribió|schrieb .*|a écrit|写道) ?[:：]\s*$` +
		`|^-{2,}.*(origin|ursprünglich|原始邮件).*-{2,}\s*$`)
)

// Text is a ticket's subject and body as one string. The learned reader was trained on this form.
type Text struct {
	all string
	// Own has spaces in place of what the customer did not write now, so its offsets are those of all.
	Own string
	// Cut is set if Own lacks the end of their words.
	Cut bool
	// bodyAt is where the body begins.
	bodyAt int
}

// TextOf joins a ticket's subject and body.
func TextOf(t ticket.Ticket) Text {
	subject := t.Subject
	if subject != "" {
		subject += ". "
	}
	body := withoutForm(ownLines(t.Body))
	own := subject + body
	if replyPrefix.MatchString(subject) && strings.TrimSpace(body) != "" {
		own = blank(subject) + body
	}
	own = strings.TrimRight(own, " \n")
	return Text{all: subject + t.Body, Own: head(own, maxText), Cut: len(own) > maxText, bodyAt: len(subject)}
}

func head(s string, bytes int) string { return strings.ToValidUTF8(s[:min(len(s), bytes)], "") }

func blank(s string) string { return strings.Repeat(" ", len(s)) }

func withoutForm(body string) string {
	form := contactForm.FindString(head(body, maxText))
	return blank(form) + body[len(form):]
}

// ownLines blanks quoted mail out. A signature stays, since a postscript may follow it.
func ownLines(body string) string {
	var own strings.Builder
	begun, below := false, false
	lines := strings.SplitAfter(body, "\n")
	for i, line := range lines {
		heading := begun && historyHeading.MatchString(line)
		// Under a quotation that has marks, the customer may go on.
		below = below || heading && !startsQuoted(lines[i+1:])
		if below || heading || startsQuoted(lines[i:i+1]) {
			line = blank(line)
		}
		begun = begun || strings.TrimSpace(line) != ""
		own.WriteString(line)
	}
	return own.String()
}

func startsQuoted(lines []string) bool {
	for _, line := range lines {
		if text := strings.TrimSpace(line); text != "" {
			return text[0] == '>'
		}
	}
	return false
}

// Span is some bytes of a text.
type Span struct{ Start, End int }

// Mark places a span in the subject or the body.
func (t Text) Mark(decided agent.Aspect, at Span) agent.Mark {
	if at.Start >= t.bodyAt {
		return agent.Mark{Decided: decided, Start: at.Start - t.bodyAt, End: at.End - t.bodyAt}
	}
	last := t.bodyAt - len(". ")
	return agent.Mark{Decided: decided, InSubject: true, Start: min(at.Start, last), End: min(at.End, last)}
}

// Tidy puts marks in reading order and drops overlaps, so that a page can draw them in one pass.
func (t Text) Tidy(marks []agent.Mark) []agent.Mark {
	offset := func(m agent.Mark) int { return lo.Ternary(m.InSubject, 0, t.bodyAt) }
	slices.SortStableFunc(marks, func(a, b agent.Mark) int { return offset(a) + a.Start - offset(b) - b.Start })
	end := 0
	return lo.Filter(marks, func(m agent.Mark, _ int) bool {
		free := offset(m)+m.Start >= end && m.Start < m.End
		if free {
			end = offset(m) + m.End
		}
		return free
	})
}
