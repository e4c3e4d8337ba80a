package imports

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/words"
)

// source is an open file: either JSON text, or each table that it might be read as.
type source struct {
	json io.Reader
	// head is the top of json, which still has to be read from its start.
	head    []byte
	sheets  []sheet
	close   func()
	percent func() int
	// encoding is empty if the file is UTF-8 or has a byte-order mark.
	encoding Encoding
	// undecoded is the UnknownEncoding that stops a table. JSON must be UTF-8, so in JSON only the affected record is
	// rejected.
	undecoded error
}

// Text decodes a file as UTF-8, or as whatever its byte-order mark says.
func Text(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

var (
	errEncoding = refusal.Invalid(words.Of("imports.not_utf8", nil))
	jsonStart   = regexp.MustCompile("^(?:\\s*(?://|```).*\n)*\\s*(?:\\{|\\[\\s*(?:[^\\pL\\s]|null|$))")
)

// signatureBytes is how much of a file tells a workbook from text.
const signatureBytes = 4

func open(file File) (source, error) {
	read := &counter{Reader: file.Reader}
	s := source{
		close:   func() {},
		percent: func() int { return int(100 * min(read.bytes, file.Size) / max(1, file.Size)) },
	}
	switch {
	case file.sample != nil:
		s.sheets = []sheet{file.sample.sheet()}
		return s, nil
	case file.mail != nil:
		return s, refusal.Invalid(words.Of("imports.mail_is_no_table", nil))
	}
	raw := bufio.NewReaderSize(read, signatureBytes)
	signature, err := raw.Peek(signatureBytes)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return s, err
	case string(signature) == "PK\x03\x04":
		return openWorkbook(raw)
	case string(signature) == "\xd0\xcf\x11\xe0":
		return s, refusal.Invalid(words.Of("imports.old_workbook", nil))
	}
	s.encoding, s.undecoded = encodingOf(file)
	decoder, err := s.encoding.decoder()
	if err != nil {
		return s, err
	}
	text, head, err := peek(transform.NewReader(raw, unicode.BOMOverride(decoder)))
	if err != nil {
		return s, err
	}
	if bytes.IndexByte(head[:min(4, len(head))], 0) >= 0 {
		return s, errEncoding
	}
	text, head = withLineFeeds(text, head)
	if jsonStart.Match(head) {
		s.json, s.head = text, head
	} else {
		s.sheets = textSheets(text, head)
	}
	return s, nil
}

// peek returns the top of a file that is not empty, and a reader of the whole file.
// The head grows as it is read, since most API calls are short.
func peek(file io.Reader) (text io.Reader, head []byte, err error) {
	head, err = io.ReadAll(io.LimitReader(file, headBytes))
	if len(head) == 0 && err != nil {
		return nil, nil, err
	}
	if len(bytes.TrimSpace(head)) == 0 {
		return nil, nil, refusal.Invalid(words.Of("imports.empty_file", nil))
	}
	return io.MultiReader(bytes.NewReader(head), file), head, nil
}

// withLineFeeds mends text whose lines end in a carriage return, as in Excel's "Macintosh" CSV.
func withLineFeeds(text io.Reader, head []byte) (io.Reader, []byte) {
	if bytes.Count(head, []byte("\r")) > 2*bytes.Count(head, []byte("\n")) {
		crToLF := runes.If(runes.Predicate(isCR), runes.Map(toLF), nil)
		return transform.NewReader(text, crToLF), bytes.ReplaceAll(head, []byte("\r"), []byte("\n"))
	}
	return text, head
}

func isCR(r rune) bool { return r == '\r' }
func toLF(rune) rune   { return '\n' }

type counter struct {
	io.Reader
	bytes int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.bytes += int64(n)
	return n, err
}
