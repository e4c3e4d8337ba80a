package trace

import (
	"log/slog"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"

	"github.com/refundry/refundry/domain/personal"
)

const redacted = "[redacted]"

// patterns are compiled on first use: most commands never need them.
var patterns = sync.OnceValue(func() (p struct{ url, named, details, opaque *regexp.Regexp }) {
	p.url = regexp.MustCompile(`(?i)\b([a-z][a-z\d+.\-]*://)(?:[^\s/"'<>]*@)?([^\s/?#"'<>]*)([^\s"'<>]*)`)
	p.named = regexp.MustCompile(
		`(?i)(\b(?:bearer|basic) |(?:key|secret|token|password|passwd|signature)"?\s?[=:]\s?"?)[^\s"',;&]{6,}`)
	p.details = regexp.MustCompile(`(?i)` + strings.Join([]string{
		// Mail addresses.
		`[\pL\d_.+\-']+(?:@|%40)[\pL\d_\-]+(?:\.[\pL\d_\-]+)+`,
		// Payment ids and keys, by their makers' prefixes, and signed tokens.
		`\b(?:pi|ch|py|pm|re|pyr|cus|card|tok|src|seti|txn|pay|` +
			`sk|rk|pk|whsec|shp(?:at|ss|ca|pa)|rfd|gh[pousr])_[\w\-+/=*]{4,}`,
		`\b(?:sk|pk|rk|payid|xox[a-z])-[\w\-+/=*]{4,}`, `\beyJ[\w\-+/=.~%]{10,}`,
		`(?-i:` + personal.AnyAddress() + `)`,
		// Bank accounts, and then phone, card and other long numbers.
		`(?-i:\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?\b)`,
		`\+\d(?:[ \-.()/]{0,2}\d){6,}`, `\(?\d(?:[ \-()\x{a0}]{0,2}\d){8,}`,
		`\b\d{3}[.\-]\d{3}\.\d{4}\b`, `\b0\d(?:\.\d\d){4}\b`, `\b\d{4}(?:\.\d{4}){3}\b`,
		`\b\d{3}-\d{4}\b`, `\b0\d{2,4}/\d{6,8}\b`,
	}, "|"))
	p.opaque = regexp.MustCompile(`\w{16,}`)
	return p
})

// Redact removes contact details, street addresses, payment identifiers and keys from text.
// Of a URL it leaves the host: a credential may be in any other part.
func Redact(text string) string {
	if !mayHoldDetails(text) {
		return text
	}
	p := patterns()
	text = p.url.ReplaceAllStringFunc(width.Fold.String(text), func(url string) string {
		parts := p.url.FindStringSubmatch(url)
		if len(parts[3]) > 1 {
			parts[3] = "/" + redacted
		}
		return parts[1] + parts[2] + parts[3]
	})
	text = p.named.ReplaceAllString(text, "${1}"+redacted)
	return p.opaque.ReplaceAllStringFunc(p.details.ReplaceAllString(text, redacted), redactIfRandom)
}

// mayHoldDetails is a quick test, so that ordinary text skips the slow patterns.
func mayHoldDetails(text string) bool {
	text = strings.ToLower(width.Fold.String(text))
	return strings.ContainsAny(text, "0123456789@_-:=") ||
		strings.Contains(text, "bearer ") || strings.Contains(text, "basic ") || strings.Contains(text, "eyj")
}

// redactIfRandom takes a long word of letters and digits for a key or an id of a kind that has no known prefix.
func redactIfRandom(word string) string {
	ownID := strings.HasPrefix(word, "tr_") || strings.HasPrefix(word, "act_")
	if countDigits(word) > 0 && strings.ContainsFunc(word, unicode.IsLetter) && !ownID {
		return redacted
	}
	return word
}

// RedactAttr is a log handler's ReplaceAttr. It sees the message too.
func RedactAttr(_ []string, a slog.Attr) slog.Attr {
	if kind := a.Value.Kind(); kind == slog.KindString || kind == slog.KindAny && a.Key != slog.LevelKey {
		a.Value = slog.StringValue(Redact(a.Value.String()))
	}
	return a
}
