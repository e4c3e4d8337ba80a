package sheet_test

import (
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/sheet"
)

func FuzzAGuardedCellStartsNoFormulaAndComesBackTheSame(f *testing.F) {
	for _, seed := range []string{"=1+1", "a;-2\t@x", "'quoted'", " +1", ";;=\r\n="} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		guarded := sheet.Guard(text)
		for _, cell := range strings.FieldsFunc(guarded, func(r rune) bool { return strings.ContainsRune(";\t\r\n", r) }) {
			if strings.IndexAny(strings.TrimLeft(cell, " "), "=+-@") == 0 {
				t.Errorf("%q has the formula %q", guarded, cell)
			}
		}
		if again := sheet.Unguard(guarded); again != text {
			t.Errorf("%q came back as %q", text, again)
		}
	})
}
