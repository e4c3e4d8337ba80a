package imports

import (
	"errors"
	"maps"
	"slices"

	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/words"
)

// The limits of a Sample.
const (
	sampleRows  = 200
	sampleCell  = 200
	MaxColumns  = 300
	sampleWords = 30
)

// Sample is the top of a table, with long cells shortened and card numbers masked.
type Sample struct {
	Header []string `json:"header"`
	Rows   []record `json:"rows"`
	// More is set if the table goes on.
	More  bool  `json:"more,omitempty"`
	Epoch epoch `json:"epoch,omitempty"`
	// Count is that of the latest mapping that was tried on the whole file.
	Count *Count `json:"count,omitempty"`
	// Readings is set instead of the fields above while the file's encoding is unknown. Chosen is the person's answer.
	Readings []Reading `json:"readings,omitempty"`
	Chosen   Encoding  `json:"chosen,omitempty"`
}

func (f found) sample() (*Sample, error) {
	short := func(cells []string) (short []string) {
		for _, cell := range cells[:min(len(cells), MaxColumns+1)] {
			short = append(short, shorten(cell, sampleCell))
		}
		return short
	}
	s := &Sample{Header: short(f.header.Cells), Epoch: f.epoch}
	if len(headingsOf(f.header.Cells[min(len(f.header.Cells), MaxColumns):])) > 0 {
		return nil, refusal.Invalid(words.Of("imports.many_columns", words.Args{"most": words.Number(MaxColumns)}))
	}
	err := f.below(f.header, func(r record) error {
		s.More = len(s.Rows) == sampleRows
		if s.More {
			return errStopWalk
		}
		r.Cells = short(r.Cells)
		s.Rows = append(s.Rows, r)
		return nil
	})
	if errors.Is(err, errStopWalk) {
		err = nil
	}
	return s, err
}

func (s *Sample) sheet() sheet {
	below := func(_ record, each func(record) error) error {
		for _, r := range s.Rows {
			r.Cells = slices.Clone(r.Cells)
			if err := each(r); err != nil {
				return err
			}
		}
		return nil
	}
	return sheet{epoch: s.Epoch, head: []record{{Cells: s.Header}}, below: below}
}

// Headings lists the columns that can be mapped.
func (s *Sample) Headings() (names []string) {
	all := headingsOf(s.Header)
	for _, cell := range s.Header {
		if name := all[key(cell)]; name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Values lists the first different values under a heading.
func (s *Sample) Values(heading string) (values []string) {
	at := slices.IndexFunc(s.Header, func(cell string) bool { return heading != "" && key(cell) == key(heading) })
	for _, r := range s.Rows {
		if at >= 0 && at < len(r.Cells) && content.MatchString(r.Cells[at]) && len(values) < sampleWords &&
			!slices.ContainsFunc(values, func(value string) bool { return key(value) == key(r.Cells[at]) }) {
			values = append(values, r.Cells[at])
		}
	}
	return values
}

// Word is a status or a reason of the file's own, whose Meaning a person gives.
type Word struct {
	Column
	Text, Meaning string
}

// Words lists the words that the mapping explains, and the words in the sample that it does not explain yet.
func (s *Sample) Words(m Mapping) (words []Word) {
	for _, c := range m.Kind.Layout().Columns {
		if c.Meanings == nil {
			continue
		}
		// In the file's order, so that the list stays still while a person works down it.
		given := map[string]Word{}
		for text, meaning := range m.Words[c.Field] {
			given[key(text)] = Word{c, text, meaning}
		}
		for _, text := range s.Values(m.Columns[c.Field]) {
			if word, ok := given[key(text)]; ok || m.meaning(c, text) == "" {
				words = append(words, Word{c, text, word.Meaning})
			}
			delete(given, key(text))
		}
		for _, other := range slices.Sorted(maps.Keys(given)) {
			words = append(words, given[other])
		}
	}
	return words
}
