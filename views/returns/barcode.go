package returns

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/boombuler/barcode/code128"
)

// quietZone is how many modules a scanner needs to be blank on each side.
const quietZone = 12

// bars is a Code 128 barcode as an SVG path, one unit high, with its width.
func bars(code string) (path string, width int) {
	symbol, err := code128.Encode(code)
	if err != nil {
		return "", 1 // a return's number always has a code
	}
	var drawn strings.Builder
	modules := symbol.Bounds().Dx()
	for x := range modules {
		if symbol.At(x, 0) == color.Black {
			fmt.Fprintf(&drawn, "M%d 0h1v1h-1z", quietZone+x)
		}
	}
	return drawn.String(), modules + 2*quietZone
}
