package builtin

import "testing"

func TestATitlesMainNounIsFoundInTheTitlesOwnLanguage(t *testing.T) {
	for _, c := range []struct {
		ticket string
		lines  []string
		want   string // the main noun of the first
	}{
		// Spanish has "rot*" for a fault, "d" for "de" and "hay" among its commonest words.
		{"Hello", []string{"1 Rotary Cutter"}, "cutter"},
		{"Hello", []string{"1 Vitamin D Lozenges"}, "lozenge"},
		{"Hello", []string{"1 Hay Feeder"}, "feeder"},
		{"Hola", []string{"1 Rotary Cutter", "1 Wool Scarf"}, "cutter"},
		{"Hola", []string{"1 Rallador manual"}, "rallador"},
		{"Hello", []string{"1 Rallador manual", "1 Copa de vino"}, "rallador"},
		{"Hello", []string{"1 Cafetera italiana", "1 Desk Lamp", "1 Wool Scarf"}, "cafetera"},
		{"Hello", []string{"1 護眼檯燈", "1 Desk Lamp", "1 Wool Scarf"}, "灯"},
	} {
		l := parse(letter(c.ticket)).language
		found := false
		for _, e := range l.catalog(own(orderOf("6001", "", c.lines...)))[l.root(c.want)] {
			found = found || e.ID == "1" && e.head == l.root(c.want)
		}
		if !found {
			t.Errorf("after %q, the first of %q is not a %s", c.ticket, c.lines, c.want)
		}
	}
}
