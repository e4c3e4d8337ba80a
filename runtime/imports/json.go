package imports

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"time"
	"unicode/utf8"

	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/ticket"
)

// parser reads one JSON object. It gives the id even of a bad one, where it can.
type parser[T any] func(raw []byte) (record T, id string, problem error)

func parseOrder(raw []byte) (refund.Order, string, error) {
	var public refund.PublicOrder
	if err := Decode(raw, &public); err != nil {
		return refund.Order{}, string(public.ID), err
	}
	for i := range public.Refunds {
		public.Refunds[i].Own, public.Refunds[i].Against = nil, "" // only our own record may say these
	}
	order, err := refund.ParseOrder(public)
	return order, string(public.ID), err
}

func parseTicket(raw []byte) (ticket.Ticket, string, error) {
	var t ticket.Ticket
	if err := Decode(raw, &t); err != nil {
		return t, string(t.ID), err
	}
	t, err := t.Checked()
	return t, string(t.ID), err
}

var errEncoding = invalid("the text is not UTF-8; save the file as UTF-8")

// Decode is json.Unmarshal, with errors in the words of the file's author.
func Decode[T any](raw []byte, into *T) error {
	if !utf8.Valid(raw) {
		return errEncoding
	}
	// PostgreSQL cannot hold the character in any text.
	err := json.Unmarshal(dropNULs(raw), into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		wanted := map[string]string{"string": "text in quotes", "int": "a whole number", "bool": "true or false", "slice": "a list"}[wrong.Type.Kind().String()]
		if wanted == "" {
			wanted = "an object"
		}
		return invalid("%s must be %s, not %s", bytes.TrimSpace([]byte("the value "+wrong.Field)), wanted, wrong.Value)
	}
	if wrong, ok := errors.AsType[*time.ParseError](err); ok {
		return invalid("%q is not a time written like 2026-03-08T09:00:00Z", wrong.Value)
	}
	if err != nil {
		return invalid("this is not valid JSON: %v", err)
	}
	return nil
}

func dropNULs(raw []byte) []byte {
	if !bytes.Contains(raw, []byte(`\u0000`)) {
		return raw
	}
	parts := bytes.Split(raw, []byte(`\\`))
	for i := range parts {
		parts[i] = bytes.ReplaceAll(parts[i], []byte(`\u0000`), nil)
	}
	return bytes.Join(parts, []byte(`\\`))
}

func readJSON[T any](text io.Reader, head []byte, parse parser[T], s *sink[T]) error {
	return eachValue(text, head, func(line int, raw []byte) error {
		record, id, problem := parse(raw)
		s.bytes += len(raw)
		return s.put(line, id, record, problem)
	})
}

// eachValue walks an array or indented objects by their syntax. It walks JSON Lines by line, where a broken one spoils no other.
func eachValue(text io.Reader, head []byte, each func(line int, raw []byte) error) error {
	if first, _, _ := bytes.Cut(head, []byte("\n")); head[0] == '{' && len(bytes.TrimSpace(first)) > 1 {
		return Lines(text, each)
	}
	counter := &lineCounter{Reader: text}
	decoder := json.NewDecoder(counter)
	array := head[0] == '['
	if array {
		if _, err := decoder.Token(); err != nil {
			return err
		}
	}
	for decoder.More() {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); err != nil {
			return invalid("line %d: this is not valid JSON: %v", counter.lineAt(decoder.InputOffset()), err)
		}
		if err := each(counter.lineAt(decoder.InputOffset()-int64(len(raw))), raw); err != nil {
			return err
		}
	}
	if _, err := decoder.Token(); array && err != nil {
		return invalid("line %d: the list does not end; the file may be cut short", counter.lineAt(decoder.InputOffset()))
	}
	if array && decoder.More() {
		return invalid("line %d: there is more after the end of the list", counter.lineAt(decoder.InputOffset()))
	}
	return nil
}

// Lines calls each for every line that is not blank. raw is good only until each returns.
func Lines(text io.Reader, each func(line int, raw []byte) error) error {
	scanner, line := bufio.NewScanner(text), 0
	scanner.Buffer(nil, MaxRecord)
	for scanner.Scan() {
		if line++; len(bytes.TrimSpace(scanner.Bytes())) > 0 {
			if err := each(line, scanner.Bytes()); err != nil {
				return err
			}
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return invalid("line %d is longer than %d MiB", line+1, MaxRecord>>20)
	}
	return scanner.Err()
}

// lineCounter turns the offsets that a decoder gives, which only grow, into line numbers.
type lineCounter struct {
	io.Reader
	read   int64
	breaks []int64
	passed int
}

func (c *lineCounter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	for i, b := range p[:n] {
		if b == '\n' {
			c.breaks = append(c.breaks, c.read+int64(i))
		}
	}
	c.read += int64(n)
	return n, err
}

func (c *lineCounter) lineAt(offset int64) int {
	for len(c.breaks) > 0 && c.breaks[0] < offset {
		c.breaks, c.passed = c.breaks[1:], c.passed+1
	}
	return c.passed + 1
}
