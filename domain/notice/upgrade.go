package notice

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/refundry/refundry/domain/numerals"
)

// Upgraded converts a template from the time when templates could give amounts. A sentence that gives one makes way for
// Refundry's statement, and the other sentences stay. It returns t itself if there is nothing to convert.
//
// An approval in advance lasts unless a sentence of the shop's own is taken out: what is left may then mean
// something else, so a lead must read it first.
func (t Template) Upgraded() Template {
	if !givesAmount(t.Text) {
		return t
	}
	var text strings.Builder
	statement := "\n\n" + MoneyField + "\n\n"
	for _, sentence := range splitSentences(t.Text) {
		words := strings.TrimSpace(sentence)
		if !givesAmount(words) {
			text.WriteString(sentence)
			continue
		}
		if !slices.Contains(builtInSentences, words) {
			t.ApprovedBy = ""
		}
		text.WriteString(t.builtInFor(words))
		if words != "{fees}" {
			text.WriteString(statement)
			statement = ""
		}
		lineEnds := strings.Count(strings.TrimPrefix(sentence, words), "\n")
		text.WriteString(strings.Repeat("\n", lineEnds))
	}
	t.Text = strings.TrimSpace(paragraphBreak.ReplaceAllString(text.String(), "\n\n")) + "\n"
	return t
}

// builtInSentences are from the earlier built-in templates that could be approved in advance.
// The statement about money replaces them fully, so removing one keeps the approval.
var builtInSentences = []string{
	"{status}",
	"{fees}",
	"When it arrives we can review your request for {amount}.",
	"Cuando llegue podremos revisar su solicitud de {amount}.",
	"收到退货后，我们再审核您的 {amount} 退款申请。",
}

func givesAmount(text string) bool {
	withdrawn := slices.ContainsFunc(withdrawnFields, func(name string) bool { return strings.Contains(text, name) })
	return withdrawn || len(numerals.Amounts(text)) > 0
}

// builtInFor gives the built-in sentences for the required fields that go with a removed sentence.
func (t Template) builtInFor(removed string) string {
	spec, _ := t.Kind.Spec()
	var kept []string
	for _, sentence := range splitSentences(Templates{}.Find(t.Kind, t.Language).Text) {
		lost := func(name string) bool { return strings.Contains(sentence, name) && strings.Contains(removed, name) }
		if slices.ContainsFunc(spec.Required, lost) {
			kept = append(kept, strings.TrimSpace(sentence))
		}
	}
	return strings.Join(kept, " ")
}

var (
	// A field that gives whole sentences is a sentence by itself.
	sentenceField  = regexp.MustCompile(`\{(greeting|policy|not_refunded|address|reason|fees|status)\}\s*`)
	sentenceEnd    = regexp.MustCompile(`[.!?…]["”’»)]*\s+|[。！？][”」）]*\s*|\s*\n\s*`)
	paragraphBreak = regexp.MustCompile(`\s*\n\s*\n\s*`)
	// A sentence goes on after an abbreviation or a wrapped line, as in "approx. 5 days".
	// It does not go on into the next item of a list, such as "2."
	goesOn = regexp.MustCompile(`^(\p{Ll}|\d+[^\d.)])`)
	// A line that ends in a word is wrapped, if the next one opens with a field that gives part of a sentence.
	wrappedBeforeField = regexp.MustCompile(`^\p{L}\s*\{(amount|tenders|items|returns|order|date)\}`)
)

// splitSentences cuts a template into pieces that add up to it again. Each keeps the space that follows it.
func splitSentences(template string) []string {
	cuts := []int{0, len(template)}
	for _, at := range sentenceField.FindAllStringIndex(template, -1) {
		cuts = append(cuts, at...)
	}
	for _, at := range sentenceEnd.FindAllStringIndex(template, -1) {
		_, lastLetter := utf8.DecodeLastRuneInString(template[:at[0]])
		continues := goesOn.MatchString(template[at[1]:]) || wrappedBeforeField.MatchString(template[at[0]-lastLetter:])
		if !continues || paragraphBreak.MatchString(template[at[0]:at[1]]) {
			cuts = append(cuts, at[1])
		}
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	var pieces []string
	for i := 1; i < len(cuts); i++ {
		pieces = append(pieces, template[cuts[i-1]:cuts[i]])
	}
	return pieces
}
