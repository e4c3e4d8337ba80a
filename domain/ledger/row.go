package ledger

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/domain/sheet"
	"github.com/refundry/refundry/domain/ticket"
)

// Entry is a tender that was confirmed, that failed after that, or that is owed.
type Entry struct {
	Seq       int64     `json:"seq"`
	Kind      Kind      `json:"kind"`
	At        time.Time `json:"at"`
	Step      int       `json:"n"`
	Via       order.Via `json:"via"`
	Reference string    `json:"reference"`
	Hash      sha.Hash  `json:"args_hash"`

	Args     ticket.Args     `json:"args"`
	Approval ticket.Approval `json:"approval"`
}

// Row is an entry's cells, under the columns of a Layout. None holds anything of a customer's.
type Row []string

// parts is the entry's share of its quote.
func (e Entry) parts() Parts {
	means := e.Args.Steps[e.Step].Means()
	tenders := make([]money.Amount, len(e.Args.Steps))
	for i, step := range e.Args.Steps {
		if step.Means() == means {
			tenders[i] = step.Amount
		}
	}
	share := PartsOf(e.Args.Quote.In(means)).Over(tenders)[e.Step]
	if e.Kind == Reversal {
		return Parts{}.plus(share, -1)
	}
	return share
}

// Row writes the entry with its time in the period's zone.
func (e Entry) Row(p Period) Row {
	step := e.Args.Steps[e.Step]
	approvers := append(e.Approval.Approvers(), "", "") // a row always has two cells for them
	// The connector's kind is enough: the rest is its address.
	via := string(e.Via)
	if end := strings.IndexFunc(via, func(r rune) bool { return !unicode.IsLetter(r) }); end >= 0 {
		via = via[:end]
	}
	amounts := currentLayout.decimals(step.Currency, e.parts())
	row := slices.Concat(
		Row{
			string(e.Kind.of(step.Means())), p.Stamp(e.At), string(e.Args.Ticket), string(e.Args.Order),
			step.Key, string(step.Payment), step.Method, string(step.Currency),
		},
		amounts[:len(firstAmounts)],
		Row{string(approvers[0]), string(approvers[1]), string(e.Hash), via, e.Reference},
		amounts[len(firstAmounts):])
	for i, cell := range row {
		row[i] = sheet.Line(cell)
	}
	return row
}

// decimals are the cells under amountColumns.
func (l Layout) decimals(currency money.Currency, parts Parts) (cells Row) {
	later := parts[firstParts:][:len(l.laterParts())]
	for _, amount := range slices.Concat(parts[:firstParts], []money.Amount{parts.Sum()}, later) {
		cells = append(cells, string(currency.Decimal(amount)))
	}
	return cells
}

// readAmounts reads the cells under amountColumns, and refuses parts that do not add up.
func readAmounts(currency money.Currency, cells Row) (Parts, error) {
	amounts := make([]money.Amount, len(cells))
	for i, cell := range cells {
		size, negative := strings.CutPrefix(cell, "-")
		amount, err := currency.Parse(money.Decimal(size))
		if err != nil {
			return Parts{}, err
		}
		if negative {
			amount = -amount
		}
		amounts[i] = amount
	}
	var parts Parts
	copy(parts[:], slices.Concat(amounts[:firstParts], amounts[len(firstAmounts):]))
	if amount := amounts[firstParts]; parts.Sum() != amount {
		return parts, fault.Invalid.Errorf("its parts come to %s, but its amount is %s",
			currency.Decimal(parts.Sum()), currency.Decimal(amount))
	}
	return parts, nil
}

// padded gives back the empty cells that a file leaves off a row's end.
func padded(cells []string, width int) Row {
	return append(slices.Clone(cells), make([]string, max(0, width-len(cells)))...)
}
