// Package network runs the learned reader's network: a pretrained multilingual encoder, with the changes and the heads
// that training/ makes. It knows nothing of orders, and imports nothing of Refundry.
package network

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/samber/lo"
	"github.com/viterin/vek/vek32"
)

// Tuned is all that was trained here.
//
//go:embed tuned.safetensors
var Tuned []byte

// MaxTokens is the most that the text and the lines may have together. The network was trained on no more.
const MaxTokens = 320

// commonTokens are the first of the vocabulary, such as commas and articles. They tie no text to a line.
const commonTokens = 200

// Network may be used by many goroutines at once.
type Network struct {
	vocabulary vocabulary
	base       *tensors
	places     matrix
	// kinds are for a token of the text and of a line, each without and with its like on the other side.
	kinds     matrix
	firstNorm layerNorm
	layers    []layer

	likeness  []float32
	sameToken float32

	focus, join, ask, language, hasGoods, tags, count, remedy, reason linear
}

// Load makes a network of the base model's two files. It goes on reading from weights.
func Load(tokenizer io.Reader, weights io.ReaderAt) (*Network, error) {
	vocabulary, err := readVocabulary(tokenizer)
	if err != nil {
		return nil, fmt.Errorf("read the vocabulary: %w", err)
	}
	base, err := openTensors(weights)
	if err != nil {
		return nil, fmt.Errorf("read the base model: %w", err)
	}
	tuned, err := openTensors(bytes.NewReader(Tuned))
	if err != nil {
		return nil, err
	}
	n := &Network{
		vocabulary: vocabulary,
		base:       base,
		places:     base.matrix("embeddings.position_embeddings.weight"),
		kinds:      tuned.matrix("kinds"),
		firstNorm:  tuned.norm("first_norm"),
		layers:     lo.Times(layers, func(i int) layer { return loadLayer(base, tuned, i) }),
		likeness:   tuned.vector("likeness"),
		sameToken:  tuned.vector("same_token")[0],
		focus:      tuned.linear("focus"),
		join:       tuned.linear("join"),
		ask:        tuned.linear("ask"),
		language:   tuned.linear("language"),
		hasGoods:   tuned.linear("has_goods"),
		tags:       tuned.linear("tags"),
		count:      tuned.linear("count"),
		remedy:     tuned.linear("remedy"),
		reason:     tuned.linear("reason"),
	}
	return n, errors.Join(base.err, tuned.err)
}

// Opinion gives a probability to each answer. training/tickets.py and examples.py list the answers.
type Opinion struct {
	Ask, Language []float32
	HasGoods      float32
	Tokens        []Tagged
	// Lines are those that there was room for. TextCut is set if only the start of the text could be read.
	Lines   []LineOpinion
	TextCut bool
}

// Tagged is a token of the text, by its byte offsets.
type Tagged struct {
	Start, End int
	Tags       []float32
}

// LineOpinion is what the text asks for one line.
type LineOpinion struct {
	// Named is the probability that the text names the line at all.
	Named                 float32
	Count, Remedy, Reason []float32
}

// Read reads a text together with some lines of an order.
func (n *Network) Read(text string, lines []string) (Opinion, error) {
	in := n.arrange(text, lines)
	first, err := n.embed(in)
	if err != nil {
		return Opinion{}, err
	}
	x := first
	for _, l := range n.layers {
		x = l.apply(x)
	}

	said := x[:len(in.text)]
	gist := said.blend(n.focus.apply(said).transposed().softmax()[0])
	opinion := Opinion{
		Ask:      n.ask.choose(gist),
		Language: n.language.choose(slices.Concat(gist, first[:len(said)].mean())),
		HasGoods: n.hasGoods.choose(gist)[1],
		TextCut:  in.cut,
	}
	for i, t := range in.tokens {
		opinion.Tokens = append(opinion.Tokens, Tagged{t.start, t.end, n.tags.choose(said[i+1])})
	}
	rest := x[len(said):]
	for _, ids := range in.lines {
		line := rest[:len(ids)].mean()
		rest = rest[len(ids):]
		namedAt := matrix{vek32.Mul(line, n.likeness)}.dots(said)
		for i, id := range in.text {
			if echoes(id, ids) {
				namedAt[0][i] += n.sameToken
			}
		}
		where := namedAt.softmax()[0]
		about := n.join.apply(matrix{slices.Concat(line, said.blend(where), gist)}).gelu()[0]
		opinion.Lines = append(opinion.Lines, LineOpinion{
			Named:  1 - where[0], // the first token stands for nowhere
			Count:  n.count.choose(about),
			Remedy: n.remedy.choose(about),
			Reason: n.reason.choose(about),
		})
	}
	return opinion, nil
}

// input is the ids of a text's tokens, between a start and an end, and of each line's, with an end.
type input struct {
	tokens []token
	text   []int
	lines  [][]int
	cut    bool
}

func (n *Network) arrange(text string, lines []string) (in input) {
	const leastText = 240
	idsOf := func(tokens []token) []int {
		return append(lo.Map(tokens, func(t token, _ int) int { return t.id }), endID)
	}
	in.tokens = n.vocabulary.tokenize(text)
	room := MaxTokens - 2
	for _, line := range lines {
		ids := idsOf(n.vocabulary.tokenize(line))
		if room-len(ids) < min(leastText, len(in.tokens)) {
			break
		}
		in.lines = append(in.lines, ids)
		room -= len(ids)
	}
	in.cut = len(in.tokens) > room
	in.tokens = in.tokens[:min(room, len(in.tokens))]
	in.text = append([]int{startID}, idsOf(in.tokens)...)
	return in
}

func echoes(id int, among []int) bool { return id >= commonTokens && slices.Contains(among, id) }

func (n *Network) embed(in input) (matrix, error) {
	sides := [2][]int{in.text, slices.Concat(in.lines...)}
	var x matrix
	for side, ids := range sides {
		for _, id := range ids {
			word, err := n.base.rows("embeddings.word_embeddings.weight", id, 1)
			if err != nil {
				return nil, err
			}
			kind := 2*side + lo.Ternary(echoes(id, sides[1-side]), 1, 0)
			x = append(x, word.add(n.places[len(x):]).add(n.kinds[kind:])[0])
		}
	}
	return n.firstNorm.apply(x), nil
}
