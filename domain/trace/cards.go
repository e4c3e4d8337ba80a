package trace

import (
	"regexp"
	"strings"

	"golang.org/x/text/width"
)

var (
	digitRun = regexp.MustCompile(`[0-9０-９](?:[ \-.\x{a0}\x{3000}]?[0-9０-９]){13,}`)
	// Lengths and first digits of the card networks, so that a long order number is left alone.
	cardShape = regexp.MustCompile(
		`^(?:[456]\d{15}(?:\d{3})?|62\d{15,16}|2[2-7]\d{14}|35\d{14}|3[47]\d{13}|3[0689]\d{12})$`)
)

// MaskCards replaces each card number in text with its last four digits.
func MaskCards(text string) string {
	if countDigits(text) < 14 {
		return text
	}
	return digitRun.ReplaceAllStringFunc(text, maskRun)
}

// maskRun looks at every stretch of whole groups, because an expiry date or a code often follows the number.
func maskRun(run string) string {
	groups := strings.FieldsFunc(width.Narrow.String(run), func(r rune) bool { return r < '0' || r > '9' })
	var out []string
	masked := false
	for first := 0; first < len(groups); first++ {
		piece, digits := groups[first], ""
		for last := first; last < len(groups) && len(digits) < 19; last++ {
			digits += groups[last]
			if cardShape.MatchString(digits) && luhn(digits) {
				piece = "•••• " + digits[len(digits)-4:]
				first = last
				masked = true
				break
			}
		}
		out = append(out, piece)
	}
	if !masked {
		return run
	}
	return strings.Join(out, " ")
}

func luhn(digits string) bool {
	sum := 0
	for i := range len(digits) {
		n := int(digits[len(digits)-1-i]-'0') << (i % 2)
		sum += n/10 + n%10
	}
	return sum%10 == 0
}

func countDigits(text string) (n int) {
	for _, r := range text {
		if r >= '0' && r <= '9' || r >= '０' && r <= '９' {
			n++
		}
	}
	return n
}
