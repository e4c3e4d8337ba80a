package model

import (
	"fmt"
	"regexp"
)

// What a model sees in place of a detail.
const (
	aName     = "[name]"
	anEmail   = "[email]"
	aLink     = "[link]"
	anAddress = "[address]"
	aPayment  = "[payment]"
	aNumber   = "[number]"
)

// minDigits is the length of the shortest phone number.
const minDigits = 7

var (
	longNumber   = regexp.MustCompile(fmt.Sprintf(`\+?\(?\d(?:[ .\-()]{0,2}\d){%d,}`, minDigits-1))
	mailboxWords = regexp.MustCompile(`^(?:the|not|one|two|all|info|mail|shop|shopping|order|orders|sales|office|refund|refunds|return|returns|contact|hello)$`)
)

const (
	proper   = `\p{Lu}(?:\.|[\p{L}'’\-]+)`
	fullName = proper + `(?: (?:(?:de|del|la|van|von) )*` + proper + `){0,3}`
	streets  = `street|st|avenue|ave|road|rd|boulevard|blvd|lane|ln|terrace|crescent|highway|hwy|parkway`
	// These are also everyday words, so they count only with capitals.
	ways     = `Drive|Dr|Way|Court|Ct|Place|Pl|Close|Square|Circle|Gardens|Row|Trail`
	unit     = `(?:\.?,? (?i:apt|apartment|unit|suite|flat)\.? ?#?\w{1,5})?`
	town     = `(?:,\s\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?)?`
	signOffs = `(?:kind |best |warm )?regards|best(?: wishes)?|sincerely|yours(?: \w+)?|cheers|(?:many )?thanks|thank you|(?:un )?saludos?|atentamente|cordialmente|(?:muchas )?gracias`
)

// rules cover English, Spanish and Chinese. Each masks its last group, or else all that it matches; with no label, it keeps that.
var rules = []struct {
	label   string
	pattern *regexp.Regexp
}{
	// An order's number, even a mistyped one, and dates and amounts, which look like phone numbers.
	{"", regexp.MustCompile(`(?i)(?:\border|\bpedido|\borden|订单)(?: ?(?:number|no\.?|id|número|n[o°]\.?|编?号))?[ :#是为]*([a-z]{0,4}-?\d[\d\-]*)`)},
	{"", regexp.MustCompile(`#([A-Za-z]{0,4}-?\d{1,9})\b`)},
	{"", regexp.MustCompile(`\b(?:20\d\d[\-.][01]?\d[\-.][0-3]?\d|[0-3]?\d[\-.][0-3]?\d[\-.]20\d\d)\b`)},
	{"", regexp.MustCompile(`\p{Sc} ?\d[\d.,]{0,11}`)},

	{anEmail, regexp.MustCompile(`[\p{Latin}\d._%+'\-]+@[\p{Latin}\d\-]+(?:\.[\p{Latin}\d\-]+)+`)},
	{anEmail, regexp.MustCompile(`(?i)[\w.+\-]+ ?[\[(]at[\])] ?[\w\-]+(?:(?:\.| ?[\[(]dot[\])] ?| dot )[\w\-]+)+`)},
	{aLink, regexp.MustCompile(`(?i)(?:https?://|www\.)[!-~]*[\w/=]`)},

	{aPayment, regexp.MustCompile(`\b(?:pi|ch|py|pm|re|cus|card|tok|txn|sk|rk|pk|whsec)_[\w\-+/=]{4,}`)},
	{aPayment, regexp.MustCompile(`\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){2,7}(?: ?\d{1,3})?\b`)},
	{aPayment, regexp.MustCompile(`(?i)(?:[•*x]{4}[ \-]?)+\d{4}\b`)},
	{aPayment, regexp.MustCompile(`(?i)(?:ending(?: in| with)?|ends in|last (?:four|4)(?: digits)?|termina(?:da)? en|尾号|cvv|cvc)[ :是为]*(\d{3,4})\b`)},
	{aPayment, regexp.MustCompile(`(?i)(?:transaction|payment|paypal|transacción|pago|交易|流水)(?: ?(?:id|ref(?:erence)?|number|no\.?|单?号))?(?: is)?[ :#是为]*([a-z\-]*\d[\w\-]{5,})`)},
	{aNumber, regexp.MustCompile(`(?i)(?:wechat|whatsapp|telegram|微信号?|qq)(?: id)? ?[:是为] ?(@?[\w\-]{5,})`)},

	{anAddress, regexp.MustCompile(`\b\d{1,5}[A-Za-z]?,? (?:(?:` + proper + `|\d+(?:st|nd|rd|th)) ){1,4}(?:(?i:` + streets + `)|` + ways + `)\b` + unit + town)},
	{anAddress, regexp.MustCompile(`(?i)\b(?:at|to|is) (\d{1,5}[a-z]? (?:[a-z]+ ){1,2}(?:` + streets + `)\b` + unit + `)`)},
	{anAddress, regexp.MustCompile(`(?i)\bp\.? ?o\.? box \d+|\b(?:zip|postcode|postal code|c\.?p\.?|código postal)[ :]*\d{4,6}\b|邮编[ :]*\d{6}`)},
	{anAddress, regexp.MustCompile(`\b[A-Z]{2} (\d{5}(?:-\d{4})?)\b`)},
	{anAddress, regexp.MustCompile(`\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]\d[A-Z] \d[A-Z]\d\b`)},
	{anAddress, regexp.MustCompile(`\b(?:(?i:calle|c/|avenida|avda\.?|av\.)|Paseo|Plaza|Carrera|Camino|Calzada) ?(?:[\p{L}.]+ ){0,4}[\p{L}.]*,? ?(?i:n[o°]\.? ?|#)?\d{1,5}(?:, ?\d{1,2}[o°a.]* ?[A-Z]?\b)?(?:, \d{5} \p{Lu}\p{L}+)?`)},
	{anAddress, regexp.MustCompile(`(?:\p{Han}{2,3}(?:省|市|区|县|镇))*\p{Han}{2,4}(?:路|街|大道|巷|弄|胡同) ?\d+ ?(?:号|弄)(?:\p{Han}{0,6}\d+(?:号楼|号|栋|幢|单元|层|楼|室))*(?:\d{3,4}\b)?`)},
	{anAddress, regexp.MustCompile(`(?im)(?:address|direcci[oó]n|地址) ?: ?([^\n,.;。]+)`)},

	{aName, regexp.MustCompile(`\b(?i:my name is|my name's|me llamo|mi nombre es|name:|nombre:) (` + fullName + `)`)},
	{aName, regexp.MustCompile(`\b(?:Mr|Mrs|Ms|Dr|Sr|Sra|Srta)\.? (` + fullName + `)`)},
	{aName, regexp.MustCompile(`(?:我叫|(?:姓名|收件人|收货人|联系人)[:是为] ?)(\p{Han}{2,3})`)},
	{aName, regexp.MustCompile(`(?m)\b(?i:` + signOffs + `)(?:, ?|[,.!]? *\n\s*)(` + fullName + `)[. ]*$`)},
	{aName, regexp.MustCompile(`\b(?i:` + signOffs + `)[,.!]? *\n\s*(\p{L}+)\s*\z`)},
	{aName, regexp.MustCompile(`(?m)^[> ]*(?:From|To|Cc|De|Para|发件人|收件人): ?([^\n]+)`)},
}
