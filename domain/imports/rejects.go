package imports

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	spreadsheet "github.com/refundry/refundry/domain/sheet"
	"github.com/refundry/refundry/domain/trace"
)

// problemColumn is the first column of a file of rejected rows. It is ignored when that file is imported again.
const problemColumn = "Refundry problem"

// byCommas changes each part of a cell. The file keeps its own separator,
// and a spreadsheet that expects commas starts a cell after each comma.
func byCommas(cell string, change func(string) string) string {
	parts := strings.Split(cell, ",")
	for i := range parts {
		parts[i] = change(parts[i])
	}
	return strings.Join(parts, ",")
}

func guard(cell string) string   { return byCommas(cell, spreadsheet.Guard) }
func unguard(cell string) string { return byCommas(cell, spreadsheet.Unguard) }

// writeRejected writes all the rows of one record, with the problem beside the row that has it.
func (t *table) writeRejected(to io.Writer, first bool, rows []*Row, problem Problem) error {
	var text bytes.Buffer
	out := csv.NewWriter(&text)
	out.Comma, out.UseCRLF = t.separator, true
	earlier := slices.Index(t.keys, key(problemColumn))
	write := func(note string, cells []string, ids map[int]bool) {
		safe := []string{guard(note)}
		for i, cell := range cells {
			if !ids[i] {
				cell = trace.MaskCards(cell)
			}
			if i != earlier {
				safe = append(safe, guard(cell))
			}
		}
		_ = out.Write(safe) // to memory
	}
	if first {
		text.WriteString("\ufeff") // so that a spreadsheet reads it as UTF-8
		write(problemColumn, t.header.Cells, nil)
	}
	for _, r := range rows {
		// A long order or tracking number can look like a card's, and masked it would name something else.
		ids := map[int]bool{}
		for _, at := range t.at {
			ids[at.index] = ids[at.index] || at.holds == anID && len(r.cells) <= len(t.header.Cells)
		}
		if r.Line == problem.Line {
			write(problem.String(), r.cells, ids)
		} else {
			write("", r.cells, ids)
		}
	}
	out.Flush()
	_, err := text.WriteTo(to)
	return err
}

var problemKey = regexp.MustCompile(`^\{"refundry_problem":"(?:[^"\\]|\\.)*",`)

// writeRejectedJSON writes one record on a line, with the problem as its first key if it is an object.
func writeRejectedJSON(to io.Writer, raw []byte, problem Problem) error {
	var line bytes.Buffer
	if json.Compact(&line, raw) == nil {
		raw = problemKey.ReplaceAll(line.Bytes(), []byte("{"))
	}
	if bytes.HasPrefix(raw, []byte(`{"`)) {
		note, _ := json.Marshal(problem.String())
		raw = slices.Concat([]byte(`{"refundry_problem":`), note, []byte(","), raw[1:])
	}
	_, err := io.WriteString(to, maskJSON(string(raw))+"\n")
	return err
}

var (
	// An order's "number" is not among these, because a card's has that key too.
	namedID = regexp.MustCompile(`"(?:id|order|sku|tracking|shipment|return|in_reply_to)"\s*:\s*(?:"[^"\\]*"|\d+)`)
	// inCard finds the escapes that can stand within a card number. An escaped backslash begins none.
	inCard = regexp.MustCompile(`\\\\|\\u(?i:00a0|3000|ff1\d)`)
)

// maskJSON masks card numbers, except in ids, which masked would name something else.
func maskJSON(raw string) string {
	raw = inCard.ReplaceAllStringFunc(raw, func(escape string) string {
		if char, err := strconv.ParseUint(escape[2:], 16, 16); err == nil {
			return string(rune(char))
		}
		return escape
	})
	var masked strings.Builder
	from := 0
	for _, id := range namedID.FindAllStringIndex(raw, -1) {
		masked.WriteString(trace.MaskCards(raw[from:id[0]]) + raw[id[0]:id[1]])
		from = id[1]
	}
	return masked.String() + trace.MaskCards(raw[from:])
}
