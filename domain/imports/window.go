package imports

import (
	"bytes"
	"io"

	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/words"
)

// window holds the bytes that a parser has read ahead. It tracks their line numbers, and limits the size of a record.
type window struct {
	text io.Reader
	held bytes.Buffer
	// offset and line are those of the first byte held.
	offset int64
	line   int
	// separator is the table's. values counts the separators and line breaks that are held.
	separator string
	values    int
}

func (w *window) Read(p []byte) (int, error) {
	if w.held.Len() > MaxRecord {
		return 0, errLongRecord(w.line)
	}
	if w.values > maxValues {
		return 0, refusal.Invalid(words.Of("imports.long_row", words.Args{
			"line": words.Number(w.line),
			"most": words.Number(maxValues),
		}))
	}
	n, err := w.text.Read(p[:min(len(p), headBytes)])
	w.held.Write(p[:n])
	w.values += w.count(p[:n])
	return n, err
}

func errLongRecord(line int) error {
	return refusal.Invalid(words.Of("imports.long_record", words.Args{
		"line": words.Number(line),
		"mib":  words.Number(MaxRecord >> 20),
	}))
}

func (w *window) count(text []byte) int {
	return bytes.Count(text, []byte(w.separator)) + bytes.Count(text, []byte("\n"))
}

// releaseUntil releases the bytes before offset and returns them. They are valid until the next Read.
func (w *window) releaseUntil(offset int64) []byte {
	passed := w.held.Next(int(offset - w.offset))
	w.offset = offset
	w.line += bytes.Count(passed, []byte("\n"))
	w.values -= w.count(passed)
	return passed
}
