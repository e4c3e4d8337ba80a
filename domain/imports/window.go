package imports

import (
	"bytes"
	"io"

	"github.com/refundry/refundry/domain/fault"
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
		return 0, fault.Invalid.Errorf("line %d: the row has more than %d cells and line breaks; "+
			"a quotation mark may be missing", w.line, maxValues)
	}
	n, err := w.text.Read(p[:min(len(p), headBytes)])
	w.held.Write(p[:n])
	w.values += w.count(p[:n])
	return n, err
}

func errLongRecord(line int) error {
	const message = "line %d: the record is longer than %d MiB; a quotation mark may be missing"
	return fault.Invalid.Errorf(message, line, MaxRecord>>20)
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
