package refund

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
)

// measure is what a figure that someone typed in a text counts.
type measure string

const (
	inWorkingDays measure = "working_days"
	inDays        measure = "days"
	inWeeks       measure = "weeks"
	inMonths      measure = "months"
	inYears       measure = "years"
	inPercent     measure = "percent"
	inMoney       measure = "money"
)

// countedMeasures are those whose word follows the number.
// Working days come first, since "días hábiles" begins with "días".
var countedMeasures = []measure{inWorkingDays, inDays, inWeeks, inMonths, inYears, inPercent}

// typedFigure is a number with its measure, such as "30 days" or "$6".
type typedFigure struct {
	text    string
	measure measure
	// number is in digits, also where the text spells it.
	number string
	// start and end enclose what a field would replace: the number, or all of an amount.
	start, end int
}

// figureWords is a language's figures.yaml.
type figureWords struct {
	Measures   map[measure]string `json:"measures"`
	Currencies string             `json:"currencies"`
	Numbers    map[string]string  `json:"numbers"`
	Sentences  struct {
		WithinDays        string `json:"within_days"`
		RefundDays        string `json:"refund_days"`
		RefundWorkingDays string `json:"refund_working_days"`
		ReturnFee         string `json:"return_fee"`
		RestockingPercent string `json:"restocking_percent"`
	} `json:"sentences"`

	code languages.Code
}

// figureReader finds typed figures in a text of any language, since a shop's main text need not be English.
type figureReader struct {
	words   map[languages.Code]figureWords
	numbers map[string]string
	counted *regexp.Regexp
	amounts *regexp.Regexp
	// spelled finds an amount whose number is a word, such as "fifty dollars".
	spelled *regexp.Regexp
	// recent spares each ticket the search of its clauses' texts, which costs more than its quote.
	recent *lru.Cache[string, []typedFigure]
}

const digits = `\d+(?:[.,]\d+)*`

var figures = sync.OnceValue(func() *figureReader {
	r := &figureReader{words: map[languages.Code]figureWords{}, numbers: map[string]string{}}
	r.recent, _ = lru.New[string, []typedFigure](1000) // it refuses only a size below 1
	measures := map[measure][]string{}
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

func prepareFigureWords(code languages.Code, file figureWords) (figureWords, error) {
	file.code = code
	for _, name := range countedMeasures {
		if file.Measures[name] == "" {
			return file, fmt.Errorf("measures.%s is missing", name)
		}
	}
	s := file.Sentences
	required := []string{
		file.Currencies, s.WithinDays, s.RefundDays, s.RefundWorkingDays, s.ReturnFee, s.RestockingPercent,
	}
	if slices.Contains(required, "") {
		return file, errors.New("currencies, or one of the sentences, is missing")
	}
	return file, nil
}

// inClauseText finds every figure that is typed in a clause's text.
func (r *figureReader) inClauseText(text string) []typedFigure {
	typed, known := r.recent.Get(text)
	if !known {
		// A clause's id, inside a field, may look like a figure.
		blank := func(field string) string { return strings.Repeat("_", len(field)) }
		words := textField.ReplaceAllStringFunc(text, blank)
		typed = slices.Concat(r.countsIn(words), r.amountsIn(words))
		r.recent.Add(text, typed)
	}
	return slices.Clone(typed)
}

// countsIn finds the periods and percentages in a text.
func (r *figureReader) countsIn(text string) []typedFigure {
	var found []typedFigure
	number := 2 * r.counted.SubexpIndex("number")
	for _, at := range r.counted.FindAllStringSubmatchIndex(text, -1) {
		typed := typedFigure{text: text[at[0]:at[1]], start: at[number], end: at[number+1]}
		written := strings.ToLower(text[typed.start:typed.end])
		typed.number = cmp.Or(r.numbers[written], strings.ReplaceAll(written, ",", "."))
		for _, name := range countedMeasures {
			if at[2*r.counted.SubexpIndex(string(name))] >= 0 {
				typed.measure = name
			}
		}
		found = append(found, typed)
	}
	return found
}

var firstNumber = regexp.MustCompile(digits)

// amountsIn finds the amounts of money in a text.
func (r *figureReader) amountsIn(text string) []typedFigure {
	var found []typedFigure
	for from := 0; ; {
		at := r.amounts.FindStringSubmatchIndex(text[from:])
		if at == nil {
			return found
		}
		typed := typedFigure{measure: inMoney, start: from + at[0], end: from + at[1]}
		typed.text = text[typed.start:typed.end]
		typed.number = firstNumber.FindString(typed.text)
		code := string(r.amounts.ExpandString(nil, "${before}${after}", text[from:], at))
		if _, err := ParseCurrency(code); code != "" && err != nil {
			// "2 USB cables" is no amount. The search goes on inside it, since "VAT 5 EUR" holds one.
			from = typed.start + 1
			continue
		}
		found = append(found, typed)
		from = typed.end
	}
}

// TypedAmounts lists what in text looks like an amount of money.
func TypedAmounts(text string) []string {
	var amounts []string
	for _, typed := range figures().amountsIn(text) {
		amounts = append(amounts, typed.text)
	}
	return append(amounts, figures().spelled.FindAllString(text, -1)...)
}
