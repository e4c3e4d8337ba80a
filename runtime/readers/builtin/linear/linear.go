// Package linear is multinomial logistic regression over hashed features. It imports nothing of Refundry.
package linear

import (
	"math"
	"slices"
)

const (
	// buckets is how many features a model tells apart.
	buckets = 1 << 16
	// step is the weight that one unit of a stored byte stands for.
	step = 1.0 / 32
)

// Feature is the hash of something that is true of a text.
type Feature uint32

// Hash makes a feature of its parts, by FNV-1a.
func Hash(parts ...string) Feature {
	h := uint32(2166136261)
	for _, part := range parts {
		for i := range len(part) {
			h = (h ^ uint32(part[i])) * 16777619
		}
		h = (h ^ 0xff) * 16777619
	}
	return Feature((h ^ h>>16) % buckets)
}

// Term is a feature and how much it counts.
type Term struct {
	Feature Feature
	Value   float64
}

// Group makes terms of the distinct features, as a vector of the given length, so that a long text
// weighs no more than a short one. It reorders features.
func Group(features []Feature, length float64) []Term {
	slices.Sort(features)
	features = slices.Compact(features)
	terms, value := make([]Term, len(features)), length/math.Sqrt(float64(len(features)))
	for i, f := range features {
		terms[i] = Term{f, value}
	}
	return terms
}

// Model is one signed byte for each class of each bucket. It is a string so that it can be embedded and used in place.
type Model string

// Predict gives the probability of each class.
func (m Model) Predict(terms []Term) []float64 {
	scores := make([]float64, len(m)/buckets)
	for _, t := range terms {
		for class := range scores {
			scores[class] += t.Value * step * float64(int8(m[int(t.Feature)*len(scores)+class])) //nolint:gosec // the byte is signed
		}
	}
	softmax(scores)
	return scores
}

func softmax(scores []float64) {
	top, sum := slices.Max(scores), 0.0
	for i, s := range scores {
		scores[i] = math.Exp(s - top)
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
}
