package insight

import (
	"fmt"

	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/metrics"
)

// svgShare writes a share as an SVG length. Bars are laid out in shares, so that they stretch.
func svgShare(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }

// chartBar is a row of a bar chart. Before is nil where there is no earlier period to show.
type chartBar struct {
	Label  string
	Now    measured
	Before *measured
}

func longestBar(bars []chartBar) float64 {
	longest := 1.0
	for _, bar := range bars {
		longest = max(longest, bar.Now.size())
		if bar.Before != nil {
			longest = max(longest, bar.Before.size())
		}
	}
	return longest
}

// A day chart's own units. It is stretched to its card's width.
const (
	plotHeight             = 96
	dayWidth, columnMargin = 25, 4
)

// chartBlock is one figure's part of one day's column.
type chartBlock struct {
	measured
	X, Y, Height int
}

// chartLayer is one figure's blocks in one period.
type chartLayer struct {
	Before, Hollow bool
	Blocks         []chartBlock
}

// dayColumns stacks figures on each day of both periods. It also returns the tallest column's sum.
func dayColumns(o read.Overview, figures []metrics.Figure) (layers []chartLayer, tallest metrics.Sum) {
	size := func(sum metrics.Sum) float64 { return figureSize(figures[0], sum) }
	columns := make([][]measured, 2*o.Days)
	for i := range columns {
		var whole metrics.Sum
		day := o.Before.From.Plus(i)
		for _, figure := range figures {
			m := measure(o.Figures, figure, metrics.Period{From: day, To: day})
			columns[i], whole = append(columns[i], m), whole.Plus(m.Sum)
		}
		if size(whole) > size(tallest) {
			tallest = whole
		}
	}
	for n := range 2 * len(figures) {
		layers = append(layers, chartLayer{Before: n < len(figures), Hollow: n%len(figures) > 0})
	}
	for i, column := range columns {
		y := plotHeight
		for n, m := range column {
			if m.size() > 0 {
				height, layer := max(1, int(plotHeight*m.size()/size(tallest))), &layers[i/o.Days*len(figures)+n]
				y -= height
				layer.Blocks = append(layer.Blocks, chartBlock{m, i*dayWidth + columnMargin, y, height})
			}
		}
	}
	return layers, tallest
}
