package linear

import (
	"math"
	"math/rand/v2"
)

const (
	// runs are averaged, so that a model owes little to the order of its examples.
	runs   = 6
	epochs = 12
	rate   = 0.14
	// dropout is the share of terms hidden at each step, so that no class comes to rest on one feature.
	dropout = 0.25
	// damping keeps a feature that was seen once from taking a full step.
	damping = 0.01
)

// Example is a text's terms and its class.
type Example struct {
	Terms []Term
	Class int
}

// Train fits a model. The same examples in the same order give the same model.
func Train(examples []Example, classes int) Model {
	random := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // seeded, to be repeatable
	mean := make([]float64, buckets*classes)
	for range runs {
		for i, w := range fit(examples, classes, random) {
			mean[i] += w / runs
		}
	}
	stored := make([]byte, len(mean))
	for i, w := range mean {
		stored[i] = byte(int8(max(-127, min(127, math.Round(w/step))))) //nolint:gosec // the byte is signed
	}
	return Model(stored)
}

// fit is one run of AdaGrad.
func fit(examples []Example, classes int, random *rand.Rand) []float64 {
	weights, squares := make([]float64, buckets*classes), make([]float64, buckets*classes)
	scores := make([]float64, classes)
	var shown []Term
	for range epochs {
		for _, i := range random.Perm(len(examples)) {
			shown = shown[:0]
			clear(scores)
			for _, t := range examples[i].Terms {
				if random.Float64() < dropout {
					continue
				}
				t.Value /= 1 - dropout
				shown = append(shown, t)
				for class := range scores {
					scores[class] += t.Value * weights[int(t.Feature)*classes+class]
				}
			}
			softmax(scores)
			scores[examples[i].Class]--
			for _, t := range shown {
				for class, miss := range scores {
					at, gradient := int(t.Feature)*classes+class, miss*t.Value
					squares[at] += gradient * gradient
					weights[at] -= rate * gradient / math.Sqrt(squares[at]+damping)
				}
			}
		}
	}
	return weights
}
