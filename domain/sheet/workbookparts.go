package sheet

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"

	"golang.org/x/net/html/charset"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/words"
)

// The limits of what a workbook's parts hold. Excel's own limit for a cell is 32,767 characters.
const (
	maxCellBytes   = 1 << 20
	maxRowBytes    = 32 << 20
	maxRowElements = 100_000
	maxSharedTexts = 2_000_000
	maxSheets      = 1000
	maxRelations   = 10_000
	maxDepth       = 64
)

var (
	errLargeCell = TooLarge(words.Of("imports.limit_cell", words.Args{
		"mib": words.Number(maxCellBytes >> 20),
	}))
	errLargeRow = TooLarge(words.Of("imports.limit_row", words.Args{
		"mib":   words.Number(maxRowBytes >> 20),
		"cells": words.Number(maxRowElements),
	}))
)

// checkContents parses each part as a stream. The library takes damage for the end of a part,
// and builds a whole row or text before anyone can see its size.
func checkContents(parts []*zip.File) error {
	var seen contents
	for _, part := range parts {
		err := seen.scan(part)
		if fault.CodeOf(err) == fault.TooLarge {
			return err
		}
		if !errors.Is(err, io.EOF) {
			return ErrNoWorkbook
		}
	}
	return nil
}

// contents counts what has been met in a workbook's parts.
type contents struct {
	sheets, relations, sharedTexts int
	// longestShared is the size of the longest shared text, for which any cell that refers to one may stand.
	longestShared int
	// open has the names of the elements that have begun and not ended.
	open []string
	// row is the number of the latest row.
	row int
	// These begin again with each row or shared text.
	elements, bytes int
}

// scan returns io.EOF for a part that is whole and within the limits.
func (c *contents) scan(part *zip.File) error {
	unpacked, err := part.Open()
	if err != nil {
		return err
	}
	defer unpacked.Close()
	// The decoder holds a whole tag or text in memory, so each gets its own allowance.
	limited := &io.LimitedReader{R: unpacked}
	decoder := xml.NewDecoder(limited)
	decoder.CharsetReader = charset.NewReaderLabel
	c.row = 0
	c.beginRecord()
	for {
		limited.N = maxCellBytes
		token, err := decoder.Token()
		if limited.N == 0 {
			return errLargeCell
		}
		if err != nil {
			return err
		}
		c.count(token)
		if err := c.check(); err != nil {
			return err
		}
	}
}

func (c *contents) beginRecord() {
	c.elements = 0
	c.bytes = 0
}

func (c *contents) within(name string) bool { return slices.Contains(c.open, name) }

func (c *contents) count(token xml.Token) {
	switch token := token.(type) {
	case xml.StartElement:
		c.countElement(token)
		c.open = append(c.open, token.Name.Local)
	case xml.EndElement:
		c.open = c.open[:len(c.open)-1]
	case xml.CharData:
		c.bytes += len(token)
		if c.within("si") {
			c.longestShared = max(c.longestShared, c.bytes)
		}
	}
}

func (c *contents) countElement(element xml.StartElement) {
	name := element.Name.Local
	switch {
	case c.within("c") || c.within("si"):
		// Whatever its name, it is a piece of that cell or text.
	case name == "si":
		c.sharedTexts++
		c.beginRecord()
	case name == "row":
		c.beginRow(element)
	case name == "hyperlink" || name == "mergeCell":
		// A sheet may list one of these for each of its rows. The library passes over them.
		return
	case name == "sheet":
		c.sheets++
	case name == "Relationship":
		c.relations++
	case name == "c" && attribute(element, "t") == "s":
		c.bytes += c.longestShared
	}
	c.elements++
	for _, each := range element.Attr {
		c.bytes += len(each.Value)
	}
}

// beginRow follows the library, which adds a row's cells to the row above unless its number is higher.
func (c *contents) beginRow(element xml.StartElement) {
	number, _ := strconv.Atoi(attribute(element, "r")) // a row need not have one
	if number == 0 {
		number = c.row + 1
	}
	if number > c.row {
		c.row = number
		c.beginRecord()
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, each := range element.Attr {
		if each.Name.Local == name {
			return each.Value
		}
	}
	return ""
}

func (c *contents) check() error {
	switch {
	case len(c.open) > maxDepth:
		return ErrNoWorkbook
	case c.longestShared > maxCellBytes:
		return errLargeCell
	case c.bytes > maxRowBytes || c.elements > maxRowElements:
		return errLargeRow
	case c.sharedTexts > maxSharedTexts:
		return TooLarge(words.Of("imports.limit_texts", words.Args{"most": words.Number(maxSharedTexts)}))
	case c.sheets > maxSheets || c.relations > maxRelations:
		return TooLarge(words.Of("imports.limit_sheets", words.Args{
			"sheets":        words.Number(maxSheets),
			"relationships": words.Number(maxRelations),
		}))
	}
	return nil
}
