package imports_test

import (
	"archive/zip"
	"errors"
	"io"
	"strings"
	"testing"
)

// withRows is a workbook of this many sheets, each of which has these rows of XML.
func withRows(t *testing.T, sheets int, rows string) string {
	return withSheets(t, sheets, "<worksheet><sheetData>"+rows+"</sheetData></worksheet>")
}

func withSheets(t *testing.T, sheets int, xml string) string {
	book := workbook(t, false, make([][][]any, sheets)...)
	parts, err := zip.NewReader(strings.NewReader(book), int64(len(book)))
	if err != nil {
		t.Fatal(err)
	}
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for _, part := range parts.File {
		if !strings.HasPrefix(part.Name, "xl/worksheets/sheet") {
			err = errors.Join(err, archive.Copy(part))
			continue
		}
		sheet, _ := archive.Create(part.Name) // in memory
		_, failed := io.WriteString(sheet, xml)
		err = errors.Join(err, failed)
	}
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func TestASmallFileThatStandsForFarMoreIsRefused(t *testing.T) {
	expect(t, map[string]reading{
		"cells far to the right":  {text: withRows(t, 8, strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 50)), want: "save the sheet as CSV"},
		"a row of empty cells":    {text: ownHeader + strings.Repeat(";", 300_000), want: "250000 cells"},
		"an open quote":           {text: ownHeader + `"` + strings.Repeat("\n", 300_000), want: "a quotation mark may be missing"},
		"an order of empty lines": {text: `{"lines": [` + strings.Repeat("{},", 300_000) + "{}]}", want: "250000 values"},
	})
}

func TestADamagedSheetIsRefusedAndNotReadInPart(t *testing.T) {
	var header string
	for name := range strings.SplitSeq(strings.TrimSpace(ownHeader), ";") {
		header += `<c t="inlineStr"><is><t>` + name + `</t></is></c>`
	}
	header = "<row>" + header + "</row>"
	expect(t, map[string]reading{
		"whole":               {text: withRows(t, 1, header), want: "[] <nil>"},
		"broken between rows": {text: withRows(t, 1, header+`<row></row><<row><c><v>1</v></c></row>`), want: "damaged workbook"},
		"broken in a cell":    {text: withRows(t, 1, header+`<row><c><v>1 & 2</v></c></row><row><c><v>1</v></c></row>`), want: "damaged workbook"},
	})
}

func TestASheetInAnotherEncodingIsNotDamaged(t *testing.T) {
	const cell, end = `<c t="inlineStr"><is><t>`, `</t></is></c>`
	sheet := `<?xml version="1.0" encoding="ISO-8859-1"?><worksheet><sheetData>`
	for row := range strings.Lines(ownHeader + sofa("\xc41", "5", "")) {
		sheet += "<row>" + cell + strings.ReplaceAll(strings.TrimSpace(row), ";", end+cell) + end + "</row>"
	}
	expect(t, map[string]reading{"Latin-1": {text: withSheets(t, 1, sheet+"</sheetData></worksheet>"), want: "Ä1 paid 500. []"}})
}
