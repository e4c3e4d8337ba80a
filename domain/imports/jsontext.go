package imports

import (
	"bytes"
	"encoding/json"
	"io"
)

// jsonText is a decoder that knows its line, and that bounds a record. Unlike a window, it keeps no copy of the bytes.
type jsonText struct {
	*json.Decoder
	text io.Reader
	// bytesRead and lastLine say how far the decoder has read, which is ahead of what it has decoded.
	bytesRead int64
	lastLine  int
}

func newJSONText(text io.Reader, firstLine int) *jsonText {
	t := &jsonText{text: text, lastLine: firstLine}
	t.Decoder = json.NewDecoder(t)
	return t
}

// Read is for the decoder alone.
func (t *jsonText) Read(p []byte) (int, error) {
	if t.bytesRead-t.InputOffset() > MaxRecord {
		return 0, errLongRecord(t.line())
	}
	n, err := t.text.Read(p[:min(len(p), headBytes)])
	t.bytesRead += int64(n)
	t.lastLine += countLineFeeds(p[:n])
	return n, err
}

// line is the one on which the last decoded value ends.
func (t *jsonText) line() int {
	var ahead lineFeeds
	_, _ = io.Copy(&ahead, t.Buffered()) // neither side can fail
	return t.lastLine - int(ahead)
}

// rest is all that has not been decoded.
func (t *jsonText) rest() io.Reader { return io.MultiReader(t.Buffered(), t.text) }

// lineFeeds counts those that are written to it.
type lineFeeds int

func (n *lineFeeds) Write(p []byte) (int, error) {
	*n += lineFeeds(countLineFeeds(p))
	return len(p), nil
}

func countLineFeeds(text []byte) int { return bytes.Count(text, []byte("\n")) }
