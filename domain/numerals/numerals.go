// Package numerals finds the amounts, periods and percentages that someone typed in a text, in any known language.
package numerals

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/refundry/refundry/domain/languages"
	"github.com/refundry/refundry/domain/money"
)

// Measure is what a figure that someone typed in a text counts.
type Measure string

// The measures.
const (
	InWorkingDays Measure = "working_days"
	InDays        Measure = "days"
	InWeeks       Measure = "weeks"
	InMonths      Measure = "months"
	InYears       Measure = "years"
	InPercent     Measure = "percent"
	InMoney       Measure = "money"
)

// countedMeasures are those whose word follows the number.
// Working days come first, since "días hábiles" begins with "días".
var countedMeasures = []Measure{InWorkingDays, InDays, InWeeks, InMonths, InYears, InPercent}

// Figure is a number with its measure, such as "30 days" or "$6".
type Figure struct {
	Text    string
	Measure Measure
	// Number is in digits, also where the text spells it.
	Number string
	// Start and end enclose what a field would replace: the number, or all of an amount.
	Start, End int
}

// Words is a language's figures.yaml.
type Words struct {
	Measures   map[Measure]string `json:"measures"`
	Currencies string             `json:"currencies"`
	Numbers    map[string]string  `json:"numbers"`
	// Sentences says each figure of a clause, by its name.
	Sentences map[string]string `json:"sentences"`

	code languages.Code
}

// figureReader finds typed figures in a text of any language, since a shop's main text need not be English.
type figureReader struct {
	words   map[languages.Code]Words
	numbers map[string]string
	counted *regexp.Regexp
	amounts *regexp.Regexp
	// spelled finds an amount whose number is a word, such as "fifty dollars".
	spelled *regexp.Regexp
	// recent caches the figures of clause texts, since searching one costs more than the rest of a quote.
	recent *lru.Cache[string, []Figure]
}

const digits = `\d+(?:[.,]\d+)*`

var reader = sync.OnceValue(func() *figureReader {
	r := &figureReader{words: map[languages.Code]Words{}, numbers: map[string]string{}}
	r.recent, _ = lru.New[string, []Figure](1000) // it refuses only a size below 1
	measures := map[Measure][]string{}
	var currencies []string
	for _, file := range languages.Load("figures.yaml", prepareFigureWords) {
		r.words[file.code] = file
		maps.Copy(r.numbers, file.Numbers)
		currencies = append(currencies, file.Currencies)
		for name, pattern := range file.Measures {
			measures[name] = append(measures[name], pattern)
		}
	}
	var groups []string
	for _, name := range countedMeasures {
		groups = append(groups, fmt.Sprintf("(?P<%s>%s)", name, strings.Join(measures[name], "|")))
	}
	numbers := []string{digits}
	for _, word := range slices.Sorted(maps.Keys(r.numbers)) {
		if word[0] < utf8.RuneSelf {
			word = `\b` + word // so that "often" is not read as "ten"
		}
		numbers = append(numbers, word)
	}
	r.counted = regexp.MustCompile(fmt.Sprintf(`(?i)(?P<number>%s)[\pZ-]?(?:%s)`,
		strings.Join(numbers, "|"), strings.Join(groups, "|")))
	r.amounts = regexp.MustCompile(fmt.Sprintf(
		`(?:\p{Sc}|\b(?P<before>[A-Z]{3}))\pZ?%[1]s|%[1]s\pZ?(?:\p{Sc}|(?P<after>[A-Z]{3})\b|(?i:%[2]s))`,
		digits, strings.Join(currencies, "|")))
	r.spelled = regexp.MustCompile(fmt.Sprintf(`(?i)(?:%s)\pZ?(?:%s)`,
		strings.Join(numbers[1:], "|"), strings.Join(currencies, "|")))
	return r
})

func prepareFigureWords(code languages.Code, file Words) (Words, error) {
	file.code = code
	for _, name := range countedMeasures {
		if file.Measures[name] == "" {
			return file, fmt.Errorf("measures.%s is missing", name)
		}
	}
	if file.Currencies == "" {
		return file, errors.New("currencies is missing")
	}
	return file, nil
}

// WordsOf returns a language's words, or the English ones if it has none.
func WordsOf(language languages.Code) Words {
	if words, known := reader().words[language]; known {
		return words
	}
	return reader().words["en"]
}

// InClauseText finds every figure that is typed in a clause's text.
func InClauseText(text string) []Figure {
	r := reader()
	typed, known := r.recent.Get(text)
	if !known {
		// A clause's id, inside a field, may look like a figure.
		blank := func(field string) string { return strings.Repeat("_", len(field)) }
		words := Field.ReplaceAllStringFunc(text, blank)
		typed = slices.Concat(r.countsIn(words), r.amountsIn(words))
		r.recent.Add(text, typed)
	}
	return slices.Clone(typed)
}

// countsIn finds the periods and percentages in a text.
func (r *figureReader) countsIn(text string) []Figure {
	var found []Figure
	number := 2 * r.counted.SubexpIndex("number")
	for _, at := range r.counted.FindAllStringSubmatchIndex(text, -1) {
		typed := Figure{Text: text[at[0]:at[1]], Start: at[number], End: at[number+1]}
		written := strings.ToLower(text[typed.Start:typed.End])
		typed.Number = cmp.Or(r.numbers[written], strings.ReplaceAll(written, ",", "."))
		for _, name := range countedMeasures {
			if at[2*r.counted.SubexpIndex(string(name))] >= 0 {
				typed.Measure = name
			}
		}
		found = append(found, typed)
	}
	return found
}

var firstNumber = regexp.MustCompile(digits)

// amountsIn finds the amounts of money in a text.
func (r *figureReader) amountsIn(text string) []Figure {
	var found []Figure
	for from := 0; ; {
		at := r.amounts.FindStringSubmatchIndex(text[from:])
		if at == nil {
			return found
		}
		typed := Figure{Measure: InMoney, Start: from + at[0], End: from + at[1]}
		typed.Text = text[typed.Start:typed.End]
		typed.Number = firstNumber.FindString(typed.Text)
		code := string(r.amounts.ExpandString(nil, "${before}${after}", text[from:], at))
		if _, err := money.ParseCurrency(code); code != "" && err != nil {
			// "2 USB cables" is no amount. The search goes on inside it, since "VAT 5 EUR" holds one.
			from = typed.Start + 1
			continue
		}
		found = append(found, typed)
		from = typed.End
	}
}

// Amounts lists what in text looks like an amount of money.
func Amounts(text string) []string {
	var amounts []string
	for _, typed := range reader().amountsIn(text) {
		amounts = append(amounts, typed.Text)
	}
	return append(amounts, reader().spelled.FindAllString(text, -1)...)
}

// Field finds a {field} in a clause's text.
var Field = regexp.MustCompile(`\{[^{}]*\}`)
