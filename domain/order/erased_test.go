package order

import "testing"

func TestErasureTakesWholeNamesOutOfTitles(t *testing.T) {
	for _, c := range []struct{ name, title, want string }{
		{"Ana B. Müller", "Banana mug B, for ANA MÜLLER's desk", "Banana mug B, for (erased) (erased)'s desk"},
		{"Ana Müller", "Sticker #AnaMüller", "Sticker #(erased)"},
		{"王 小明", "Seal 刻王小明之印, red", "Seal (erased), red"},
		{"", "Gift card for a.friend@example.com.", "Gift card for (erased)."},
	} {
		erased := Order{Customer: Customer{Name: c.name}, Lines: []Line{{Title: c.title}}}.Anonymous()
		if once, twice := erased.Lines[0].Title, erased.Anonymous().Lines[0].Title; once != c.want || twice != c.want {
			t.Errorf("%q became %q and then %q, want %q", c.title, once, twice, c.want)
		}
		if !erasedFrom(c.title, c.want) || erasedFrom("A "+c.title, c.want) {
			t.Errorf("%q is not known again as %q alone", c.title, c.want)
		}
	}
}
