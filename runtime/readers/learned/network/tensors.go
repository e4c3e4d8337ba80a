package network

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"

	"github.com/x448/float16"
)

// tensors reads a safetensors file in place, so that the 380 MB of word vectors stay on disk.
// It keeps its error, since a network is loaded by some hundred reads.
type tensors struct {
	file    io.ReaderAt
	entries map[string]tensorEntry
	// start is where the numbers begin.
	start int64
	err   error
}

type tensorEntry struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

func openTensors(file io.ReaderAt) (*tensors, error) {
	const sizeBytes, maxHeader = 8, 1 << 20
	var size int64
	if err := binary.Read(io.NewSectionReader(file, 0, sizeBytes), binary.LittleEndian, &size); err != nil {
		return nil, err
	}
	t := &tensors{file: file, start: sizeBytes + size}
	return t, json.NewDecoder(io.NewSectionReader(file, sizeBytes, min(size, maxHeader))).Decode(&t.entries)
}

// rows reads some rows of a tensor. One with a single dimension is one row.
func (t *tensors) rows(name string, first, count int) (matrix, error) {
	entry, found := t.entries[name]
	if !found {
		return nil, fmt.Errorf("the weights lack %s", name)
	}
	size, decode := 4, func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }
	if entry.Type == "F16" {
		size, decode = 2, func(b []byte) float32 { return float16.Frombits(binary.LittleEndian.Uint16(b)).Float32() }
	}
	columns := entry.Shape[len(entry.Shape)-1]
	raw := make([]byte, count*columns*size)
	if _, err := t.file.ReadAt(raw, t.start+entry.Offsets[0]+int64(first*columns*size)); err != nil {
		return nil, fmt.Errorf("read %s: %w", name, err)
	}
	m := newMatrix(count, columns)
	for i, row := range m {
		for j := range row {
			row[j] = decode(raw[(i*columns+j)*size:])
		}
	}
	return m, nil
}

// matrix reads a whole tensor. After an error it returns one zero.
func (t *tensors) matrix(name string) matrix {
	count := 1
	if shape := t.entries[name].Shape; len(shape) > 1 {
		count = shape[0]
	}
	m, err := t.rows(name, 0, count)
	if err != nil {
		t.err = err
		return newMatrix(1, 1)
	}
	return m
}

func (t *tensors) vector(name string) []float32 { return t.matrix(name)[0] }

func (t *tensors) linear(name string) linear {
	return linear{t.matrix(name + ".weight"), t.vector(name + ".bias")}
}

func (t *tensors) norm(name string) layerNorm {
	return layerNorm{t.vector(name + ".weight"), t.vector(name + ".bias")}
}
