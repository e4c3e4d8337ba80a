package imports_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/order"
)

// titled is a table of orders, one for each title.
func titled(titles ...string) string {
	text := ownHeader
	for i, title := range titles {
		text += strings.Replace(sofa(fmt.Sprint(i+1), "5", ""), "Sofa", title, 1)
	}
	return text
}

func TestAFileIsReadAsWhatItSaysAndOtherwiseAsChosen(t *testing.T) {
	for name, c := range map[string]struct {
		text   string
		chosen imports.Encoding
		want   string
	}{
		"Windows-1252":            {titled("Caf\xe9 \x80"), "windows-1252", "[Café €] [] <nil>"},
		"GBK":                     {titled("\xcc\xa8\xb5\xc6"), "GBK", "[台灯] [] <nil>"},
		"UTF-8 despite a choice":  {titled("Café"), "gbk", "[Café] [] <nil>"},
		"a mark despite a choice": {"\ufeff" + titled("Café", "Caf\xe9"), "gbk", "[Café] [line 3 (2): title: the text is not UTF-8"},
		"damaged UTF-8":           {titled("Café", "Caf\xc3"), "utf-8", "[Café] [line 3 (2): title: the text is not UTF-8"},
		"a wrong choice":          {titled("Caf\xe9 table"), "gbk", "[] [line 2 (1): title: the text is not gbk"},
		"no such encoding":        {titled("Caf\xe9"), "ansi", `there is no encoding "ansi"`},
		"no choice, far down":     {titled("Sofa") + strings.Repeat("\n", 100_000) + "Caf\xe9", "", "[] [] line 100003 is not UTF-8"},
	} {
		var orders []order.Order
		file := imports.File{Reader: strings.NewReader(c.text), Zone: time.UTC, Encoding: c.chosen}
		report, err := imports.Orders(file, imports.Keep(&orders))
		var titles []string
		for _, order := range orders {
			titles = append(titles, order.Lines[0].Title)
		}
		if got := fmt.Sprint(titles, report.Problems, err); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestEveryKindOfTableStopsOnAnUnknownEncoding(t *testing.T) {
	for _, kind := range imports.Kinds {
		_, err := imports.Read(kind, imports.File{Reader: strings.NewReader("order,status\n1,Zo\xeb\n")}, imports.Takers{})
		if _, ok := errors.AsType[imports.UnknownEncoding](err); !ok {
			t.Errorf("%s: got %v", kind, err)
		}
	}
}

func TestOneBadLineOfJSONSpoilsNoOther(t *testing.T) {
	const line = `{"id": "%s", "from": "a@example.com", "received_at": "2026-04-03T09:00:00Z"}` + "\n"
	got, problems := all(imports.Tickets, fmt.Sprintf(line+line, "\xe9", "T-2"))
	if len(got) != 1 || !strings.HasPrefix(problems, "line 1: the text is not UTF-8") {
		t.Errorf("got %v, and %s", got, problems)
	}
}

func TestAPlainTableMindsOnlyTheAccentsInColumnsThatItReads(t *testing.T) {
	const list = "key;Empf\xe4nger;reference\nk1;Zo\xeb \xcc\xa8\xb5\xc6;R-1\nk2;Sam;\xdcberweisung 7\n"
	var got []string
	report, err := imports.Table(imports.File{Reader: strings.NewReader(list)}, []string{"key", "reference"}, func(row *imports.Row) error {
		got = append(got, row.Text("reference"))
		return nil
	})
	const want = "[R-1] [line 3: reference: the text is not UTF-8; save the file as “CSV UTF-8”, or as .xlsx] <nil>"
	if said := fmt.Sprint(got, report.Problems, err); said != want {
		t.Errorf("got %q", said)
	}
}

func TestRowsThatWereSavedAsOneCellGetOneMessageThatQuotesNone(t *testing.T) {
	header := strings.TrimSpace(strings.ReplaceAll(ownHeader, ";", ","))
	const row = "1,ana@example.com,EUR,paid,,Sofa,1,5,5,"
	for name, text := range map[string]string{
		"the rows":       header + "\n\"" + row + "\"\n\"" + row + "\"\n",
		"the header too": `"` + header + "\"\n\"" + row + "\"\n",
		"a later row":    header + strings.Repeat("\n,", 60) + "\n\"" + row + "\"\n",
		"a workbook":     workbook(t, false, [][]any{{header}, {row}}),
	} {
		got := told(text, imports.Spelling{})
		if !strings.HasPrefix(got, "[] a spreadsheet has saved each row as one cell") || strings.Contains(got, "ana@") {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestANoteWithCommasIsOnlyABadRow(t *testing.T) {
	got, problems := all(imports.Tickets, "id,from,received_at\n1,a@example.com,2026-04-03\n\"Made on Friday, 3 April, at noon\"\n")
	if len(got) != 1 || !strings.HasPrefix(problems, "line 3") {
		t.Errorf("got %v, and %s", got, problems)
	}
}
