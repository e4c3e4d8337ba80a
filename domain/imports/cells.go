package imports

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/words"
)

// question is a problem that goes away once a person chooses how to read the value.
type question struct{ error }

func (q question) Unwrap() error { return q.error }

func (r *Row) fail(field Field, err error) {
	if r.problem == nil && err != nil {
		column := cmp.Or(r.table.mapping.Columns[field], string(field))
		r.problem = refusal.Wrap(err, words.Of("imports.in_column", words.Args{
			"column":  words.Plain(column),
			"problem": refusal.Text(err),
		}))
	}
}

var (
	// Excel writes 5.4E+12, and LibreOffice 5.4E+012.
	scientific = regexp.MustCompile(`^\d(?:[.,](\d{1,20}))?[eE]([+-]0?\d{1,2})$`)
	// Errors are in the spreadsheet's language, as are #N/A, #NV and #¡REF!. LibreOffice also has numbered ones.
	cellError = regexp.MustCompile(`^#(?:N/[AD]|NV|#+|[¡¿]?[\p{Lu}/0]+[!?])$|^(?:Err|Fehler) ?:5\d\d$`)
	// decoratedID matches an id that a spreadsheet marked as text, as in '0012 and ="0012", or wrote as 12.0.
	decoratedID  = regexp.MustCompile(`^(?:'(#?\d+)|="([^"]*)"|(\d+)\.0)$`)
	placeholders = []string{"-", "–", "—", "n/a", "null", "none", "nan", `\n`}
)

// isPlaceholder reports whether a cell is a program's way to say that there is nothing.
func isPlaceholder(text string) bool {
	return len(text) <= 4 && slices.Contains(placeholders, strings.ToLower(text))
}

// plainID gives an id one spelling, or the same order could be stored under two.
func plainID(text string) string {
	if isPlaceholder(text) {
		return ""
	}
	if strings.ContainsAny(text, "'=.") {
		return decoratedID.ReplaceAllString(text, "$1$2$3")
	}
	return text
}

// id reads an identifier, and fails the row if a spreadsheet has damaged it.
func (r *Row) id(field Field) string {
	text := r.Text(field)
	if scientific.MatchString(text) {
		r.fail(field, refusal.Invalid(words.Of("imports.shortened_id", words.Args{"value": quoted(text)})))
	} else if cellError.MatchString(text) {
		r.fail(field, refusal.Invalid(words.Of("imports.formula_error", words.Args{"value": quoted(text)})))
	}
	return text
}

var wholeNumber = regexp.MustCompile(`^(\d{1,9})([.,]0{1,2})?$`)

func (r *Row) count(field Field) int {
	text := r.Text(field)
	parts := wholeNumber.FindStringSubmatch(norm.NFKC.String(text))
	if parts == nil && scientific.MatchString(text) {
		const whole money.Currency = "JPY" // which has no decimals
		return int(min(r.money(field, whole), order.MaxQuantity+1))
	}
	if parts == nil {
		r.fail(field, refusal.Invalid(words.Of("imports.not_whole", words.Args{"value": quoted(text)})))
		return 0
	}
	n, _ := strconv.Atoi(parts[1])
	return n
}

func (r *Row) yes(field Field, blank bool) bool {
	text := r.Text(field)
	switch wordKey(text) {
	case "", "-":
		return blank
	case "true", "yes", "y", "1", "wahr", "vrai", "verdadero": // a spreadsheet translates true and false as it saves
		return true
	case "false", "no", "n", "0", "falsch", "faux", "falso":
	default:
		r.fail(field, refusal.Invalid(words.Of("imports.not_boolean", words.Args{"value": quoted(text)})))
	}
	return false
}

func wordKey(word string) string { return cmp.Or(key(word), word) }

// word reads a status or a reason as one of its column's Meanings. An empty cell is "".
func (r *Row) word(field Field) string {
	text, at := r.Text(field), r.table.at[field]
	meaning, met := at.understood[wordKey(text)]
	if met || text == "" {
		return meaning
	}
	meaning = r.table.mapping.meaning(*at.Column, text)
	if meaning == "" {
		known := strings.Join(at.Meanings, ", ")
		err := refusal.Invalid(words.Of("imports.unknown_word", words.Args{
			"value": quoted(text),
			"known": words.Plain(known),
		}))
		r.fail(field, question{err})
	} else {
		at.understood[wordKey(text)] = meaning
	}
	return meaning
}

func (r *Row) time(field Field) time.Time {
	table := r.table
	text := r.Text(field)
	order := cmp.Or(table.file.Spelling.Dates, table.mapping.Dates)
	t, err := calendar{zone: table.file.Zone, chosen: order, shown: table.survey}.parse(text)
	day, converted := convertedDay(text)
	if table.epoch != 0 && converted && day <= 12 && !t.IsZero() {
		line := table.survey().halfConverted[field]
		zone := cmp.Or(table.file.Zone, time.UTC)
		if line > 0 && day != int(t.In(zone).Month()) {
			err = refusal.Invalid(words.Of("imports.swapped_date", words.Args{
				"value": words.Plain(text),
				"line":  words.Number(line),
			}))
		}
	}
	r.fail(field, err)
	return t
}

// list reads words that commas separate, such as tags.
func (r *Row) list(field Field) (items []string) {
	for item := range strings.SplitSeq(r.Text(field), ",") {
		if filled(item) {
			items = append(items, strings.TrimSpace(item))
		}
	}
	return items
}
