package notice

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/refundry/refundry/domain/fault"
)

// MaxTemplate is the longest template, in bytes.
const MaxTemplate = 8000

// Template is a shop's own text for one kind and language.
type Template struct {
	Kind     Kind     `json:"kind"`
	Language Language `json:"language"`
	Text     string   `json:"text"`
	// ApprovedBy is the id of the lead who approved it in advance, if one did.
	ApprovedBy string `json:"approved_by,omitempty"`
	// BeforeUpgrade is what the template was, if an upgrade changed it and no lead has saved it since.
	BeforeUpgrade *Template `json:"before_upgrade,omitempty"`
}

// Typed makes a template of what a form sent. Paragraphs are found by their plain line ends.
func Typed(kind Kind, language Language, text string) Template {
	text = strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))
	return Template{Kind: kind, Language: language, Text: text + "\n"}
}

// Edited reports whether the text differs from the built-in one.
func (t Template) Edited() bool { return t.Text != Templates{}.Find(t.Kind, t.Language).Text }

// Templates are a shop's own texts.
type Templates []Template

// Find returns the shop's template, or the built-in one.
func (t Templates) Find(kind Kind, language Language) Template {
	language = language.Known()
	for _, own := range t {
		if own.Kind == kind && own.Language == language {
			return own
		}
	}
	return Template{Kind: kind, Language: language, Text: language.phrases().Templates[kind]}
}

var field = regexp.MustCompile(`\{[^{}\s]*\}`)

// withdrawnFields gave amounts in templates that shops have stored, and that a lead may still paste in.
var withdrawnFields = []string{"{amount}", "{tenders}", "{fees}", "{status}"}

// Check refuses a template that lacks a field, invents one, or gives an amount.
func (t Template) Check() error {
	spec, known := t.Kind.Spec()
	refuse := fault.Invalid.Errorf
	switch {
	case !known || t.Language.Known() != t.Language:
		return refuse("There is no such template.")
	case !strings.ContainsFunc(t.Text, unicode.IsLetter) || len(t.Text) > MaxTemplate:
		return refuse("A template needs a text of at most %d bytes.", MaxTemplate)
	case t.ApprovedBy != "" && !spec.Routine:
		return refuse("This notice cannot be approved in advance.")
	case strings.Count(t.Text, MoneyField) > 1:
		return refuse("A notice says once where the money stands. Keep one %s.", MoneyField)
	}
	for _, name := range field.FindAllString(t.Text, -1) {
		if slices.Contains(withdrawnFields, name) {
			return refuse("%s is not a field. Amounts are in Refundry's own sentence on where the money stands, "+
				"and %s says where that goes.", name, MoneyField)
		}
		if !slices.Contains(spec.Fields(), name) {
			return refuse("%s is not a field of this notice. It has %s.", name, strings.Join(spec.Fields(), ", "))
		}
	}
	if strings.ContainsAny(field.ReplaceAllString(t.Text, ""), "{}") {
		return refuse("A brace stands outside a field. Write a field without spaces, like {order}.")
	}
	for _, name := range spec.Required {
		if !strings.Contains(t.Text, name) {
			return refuse("This notice must contain %s.", name)
		}
	}
	return CheckWords(t.Text)
}

// Hint returns words that may read as a promise of money, in a notice that goes out before any is paid.
// It refuses nothing.
func (t Template) Hint() string {
	if spec, _ := t.Kind.Spec(); spec.AfterMoney {
		return ""
	}
	return Promise(t.Text)
}
