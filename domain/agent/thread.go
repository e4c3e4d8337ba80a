package agent

import (
	"slices"
	"strings"
)

// joinAnswers puts the customer's answers, without the mail that they quote, under the ticket's text.
// It returns a function that drops the marks in them, since a page draws marks only on the ticket's own text.
func (r *run) joinAnswers() (dropMarks func()) {
	own := len(r.Ticket.Body)
	for _, answer := range r.Answers {
		quoted := func(line string) bool { return strings.HasPrefix(line, ">") }
		r.Ticket.Body += "\n\n" + strings.Join(slices.DeleteFunc(strings.Split(answer, "\n"), quoted), "\n")
	}
	return func() {
		r.Proposal.Marks = slices.DeleteFunc(r.Proposal.Marks, func(m Mark) bool { return !m.InSubject && m.End > own })
	}
}
