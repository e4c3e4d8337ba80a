package notice

import "strings"

// LinkMark stands for the customer's link in a notice's text. The link opens their request, so it is put in only as
// the notice is sent, and is never stored.
const LinkMark = "[the customer's link]"

// Page is what a notice says of the returns page.
type Page struct {
	// Number is that of the return.
	Number string
	// HasLabel is set if the page will have a prepaid label.
	HasLabel bool
}

type pagePhrases struct {
	ByKind map[Kind]string `json:"by_kind"`
	// Label takes the place of the phrase for return instructions.
	Label string `json:"label"`
}

// pageParagraph leads the customer to the returns page, if the shop has one and the notice has a use for it.
func (w filler) pageParagraph(kind Kind) string {
	phrase := w.say.Page.ByKind[kind]
	if w.Page == nil || phrase == "" {
		return ""
	}
	if w.Page.HasLabel && kind == Return {
		phrase = w.say.Page.Label
	}
	return fill(phrase, "number", w.Page.Number) + "\n" + LinkMark
}

// HasLink reports whether a notice's text waits for the customer's link.
func HasLink(text string) bool { return strings.Contains(text, "\n"+LinkMark) }

// WithLink is a notice's text as the customer gets it.
func WithLink(text, link string) string { return strings.Replace(text, "\n"+LinkMark, "\n"+link, 1) }
