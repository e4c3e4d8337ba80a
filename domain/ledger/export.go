package ledger

import (
	"io"
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/chain"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/sheet"
)

// Source hands on a period's rows, a few at a time and the owed ones last, and then returns their summary.
type Source func(each func([]Row) error) (Summary, error)

// Export writes a period's file, in the layout that its rows and its summary have.
func Export(out io.Writer, format sheet.Format, source Source) error {
	return format.Write(out, func(w sheet.Writer) error {
		file := exporting{Writer: w}
		summary, err := source(file.add)
		if err != nil {
			return err
		}
		if err := file.begin(summary.Layout); err != nil {
			return err
		}
		if err := table(w, summary.Layout.totals(), summary.totals()); err != nil {
			return err
		}
		return table(w, control, append(summary.controls(), Row{"digest", string(summary.Digest)}))
	})
}

// exporting knows which of its tables of entries an export has begun.
type exporting struct {
	sheet.Writer
	begun, owing bool
}

func (e *exporting) begin(layout Layout) error {
	if e.begun {
		return nil
	}
	e.begun = true
	return e.Begin(layout.entries("Refunds"))
}

func (e *exporting) add(rows []Row) error {
	for _, row := range rows {
		if err := e.begin(layoutOf(row)); err != nil {
			return err
		}
		if !e.owing && Kind(row[0]).Base() == Owed {
			e.owing = true
			if err := e.Begin(layoutOf(row).entries("Owed")); err != nil {
				return err
			}
		}
		if err := e.Row(row); err != nil {
			return err
		}
	}
	return nil
}

func table(w sheet.Writer, t sheet.Table, rows []Row) error {
	if err := w.Begin(t); err != nil {
		return err
	}
	for _, row := range rows {
		if err := w.Row(row); err != nil {
			return err
		}
	}
	return nil
}

// checking is what an export has said so far.
type checking struct {
	*Counter
	// header is the one that the rows stand under.
	header []string
	// The tables are those of the layout that the first header shows.
	entriesTable, totalsTable sheet.Table
	totals                    []Row
	controls                  map[string]string
}

// Verify checks an export against itself: each row's parts, the row count, the totals and the digest.
func Verify(in io.Reader) (Summary, error) {
	c := checking{Counter: NewCounter(), controls: map[string]string{}}
	line := 0
	err := sheet.Read(in, func(cells []string) error {
		line++
		if err := c.take(cells); err != nil {
			return fault.Invalid.Errorf("row %d: %v", line, err)
		}
		return nil
	})
	if err != nil {
		return Summary{}, err
	}
	says := c.controls
	s := c.Summary(Heading{
		Shop:   says["shop"],
		Month:  says["month"],
		Status: says["status"],
		Zone:   says["zone"],
		From:   says["from"],
		Until:  says["until"],
		Head:   chain.Head(says["chain_head"]),
	})
	if says["digest"] == "" {
		return s, fault.Invalid.Errorf("it has no digest: its end is missing")
	}
	for _, row := range s.controls() {
		if says[row[0]] != row[1] {
			return s, fault.Invalid.Errorf("it gives %s as %q, but has %s", row[0], says[row[0]], row[1])
		}
	}
	switch {
	case !slices.EqualFunc(c.totals, s.totals(), func(a, b Row) bool { return slices.EqualFunc(a, b, sameCell) }):
		return s, fault.Invalid.Errorf("its rows do not add up to its totals")
	case says["digest"] != string(s.Digest):
		return s, fault.Invalid.Errorf("its digest is not that of its cells: one was changed, or rows were moved")
	}
	return s, nil
}

// sameCell allows for the zeros that a workbook drops from the end of a number.
func sameCell(stated, counted string) bool {
	if stated == counted {
		return true
	}
	return strings.Contains(counted, ".") && stated == strings.TrimSuffix(strings.TrimRight(counted, "0"), ".")
}

func (c *checking) readLayout(header []string) {
	c.summary.Layout = layoutOf(header)
	c.entriesTable = c.summary.Layout.entries("Refunds")
	c.totalsTable = c.summary.Layout.totals()
}

func (c *checking) take(cells []string) error {
	if c.header == nil {
		c.readLayout(cells)
	}
	entries, totals := c.entriesTable, c.totalsTable
	under := func(t sheet.Table) bool { return slices.Equal(c.header, t.Columns) && len(cells) <= len(t.Columns) }
	isHeaderOf := func(t sheet.Table) bool { return slices.Equal(cells, t.Columns) }
	_, repeated := c.controls[cells[0]]
	switch kind := Kind(cells[0]).Base(); {
	case isHeaderOf(entries) || isHeaderOf(totals) || isHeaderOf(control):
		c.header = cells
	case under(entries) && (kind == Refund || kind == Reversal || kind == Owed):
		return c.Add(cells)
	case under(totals):
		c.totals = append(c.totals, cells)
	case under(control) && !repeated && isControl(cells[0]):
		c.controls[cells[0]] = padded(cells, 2)[1]
	default:
		return fault.Invalid.Errorf("an export has no such row")
	}
	return nil
}

// isControl reports whether an export has a control row of this name.
func isControl(name string) bool {
	return name == "digest" || slices.ContainsFunc(Summary{}.controls(), func(r Row) bool { return r[0] == name })
}
