package imports

import (
	"cmp"
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/words"
)

// table is a sheet whose columns are known.
type table struct {
	found
	file File
	// encoding is the one that the text was read in, if a person chose it.
	encoding Encoding
	layout   Layout
	at       map[Field]place
	// keys are those of the header's cells, in their order.
	keys     []string
	headings headings
	// fromRejects is set for a file of rejected rows. Its cells were escaped against formulas, and must be unescaped.
	fromRejects bool
	// evidence is nil until a value needs it.
	evidence *evidence
}

// place is where a field is: in a cell or, with an index of -1, in the mapping.
type place struct {
	*Column
	index int
	// understood remembers the meaning of each word that was met, or that the mapping gives.
	understood map[string]string
}

// Row is one record of a table.
type Row struct {
	Line  int
	cells []string
	bytes int
	table *table
	// borrowed has the values that come from other rows of the same order.
	borrowed map[Field]string
	// problem is the first thing found wrong with it.
	problem error
}

func (s source) table(file File, layout Layout) (*table, error) {
	found, err := s.findHeader(layout, file.Mappings)
	if err != nil {
		return nil, err
	}
	if !found.known {
		return nil, found.unmapped(layout, file.Mappings)
	}
	keys := make([]string, len(found.header.Cells))
	for i, name := range found.header.Cells {
		keys[i] = key(name)
	}
	t := &table{
		found: found, file: file, encoding: s.encoding, layout: layout, at: map[Field]place{},
		keys: keys, headings: headingsOf(found.header.Cells), fromRejects: slices.Contains(keys, key(problemColumn)),
	}
	for _, c := range layout.Columns {
		at := place{&c, -1, map[string]string{}}
		if name := t.mapping.Columns[c.Field]; name != "" {
			at.index = slices.Index(keys, key(name))
			if slices.Contains(keys[at.index+1:], key(name)) {
				return nil, refusal.Invalid(words.Of("imports.column_twice", words.Args{"name": quoted(name)}))
			}
		}
		for word, meaning := range t.mapping.Words[c.Field] {
			at.understood[wordKey(word)] = meaning
		}
		t.at[c.Field] = at
	}
	return t, nil
}

// each calls visit for every row below the header, except for those that hold no record.
func (t *table) each(visit func(*Row) error) error {
	return t.below(t.header, func(from record) error {
		r := &Row{Line: from.Line, cells: from.Cells, bytes: sizeOf(from.Cells), table: t}
		for i := 0; t.fromRejects && i < len(r.cells); i++ {
			r.cells[i] = unguard(r.cells[i])
		}
		if again, moved := r.isHeader(); moved {
			return refusal.Invalid(words.Of("imports.second_table", words.Args{"line": words.Number(r.Line)}))
		} else if again || r.isDecoration() {
			return nil
		}
		columns := len(t.header.Cells)
		if err := from.checkSplit(columns); err != nil {
			return err
		}
		if !from.Flaw.IsZero() {
			r.problem = refusal.Invalid(from.Flaw)
		} else if len(r.cells) > columns && slices.ContainsFunc(r.cells[columns:], filled) {
			r.problem = refusal.Invalid(words.Of("imports.extra_cells", words.Args{
				"cells":   words.Number(len(r.cells)),
				"columns": words.Number(columns),
			}))
		}
		if t.epoch != 0 {
			for _, at := range t.at {
				if at.index >= 0 && at.index < len(r.cells) {
					r.cells[at.index] = t.epoch.spell(r.cells[at.index], at.holds)
				}
			}
		}
		return visit(r)
	})
}

func filled(cell string) bool { return strings.TrimSpace(cell) != "" }

func (r *Row) cell(field Field) string {
	if at, ok := r.table.at[field]; ok && at.index >= 0 && at.index < len(r.cells) {
		return strings.TrimSpace(r.cells[at.index])
	}
	return ""
}

// Text returns a field's cell, or "" if the table has none.
func (r *Row) Text(field Field) string {
	if r.table.mapping.Columns[field] == "" {
		return r.table.mapping.Values[field]
	}
	text := cmp.Or(r.borrowed[field], r.cell(field))
	r.fail(field, r.table.encoding.checkText(text))
	text = strings.ReplaceAll(text, "\x00", "")
	if r.table.at[field].holds == anID {
		return plainID(text)
	}
	return text
}

func (r *Row) origin(id string) origin { return origin{line: r.Line, id: id, rows: []*Row{r}} }
