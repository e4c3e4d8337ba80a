package imports

import (
	"encoding/json"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// The keys whose values programs often write in a form of their own.
// A key inside a string cannot match: its quotes are escaped.
var (
	timeValue = regexp.MustCompile(`("(?:\w+_at|at)"\s*:\s*)("[^"\\]*"|\d+(?:\.\d+)?)`)
	idValue   = regexp.MustCompile(
		`("(?:id|number|order|sku|tracking|payment|shipment|return|in_reply_to)"\s*:\s*)(\d+)(\s*[,}])`)
	wordValue  = regexp.MustCompile(`("(?:status|reason|currency)"\s*:\s*)("(?:[^"\\]|\\u\w{4})*")`)
	countValue = regexp.MustCompile(`("quantity"\s*:\s*)(?:"(\d+)"|(\d+)\.0+\b)`)
	unitsValue = regexp.MustCompile(`"lines"\s*:\s*\{[^{}]*\}`)
	unitValue  = regexp.MustCompile(`(:\s*)(?:"(\d+)"|(\d+)\.0+\b)`)
)

// longText is the length above which a string is taken for a message or an attachment, and is left as it is.
const longText = 1 << 10

// normaliseRecord normalises a record, and skips its long strings. Those can be megabytes, and each pattern would copy
// them.
func normaliseRecord(raw []byte, zone *time.Location) []byte {
	mended := make([]byte, 0, len(raw)+longText)
	for len(raw) > 0 {
		start, end := firstLongString(raw)
		mended = append(mended, normaliseValues(string(raw[:start]), zone)...)
		mended = append(mended, raw[start:end]...)
		raw = raw[end:]
	}
	return mended
}

// firstLongString finds a long string with its quotes. If there is none, both are the length of raw.
func firstLongString(raw []byte) (start, end int) {
	inString := false
	for i := 0; i < len(raw); i++ {
		switch {
		case raw[i] == '\\':
			i++
		case raw[i] != '"':
		case !inString:
			inString = true
			start = i
		case i-start > longText:
			return start, i + 1
		default:
			inString = false
		}
	}
	return len(raw), len(raw)
}

// normaliseValues rewrites values whose meaning is clear but whose form is not ours, such as a quantity of "2". Amounts
// are left alone, because the format defines what their decimal point means.
func normaliseValues(raw string, zone *time.Location) string {
	times := calendar{zone: zone, shown: func() *evidence { return &evidence{} }}
	raw = replaceValues(raw, timeValue, func(text string) string {
		if t, err := times.parse(text); err == nil {
			return t.Format(time.RFC3339Nano)
		}
		return text
	})
	betweenWords := func(r rune) bool { return strings.ContainsRune(" -.", r) }
	raw = replaceValues(raw, wordValue, func(text string) string {
		words := strings.FieldsFunc(strings.ToLower(norm.NFKC.String(text)), betweenWords)
		return strings.Join(words, "_")
	})
	raw = countValue.ReplaceAllString(idValue.ReplaceAllString(raw, `$1"$2"$3`), "$1$2$3")
	return unitsValue.ReplaceAllStringFunc(raw, func(units string) string {
		return unitValue.ReplaceAllString(units, "$1$2$3")
	})
}

func replaceValues(raw string, pair *regexp.Regexp, change func(string) string) string {
	return pair.ReplaceAllStringFunc(raw, func(found string) string {
		parts := pair.FindStringSubmatch(found)
		text := parts[2]
		_ = json.Unmarshal([]byte(text), &text) // a number stays as it is
		changed, _ := json.Marshal(change(text))
		return parts[1] + string(changed)
	})
}
