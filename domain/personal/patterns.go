package personal

import (
	"regexp"
	"sync"
)

// shape is a pattern for one kind of detail: its last group, or else all that it matches.
type shape struct {
	kind    Kind
	pattern string
}

// shapes hold in every language. A <key> stands for the words that any language's personal.yaml has under it.
var shapes = []shape{
	// An order's number, even a mistyped one, and dates and amounts, which look like phone numbers.
	{Harmless, `(?i)<order>(?: ?<number>)?(?:[ :#]|<is>)*([a-z]{0,4}-?\d[\d\-]*)`},
	{Harmless, `#([A-Za-z]{0,4}-?\d{1,9})\b`},
	{Harmless, `\b(?:20\d\d[\-.][01]?\d[\-.][0-3]?\d|[0-3]?\d[\-.][0-3]?\d[\-.]20\d\d)\b`},
	{Harmless, `\p{Sc} ?\d[\d.,]{0,11}`},

	{Email, `[\p{Latin}\d._%+'\-]+@[\p{Latin}\d\-]+(?:\.[\p{Latin}\d\-]+)+`},
	{Email, `(?i)[\w.+\-]+ ?[\[(]at[\])] ?[\w\-]+(?:(?:\.| ?[\[(]dot[\])] ?| dot )[\w\-]+)+`},
	{Email, `(?m)^[> ]*<mail_header>: ?([^\n]+)`},
	{Link, `(?i)(?:https?://|www\.)[!-~]*[\w/=]`},

	{Payment, `\b(?:pi|ch|py|pm|re|cus|card|tok|txn|sk|rk|pk|whsec)_[\w\-+/=]{4,}`},
	{Payment, `\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){2,7}(?: ?\d{1,3})?\b`},
	{Payment, `(?i)(?:[•*x]{4}[ \-]?)+\d{4}\b`},
	{Payment, `(?i)(?:<card_ending>|cvv|cvc)(?:[ :]|<is>)*(\d{3,4})\b`},
	{Payment, `(?i)(?:<payment>|paypal)(?: ?<number>)?(?:[ :#]|<is>)*([a-z\-]*\d[\w\-]{5,})`},
	{Number, `(?i)(?:<chat>|wechat|whatsapp|telegram|qq)(?: id)? ?(?::|<is>) ?(@?[\w\-]{5,})`},

	{Address, `(?i)<postcode>[ :]*\d{4,6}\b`},
	{Address, `(?im)<address_label> ?: ?([^\n,.;。]+)`},

	{Name, `\b(?i:<introduction>) (<Name>)`},
	{Name, `\b<honorific>\.? (<Name>)`},
	{Name, `(?m)\b(?i:<sign_off>)(?:, ?|[,.!]? *\n\s*)(<Name>)[. ]*$`},
	{Name, `(?m)\b(?i:<sign_off>)[.!]? (\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+){0,2})[. ]*$`},
	{Name, `\b(?i:<sign_off>)[,.!]? *\n\s*(\pL+)\s*\z`},
}

// elsewhere matches addresses in countries whose languages Refundry does not read. Shops ship there too.
var elsewhere = vocabulary{
	"addresses": {
		`\b\d{1,5}[a-z]?(?: bis)?,? (?i:rue|allée|impasse|chemin|quai|avenue|boulevard)` +
			`(?: (?:de|du|des|la|le))*(?: (?:[dl]['’])?<Word>){1,3}`,
		`(?:(?i:[\pL\-]+(?:stra(?:ß|ss)e|str\.|weg|platz|gasse|allee))|` +
			`<Word> (?:Stra(?:ß|ss)e|Str\.|Weg|Platz|Gasse|Allee)) \d{1,5}[a-z]?(?:, \d{4,5} <Word>)?`,
		`\b(?:Via|[Rr]u[ae])(?: \p{Ll}{2,5}){0,2}(?: <Word>){1,3},? \d{1,5}(?:, \d{4,5} <Word>)?`,
	},
	"loose_addresses": {
		`(?i)\b\d{1,5}[a-z]?(?: bis)?,? (?:rue|avenue|boulevard|allée|impasse|chemin|quai)(?: [\pL'’\-]+){1,4}`,
		`(?i)[\pL\-]+ ?(?:stra(?:ß|ss)e|str\.|weg|platz|gasse|allee) \d{1,5}[a-z]?`,
		`(?i)\brua (?:[\pL'’.\-]+,? ){1,5}\d{1,5}`,
	},
}

type rule struct {
	kind Kind
	*regexp.Regexp
}

// rules are compiled on first use: most commands never need them.
var rules = sync.OnceValue(func() (all []rule) {
	add := func(kind Kind, patterns ...string) {
		for _, pattern := range patterns {
			all = append(all, rule{kind, regexp.MustCompile(words().expand(pattern))})
		}
	}
	for _, s := range shapes {
		add(s.kind, s.pattern)
	}
	add(Address, words()["addresses"]...)
	add(Name, words()["names"]...)
	return all
})

// AnyAddress matches street addresses and some ordinary words too. Use it only where masking too much does no harm.
func AnyAddress() string { return words().expand(words().anyOf("loose_addresses", "addresses")) }
