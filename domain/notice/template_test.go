package notice_test

import (
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/notice"
)

func TestEveryBuiltInTemplateCanBeSavedAsItIsAndPreviewed(t *testing.T) {
	for _, spec := range notice.Specs {
		for _, language := range notice.Languages() {
			typed := notice.Typed(spec.Kind, language, strings.ReplaceAll(notice.Templates{}.Find(spec.Kind, language).Text, "\n", "\r\n"))
			preview := notice.Writer{Name: "Acme"}.Preview(typed).String()
			if err := typed.Check(); err != nil || typed.Edited() || !strings.Contains(preview, "Ana Example") || strings.Contains(preview, "{") {
				t.Errorf("%s in %s: %v, edited %t\n%s", spec.Kind, language, err, typed.Edited(), preview)
			}
		}
	}
}

func TestATemplateIsRefusedWithItsFault(t *testing.T) {
	for text, want := range map[string]string{
		"Hello":                                           "must contain {reason}",
		"{reason} {total}":                                "{total} is not a field",
		"{reason} for { order }":                          "A brace stands outside a field",
		"Sorry :{ {reason}":                               "A brace stands outside a field",
		"{reason} Here is $5":                             "“$5” looks like an amount",
		"{reason} Here is USD 5.50.":                      "“USD 5.50” looks like an amount",
		"{reason} With VAT 5 EUR":                         "“5 EUR” looks like an amount",
		"{reason} Son 20 euros":                           "“20 euros” looks like an amount",
		"{reason} 退您50元":                                  "“50元” looks like an amount",
		"{reason} Your refund of {amount} has been sent.": "{money} says where that goes",
		"{money} {reason} {money}":                        "Keep one {money}",
	} {
		if err := notice.Typed(notice.Question, notice.English, text).Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestThePhraseCheckOnlyHints(t *testing.T) {
	for text, hint := range map[string]string{
		"Shipping costs are not refunded.":      "are not refunded",
		"We will refund you today.":             "will refund",
		"Send the 2 USB cables under RMA 1042.": "",
	} {
		template := notice.Typed(notice.Reminder, notice.English, text)
		if err := template.Check(); err != nil || template.Hint() != hint {
			t.Errorf("%q: got %v and the hint %q, want %q", text, err, template.Hint(), hint)
		}
	}
}
