package imports

import (
	"bufio"
	"bytes"
	"io"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/refundry/refundry/domain/fault"
)

// source is an open file: either JSON text, or each table that it might be read as.
type source struct {
	json    *bufio.Reader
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
	errEncoding = fault.Invalid.Errorf("the text is not UTF-8; save the file as UTF-8")
	jsonStart   = regexp.MustCompile("^(?:\\s*(?://|```).*\n)*\\s*(?:\\{|\\[\\s*(?:[^\\pL\\s]|null|$))")
)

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
		return s, fault.Invalid.Errorf("a mail message can only be imported as a ticket")
	}
	raw, head, err := peek(read)
	switch {
	case err != nil:
		return s, err
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return openWorkbook(raw)
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		return s, fault.Invalid.Errorf("this is an old .xls workbook, one with a password, or Outlook's .msg; " +
			"save it as .xlsx with no password, or as .eml")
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
		s.json = text
	} else {
		s.sheets = textSheets(text, head)
	}
	return s, nil
}

// peek returns the top of a file that is not empty. A short file gets a short buffer, since most API calls are one.
func peek(file io.Reader) (text *bufio.Reader, head []byte, err error) {
	head, err = io.ReadAll(io.LimitReader(file, headBytes))
	if len(head) == 0 && err != nil {
		return nil, nil, err
	}
	if len(bytes.TrimSpace(head)) == 0 {
		return nil, nil, fault.Invalid.Errorf("the file is empty")
	}
	whole := io.MultiReader(bytes.NewReader(head), file)
	return bufio.NewReaderSize(whole, len(head)+bytes.MinRead), head, nil
}

// withLineFeeds mends text whose lines end in a carriage return, as in Excel's "Macintosh" CSV.
func withLineFeeds(text *bufio.Reader, head []byte) (*bufio.Reader, []byte) {
	if bytes.Count(head, []byte("\r")) > 2*bytes.Count(head, []byte("\n")) {
		crToLF := runes.If(runes.Predicate(isCR), runes.Map(toLF), nil)
		text = bufio.NewReaderSize(transform.NewReader(text, crToLF), headBytes)
		head, _ = text.Peek(headBytes)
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
