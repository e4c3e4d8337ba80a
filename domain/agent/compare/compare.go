// Package compare sets two results for the same evidence side by side. It is pure.
package compare

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/trace"
)

// Row is one thing that both results say.
type Row struct{ What, Was, Is string }

// Differs reports whether the two disagree.
func (c Row) Differs() bool { return c.Was != c.Is }

// Results compares a result with an earlier one.
// Timings and wording for support are left out, since they decide nothing.
func Results(earlier, later agent.Result) []Row {
	was, is := earlier.Line(""), later.Line("")
	return []Row{
		{"Stop reason", string(was.StopReason), string(is.StopReason)},
		{"Why", string(was.Why), string(is.Why)},
		{"Intent", string(was.Intent), string(is.Intent)},
		{"Order", string(was.Order), string(is.Order)},
		{"Reason", string(was.Reason), string(is.Reason)},
		{"Lines", pairs(was.Lines, "%[2]v of line %[1]v"), pairs(is.Lines, "%[2]v of line %[1]v")},
		{"Remedy", string(was.Remedy), string(is.Remedy)},
		{"Amount", amount(was.Amount, was.Currency), amount(is.Amount, is.Currency)},
		{"Credit", amount(was.Credit, was.Currency), amount(is.Credit, is.Currency)},
		{"Sends", earlier.Quote.In(policy.InGoods).NewGoods(), later.Quote.In(policy.InGoods).NewGoods()},
		{"Tenders", pairs(was.Tenders, "%[2]v to %[1]v"), pairs(is.Tenders, "%[2]v to %[1]v")},
		{"Waits for", listed(was.WaitsFor), listed(is.WaitsFor)},
		{"Clauses", listed(was.Clauses), listed(is.Clauses)},
		{"Rounds", fmt.Sprint(was.Rounds), fmt.Sprint(is.Rounds)},
		{"Refused by the gate", refused(earlier), refused(later)},
		{"Draft notice", was.Notice, is.Notice},
	}
}

func amount(figure *money.Decimal, currency money.Currency) string {
	if figure == nil {
		return ""
	}
	return string(*figure) + " " + string(currency)
}

// refused lists what the gate denied before the run ended.
func refused(r agent.Result) string {
	var denials []string
	for _, e := range r.Trace {
		if e.Span == trace.Run {
			break
		}
		if e.Decision == gate.Deny {
			denials = append(denials, strings.TrimSpace(fmt.Sprintf("%s (%s)", e.Tool, e.Reason)))
		}
	}
	return listed(denials)
}

func listed[T ~string](items []T) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = string(item)
	}
	return strings.Join(texts, ", ")
}

func pairs[K ~string, V int | money.Decimal](m map[K]V, format string) string {
	var texts []string
	for _, key := range slices.Sorted(maps.Keys(m)) {
		texts = append(texts, fmt.Sprintf(format, key, m[key]))
	}
	return listed(texts)
}
