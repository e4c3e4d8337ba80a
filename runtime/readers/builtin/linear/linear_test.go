package linear

import (
	"math"
	"strings"
	"testing"
)

func words(text string) []Term {
	var features []Feature
	for word := range strings.FieldsSeq(text) {
		features = append(features, Hash(word))
	}
	return Group(features, 3)
}

var fruitAndTools = []Example{
	{words("a ripe pear"), 0}, {words("a ripe plum"), 0}, {words("the sweet plum"), 0},
	{words("a rusty saw"), 1}, {words("a rusty axe"), 1}, {words("the sharp axe"), 1},
}

func TestLearnsWhatTellsClassesApart(t *testing.T) {
	model := Train(fruitAndTools, 2)
	for text, class := range map[string]int{"the ripe fig": 0, "the rusty file": 1} {
		if got := model.Predict(words(text)); got[class] < 0.7 || math.Abs(got[0]+got[1]-1) > 1e-9 {
			t.Errorf("%q: got %v", text, got)
		}
	}
	if got := model.Predict(words("")); got[0] != got[1] {
		t.Errorf("with no evidence: got %v", got)
	}
}

func TestTrainingIsRepeatable(t *testing.T) {
	if first, second := Train(fruitAndTools, 2), Train(fruitAndTools, 2); first != second {
		t.Error("two models of the same examples differ")
	}
}
