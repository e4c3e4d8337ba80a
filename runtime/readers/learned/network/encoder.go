package network

import (
	"fmt"
	"math"
)

// The shape of the base model.
const (
	width     = 384
	headWidth = 32
	layers    = 12
)

// layer is one layer of a BERT encoder.
type layer struct {
	attend, mix, widen, narrow linear
	mixNorm, narrowNorm        layerNorm
}

func loadLayer(base, tuned *tensors, n int) layer {
	ours, theirs := fmt.Sprintf("layers.%d.", n), fmt.Sprintf("encoder.layer.%d.", n)
	// merged puts some of the base's maps side by side, and adds the low-rank change that was trained.
	merged := func(name string, parts ...string) linear {
		var weights matrix
		for _, part := range parts {
			weights = append(weights, base.matrix(theirs+part+".weight")...)
		}
		if base.err == nil {
			weights.add(tuned.matrix(ours + name + ".up").dots(tuned.matrix(ours + name + ".down").transposed()))
		}
		return linear{weights, tuned.vector(ours + name + ".bias")}
	}
	return layer{
		attend:     merged("attend", "attention.self.query", "attention.self.key", "attention.self.value"),
		mix:        merged("mix", "attention.output.dense"),
		widen:      merged("widen", "intermediate.dense"),
		narrow:     merged("narrow", "output.dense"),
		mixNorm:    tuned.norm(ours + "mix_norm"),
		narrowNorm: tuned.norm(ours + "narrow_norm"),
	}
}

func (l layer) apply(x matrix) matrix {
	projected, heard := l.attend.apply(x), newMatrix(len(x), width)
	for at := 0; at < width; at += headWidth {
		query := projected.head(at)
		key := projected.head(width + at)
		value := projected.head(2*width + at)
		attention := query.dots(key).scale(float32(1 / math.Sqrt(headWidth))).softmax()
		heard.head(at).add(attention.dots(value.transposed()))
	}
	x = l.mixNorm.apply(l.mix.apply(heard).add(x))
	return l.narrowNorm.apply(l.narrow.apply(l.widen.apply(x).gelu()).add(x))
}
