package imports_test

import (
	"archive/zip"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/imports"
)

// swollen is the text of a part: its start, a piece many times, and its end.
type swollen struct {
	start, piece string
	times        int
	end          string
}

// withParts is a workbook of one order for 5.00, in which these parts are replaced or added.
func withParts(t *testing.T, parts map[string]swollen) string {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	book := workbook(t, false, [][]any{
		{"order", "email", "currency", "payment_status", "refunded", "title", "quantity", "unit_price", "total", "shipped_at"},
		{1001, "a@example.com", "EUR", "paid", 0, "Sofa", 1, 5, 5, 46115},
	})
	original, err := zip.NewReader(strings.NewReader(book), int64(len(book)))
	must(err)
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for _, part := range original.File {
		if _, replaced := parts[part.Name]; !replaced {
			must(archive.Copy(part))
		}
	}
	for name, text := range parts {
		part, err := archive.Create(name)
		must(err)
		_, err = io.WriteString(part, text.start+strings.Repeat(text.piece, text.times)+text.end)
		must(err)
	}
	must(archive.Close())
	return packed.String()
}

func TestNoPartOfAWorkbookCanTakeMuchMemory(t *testing.T) {
	const (
		mostAllocated = 128 << 20
		namespace     = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">`
		sheet, texts  = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
		row, rowEnd   = "<worksheet><sheetData><row>", "</row></sheetData></worksheet>"
		list, rels    = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
		read          = "1001 paid 500"
	)
	manyParts := map[string]swollen{}
	for i := range 10_001 {
		manyParts[fmt.Sprint("xl/media/", i)] = swollen{}
	}
	for name, c := range map[string]struct {
		parts map[string]swollen
		want  string
	}{
		"90 MiB of styles": {map[string]swollen{
			"xl/styles.xml": {"<styleSheet" + namespace + "<cellXfs>", "<xf/>", 90 << 20 / 5, "</cellXfs></styleSheet>"},
		}, read},
		"a theme and a chain of formulas": {map[string]swollen{
			"xl/theme/theme1.xml": {"<theme>", "<a/>", 1 << 20, "</theme>"},
			"xl/calcChain.xml":    {"<calcChain" + namespace, "<c/>", 4 << 20, "</calcChain>"},
		}, read},
		"a long list of sheets": {map[string]swollen{
			list: {"<workbook" + namespace + "<sheets>", "<sheet/>", 2 << 20, "</sheets></workbook>"},
		}, "4 MiB in its list of sheets"},
		"many sheets": {map[string]swollen{
			list: {"<workbook" + namespace + "<sheets>", "<sheet/>", 1001, "</sheets></workbook>"},
		}, "1000 sheets"},
		"many relationships": {map[string]swollen{
			rels: {"<Relationships>", "<Relationship/>", 200_000, "</Relationships>"},
		}, "10000 relationships"},
		"many parts": {manyParts, "10000 parts"},
		"a huge cell": {map[string]swollen{
			sheet: {row + "<c><v>", "1", 60 << 20, "</v></c>" + rowEnd},
		}, "1 MiB in a cell"},
		"a huge attribute": {map[string]swollen{
			sheet: {row + `<c r="`, "A", 60 << 20, `"/>` + rowEnd},
		}, "1 MiB in a cell"},
		"a huge row": {map[string]swollen{
			sheet: {row, "<c><v>1</v></c>", 2 << 20, rowEnd},
		}, "in a row"},
		"one row in many pieces": {map[string]swollen{
			sheet: {row, `</row><row r="1"><c><v>1</v></c>`, 1 << 20, rowEnd},
		}, "in a row"},
		"a text of many runs": {map[string]swollen{
			texts: {"<sst" + namespace + "<si>", "<r/>", 4 << 20, "</si></sst>"},
		}, "in a row"},
		"one long text in every cell": {map[string]swollen{
			texts: {"<sst" + namespace + "<si><t>", "x", 30_000, "</t></si></sst>"},
			sheet: {row, `<c t="s"><v>0</v></c>`, 16_000, rowEnd},
		}, "in a row"},
		"deep elements": {map[string]swollen{sheet: {row, "<a>", 4 << 20, ""}}, "damaged workbook"},
	} {
		book := withParts(t, c.parts)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got := told(book, imports.Spelling{})
		runtime.ReadMemStats(&after)
		allocated := after.TotalAlloc - before.TotalAlloc
		if !strings.Contains(got, c.want) || allocated > mostAllocated {
			t.Errorf("%s: got %.200q with %d MiB allocated, want %q", name, got, allocated>>20, c.want)
		}
	}
}

func TestAWorkbookWithTooManyTextsIsRefused(t *testing.T) {
	book := withParts(t, map[string]swollen{"xl/sharedStrings.xml": {"<sst>", "<si/>", 2_000_001, "</sst>"}})
	if got := told(book, imports.Spelling{}); !strings.Contains(got, "2000000 different texts") {
		t.Error(got)
	}
}
