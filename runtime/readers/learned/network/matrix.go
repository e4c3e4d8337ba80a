package network

import (
	"math"
	"slices"

	"github.com/viterin/vek/vek32"
)

// matrix is a list of rows. In most, a row belongs to a token.
type matrix [][]float32

func newMatrix(rows, columns int) matrix {
	return slices.Collect(slices.Chunk(make([]float32, rows*columns), columns))
}

// dots multiplies each row with each of another matrix.
func (m matrix) dots(other matrix) matrix {
	result := newMatrix(len(m), len(other))
	for j, column := range other {
		for i, row := range m {
			result[i][j] = vek32.Dot(row, column)
		}
	}
	return result
}

func (m matrix) transposed() matrix {
	result := newMatrix(len(m[0]), len(m))
	for i, row := range m {
		for j, value := range row {
			result[j][i] = value
		}
	}
	return result
}

// head is the columns of one attention head. It shares its numbers with m.
func (m matrix) head(from int) matrix {
	result := make(matrix, len(m))
	for i, row := range m {
		result[i] = row[from : from+headWidth]
	}
	return result
}

// blend adds the rows up, each by its weight.
func (m matrix) blend(weights []float32) []float32 { return matrix{weights}.dots(m.transposed())[0] }

func (m matrix) mean() []float32 { return m.blend(vek32.Repeat(1/float32(len(m)), len(m))) }

// The methods below change m, and return it.

func (m matrix) add(other matrix) matrix {
	for i, row := range m {
		vek32.Add_Inplace(row, other[i])
	}
	return m
}

func (m matrix) scale(factor float32) matrix {
	for _, row := range m {
		vek32.MulNumber_Inplace(row, factor)
	}
	return m
}

// softmax turns each row's scores into probabilities.
func (m matrix) softmax() matrix {
	const least = -80 // below this the vector code's exponential is not defined
	for _, row := range m {
		vek32.SubNumber_Inplace(row, vek32.Max(row))
		vek32.MaximumNumber_Inplace(row, least)
		vek32.Exp_Inplace(row)
		vek32.DivNumber_Inplace(row, vek32.Sum(row))
	}
	return m
}

func (m matrix) gelu() matrix {
	for _, row := range m {
		for j, x := range row {
			row[j] = x * float32(1+math.Erf(float64(x)/math.Sqrt2)) / 2
		}
	}
	return m
}

// linear has a row of weights for each of its outputs.
type linear struct {
	weights matrix
	bias    []float32
}

func (l linear) apply(x matrix) matrix {
	result := x.dots(l.weights)
	for _, row := range result {
		vek32.Add_Inplace(row, l.bias)
	}
	return result
}

// choose gives the probability of each output for one row.
func (l linear) choose(row []float32) []float32 { return l.apply(matrix{row}).softmax()[0] }

type layerNorm struct{ gain, bias []float32 }

// apply changes x, and returns it.
func (n layerNorm) apply(x matrix) matrix {
	for _, row := range x {
		vek32.SubNumber_Inplace(row, vek32.Mean(row))
		variance := float64(vek32.Dot(row, row)) / float64(len(row))
		vek32.DivNumber_Inplace(row, float32(math.Sqrt(variance+1e-12)))
		vek32.Mul_Inplace(row, n.gain)
		vek32.Add_Inplace(row, n.bias)
	}
	return x
}
