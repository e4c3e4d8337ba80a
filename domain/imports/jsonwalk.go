package imports

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/words"
)

// isCommentOrFence reports whether a line is a comment, or the fence of a code block.
func isCommentOrFence(line []byte) bool {
	line = bytes.TrimSpace(line)
	return bytes.HasPrefix(line, []byte("//")) || bytes.HasPrefix(line, []byte("```"))
}

// eachValue walks an array or indented objects by their syntax.
// It walks JSON Lines by line, so that a broken line spoils no other.
func eachValue(text io.Reader, head []byte, each func(line int, raw []byte) error) error {
	var first []byte
	above := 0
	for line := range bytes.Lines(head) {
		first = bytes.TrimSpace(line)
		if len(first) > 0 && !isCommentOrFence(first) {
			break
		}
		above += len(line)
	}
	array := bytes.HasPrefix(first, []byte("["))
	if !array && len(first) > 1 && !startsWithMultilineValue(head[above:]) {
		return Lines(text, func(line int, raw []byte) error {
			if isCommentOrFence(raw) {
				return nil
			}
			return each(line, bytes.TrimRight(raw, ", \t"))
		})
	}
	firstLine := 1 + countLineFeeds(head[:above])
	if _, err := io.CopyN(io.Discard, text, int64(above)); err != nil {
		return err
	}
	return eachDecoded(newJSONText(text, firstLine), array, each)
}

// startsWithMultilineValue reports whether the text begins with a whole value that takes several lines.
func startsWithMultilineValue(text []byte) bool {
	var raw json.RawMessage
	return json.NewDecoder(bytes.NewReader(text)).Decode(&raw) == nil && bytes.ContainsRune(raw, '\n')
}

func eachDecoded(decoder *jsonText, array bool, each func(line int, raw []byte) error) error {
	if array {
		if _, err := decoder.Token(); err != nil {
			return err
		}
	}
	// ended refuses any text after the last record, except comments and code fences.
	ended := func() error {
		return Lines(decoder.rest(), func(_ int, raw []byte) error {
			if isCommentOrFence(raw) {
				return nil
			}
			return refusal.Invalid(words.Of("imports.text_after_records", words.Args{
				"line": words.Number(decoder.line()),
			}))
		})
	}
	for decoder.More() {
		var raw json.RawMessage
		err := decoder.Decode(&raw)
		switch {
		case err == nil:
		case fault.CodeOf(err) == fault.Invalid:
			return err
		case !array && ended() == nil:
			return nil
		default:
			return refusal.Invalid(words.Of("imports.on_line", words.Args{
				"line":    words.Number(decoder.line()),
				"problem": refusal.Text(notJSON(err)),
			}))
		}
		if err := each(decoder.line()-countLineFeeds(raw), raw); err != nil {
			return err
		}
	}
	if array {
		if _, err := decoder.Token(); err != nil {
			return refusal.Invalid(words.Of("imports.list_cut_short", words.Args{"line": words.Number(decoder.line())}))
		}
	}
	return ended()
}

// Lines calls each for every line that is not blank. raw is valid only until each returns.
func Lines(text io.Reader, each func(line int, raw []byte) error) error {
	scanner := bufio.NewScanner(text)
	scanner.Buffer(nil, MaxRecord)
	line := 0
	for scanner.Scan() {
		line++
		if len(bytes.TrimSpace(scanner.Bytes())) > 0 {
			if err := each(line, scanner.Bytes()); err != nil {
				return err
			}
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return refusal.Invalid(words.Of("imports.long_line", words.Args{
			"line": words.Number(line + 1),
			"mib":  words.Number(MaxRecord >> 20),
		}))
	}
	return scanner.Err()
}
