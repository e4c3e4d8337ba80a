package imports_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/imports"
)

func TestAnotherSpellingIsMendedOnBothSidesOfALongText(t *testing.T) {
	body := strings.Repeat(`say \"id\": 7, \\`, 500)
	text := `[{"id": 7, "body": "` + body + `", "from": "a@example.com", "received_at": "2026-04-03 09:00"}]`
	got, problems := all(imports.Tickets, text)
	if len(got) != 1 || got[0].ID != "7" || got[0].Body != strings.Repeat(`say "id": 7, \`, 500) {
		t.Errorf("got %+v (%s)", got, problems)
	}
}

// Not parallel: it counts what the whole process allocates.
func TestALargeRecordIsNotCopiedOverAndOver(t *testing.T) {
	const size = 7 << 20
	for name, text := range map[string]string{
		"a long text": `[{"id": "1", "body": "` + strings.Repeat("a", size) + `"}]`,
		"a long id":   `[{"id": "` + strings.Repeat("a", size) + `"}]`,
		"backslashes": `[{"id": "1", "x": "\u0000` + strings.Repeat(`\`, size) + `"}]`,
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		report, err := imports.Tickets(imports.File{Reader: strings.NewReader(text)}, nil)
		runtime.ReadMemStats(&after)
		if copies := (after.TotalAlloc - before.TotalAlloc) / size; copies > 8 || report.Rejected != 1 || err != nil {
			t.Errorf("%s took %d times its size, and gave %d problems and %v", name, copies, report.Rejected, err)
		}
	}
}

func TestAnOrderOfTooManyTinyLinesIsRefusedBeforeTheyAreBuilt(t *testing.T) {
	text := `[{"id": "o", "lines": [` + strings.Repeat("{},", 200_000) + `{}]}]`
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, problems := all(imports.Orders, text)
	runtime.ReadMemStats(&after)
	megabytes := (after.TotalAlloc - before.TotalAlloc) >> 20
	if megabytes > 40 || !strings.Contains(problems, "(o): an order may have at most 1000 lines") {
		t.Errorf("it took %d MiB, and gave %q", megabytes, problems)
	}
}
