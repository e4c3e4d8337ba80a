package network

import (
	"encoding/json"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// The base model's special tokens.
const (
	startID   = 0
	endID     = 2
	unknownID = 3
)

// token is a piece of a word. start and end are byte offsets into the text.
type token struct{ id, start, end int }

// vocabulary is that of a SentencePiece unigram model. The libraries for those give no byte offsets, which marks need.
type vocabulary map[string]piece

type piece struct {
	id    int32
	score float32
}

func readVocabulary(file io.Reader) (vocabulary, error) {
	var tokenizer struct {
		Model struct {
			Vocab [][2]any `json:"vocab"`
		} `json:"model"`
	}
	if err := json.NewDecoder(file).Decode(&tokenizer); err != nil {
		return nil, err
	}
	v := make(vocabulary, len(tokenizer.Model.Vocab))
	var id int32
	for _, entry := range tokenizer.Model.Vocab {
		text, _ := entry[0].(string)
		score, _ := entry[1].(float64)
		if id > unknownID { // so that no text can spell a special token
			v[text] = piece{id, float32(score)}
		}
		id++
	}
	return v, nil
}

// letter is a character in lower case and in its plain form, with the bytes that it came from.
type letter struct {
	char       rune
	start, end int
}

// wordStart is what the vocabulary has in place of a space.
const wordStart = '▁'

func (v vocabulary) tokenize(text string) (tokens []token) {
	var word []letter
	var plain norm.Iter
	for plain.InitString(norm.NFKC, text+" "); !plain.Done(); {
		start := plain.Pos()
		for _, char := range strings.ToLower(string(plain.Next())) {
			if unicode.IsSpace(char) || unicode.In(char, unicode.Cf, unicode.Cc) {
				tokens, word = append(tokens, v.split(word)...), nil
				continue
			}
			if word == nil {
				word = []letter{{wordStart, start, start}}
			}
			word = append(word, letter{char, start, plain.Pos()})
		}
	}
	return tokens
}

// split finds the likeliest pieces of a word.
func (v vocabulary) split(word []letter) []token {
	const longestPiece, unknownScore = 16, -30
	chars := make([]rune, len(word))
	// best[n] is the last piece of the likeliest way to spell n letters, with the score of that whole way.
	type step struct {
		piece
		from int
	}
	best := make([]step, len(word)+1)
	for to := 1; to <= len(word); to++ {
		chars[to-1] = word[to-1].char
		best[to] = step{piece{unknownID, best[to-1].score + unknownScore}, to - 1}
		for from := max(0, to-longestPiece); from < to; from++ {
			p, known := v[string(chars[from:to])]
			p.score += best[from].score
			if known && p.score > best[to].score {
				best[to] = step{p, from}
			}
		}
	}
	var tokens []token
	for to := len(word); to > 0; to = best[to].from {
		tokens = append(tokens, token{int(best[to].id), word[best[to].from].start, word[to-1].end})
	}
	slices.Reverse(tokens)
	return tokens
}
