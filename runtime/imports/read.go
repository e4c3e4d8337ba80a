// Package imports reads orders and tickets from files, one at a time, and says what is wrong with each bad one.
// It imports only the pure packages; the caller says where the good ones go.
package imports

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/refundry/refundry/runtime/fault"
	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/ticket"
)

// The limits of an import.
const (
	// MaxRecord is the most bytes in one line of JSON. A ticket's attachments are in it.
	MaxRecord = 32 << 20
	// MaxProblems is how many bad records are listed. The rest are counted.
	MaxProblems = 1000
	// batchSize is how many good records are handed on at a time, unless they come to batchBytes first.
	batchSize  = 1000
	batchBytes = 8 << 20
)

// Problem is a record that was left out.
type Problem struct {
	Line  int    `json:"line"`
	ID    string `json:"id,omitempty"`
	Cause string `json:"cause"`
}

func (p Problem) String() string {
	if p.ID == "" {
		return fmt.Sprintf("line %d: %s", p.Line, p.Cause)
	}
	return fmt.Sprintf("line %d (%s): %s", p.Line, p.ID, p.Cause)
}

// Report says how a file was read.
type Report struct {
	Rejected int       `json:"rejected"`
	Problems []Problem `json:"problems,omitempty"`
}

// File is something to import. Zone is the shop's, for times that name none.
type File struct {
	io.Reader
	Zone *time.Location
}

// sink collects records into batches, and problems into a report.
type sink[T any] struct {
	Report
	batch []T
	// places has the line and the id of each record in batch.
	places []Problem
	bytes  int
	take   func([]T) error
}

// put takes a record that begins on line, or the reason why there is none.
func (s *sink[T]) put(line int, id string, record T, problem error) error {
	if problem != nil {
		s.reject(Problem{line, id, problem.Error()})
	} else {
		s.batch, s.places = append(s.batch, record), append(s.places, Problem{Line: line, ID: id})
	}
	if len(s.batch) >= batchSize || s.bytes >= batchBytes {
		return s.flush()
	}
	return nil
}

func (s *sink[T]) reject(problem Problem) {
	if s.Rejected++; len(s.Problems) < MaxProblems {
		s.Problems = append(s.Problems, problem)
	}
}

func (s *sink[T]) flush() error {
	batch, places := s.batch, s.places
	if s.batch, s.places, s.bytes = nil, nil, 0; len(batch) == 0 {
		return nil
	}
	err := s.take(batch)
	refused, partial := errors.AsType[fault.Partial](err)
	if !partial {
		return err
	}
	for _, place := range places {
		if place.Cause = refused[place.ID]; place.Cause != "" {
			s.reject(place)
		}
	}
	return nil
}

// Orders reads JSON Lines, a JSON array, or Shopify's orders CSV, and hands the good orders to take in batches.
func Orders(file File, take func([]refund.Order) error) (Report, error) {
	return read(file, take, parseOrder, readShopify)
}

// Tickets reads JSON Lines, a JSON array, or a CSV, and hands the good tickets to take in batches.
func Tickets(file File, take func([]ticket.Ticket) error) (Report, error) {
	return read(file, take, parseTicket, readTickets)
}

// Text decodes a file as UTF-8, or as whatever its byte-order mark says.
func Text(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

func read[T any](file File, take func([]T) error, fromJSON parser[T], fromCSV func(*bufio.Reader, *time.Location, *sink[T]) error) (Report, error) {
	text, s := bufio.NewReaderSize(Text(file), headBytes), &sink[T]{take: take}
	head, _ := text.Peek(headBytes)
	if bytes.Contains(head, []byte("\r")) && !bytes.Contains(head, []byte("\n")) {
		// Excel's "Macintosh" CSV ends its lines so.
		text = bufio.NewReaderSize(transform.NewReader(text, runes.Map(crToLF)), headBytes)
		head, _ = text.Peek(headBytes)
	}
	var err error
	switch head = bytes.TrimSpace(head); {
	case len(head) == 0:
		err = invalid("the file is empty")
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		err = invalid("this is a workbook or an archive; save the sheet as CSV")
	case head[0] == '[' || head[0] == '{':
		err = readJSON(text, head, fromJSON, s)
	default:
		err = fromCSV(text, file.Zone, s)
	}
	// What was read before a file broke off is still good.
	if flushed := s.flush(); err == nil {
		err = flushed
	}
	return s.Report, err
}

func crToLF(r rune) rune {
	if r == '\r' {
		return '\n'
	}
	return r
}

func invalid(format string, args ...any) error { return fault.New(fault.Invalid, format, args...) }
