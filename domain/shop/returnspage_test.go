package shop_test

import (
	"testing"

	"github.com/refundry/refundry/domain/shop"
)

// #767676 is the lightest grey on which white meets WCAG's 4.5 to 1.
func TestTextOnAShopsColourIsReadable(t *testing.T) {
	for colour, want := range map[shop.Colour]shop.Colour{
		"#000000": "#ffffff", "#0000ff": "#ffffff", "#747474": "#ffffff",
		"#777777": "#000000", "#ff0000": "#000000", "#FFFF00": "#000000",
	} {
		if got := colour.Ink(); got != want {
			t.Errorf("%s gets %s, want %s", colour, got, want)
		}
	}
	for _, typed := range []shop.Colour{"", "red", "#fff", "#000000;}body{", "#000000\n"} {
		if typed.Check() == nil {
			t.Errorf("%q is taken for a colour", typed)
		}
	}
}
