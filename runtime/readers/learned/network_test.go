package learned_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/samber/lo"

	"github.com/refundry/refundry/db/dbtest"
	"github.com/refundry/refundry/runtime/readers/learned"
	"github.com/refundry/refundry/runtime/readers/learned/network"
)

// training/sample.py wrote these from PyTorch, with Hugging Face's own tokenizer.
func TestTheNetworkAgreesWithTheOneThatWasTrained(t *testing.T) {
	reader(t)
	loaded, err := network.Load(lo.Must(os.Open(filepath.Join(learned.DefaultDir(), "tokenizer.json"))), lo.Must(os.Open(filepath.Join(learned.DefaultDir(), "model.safetensors"))))
	dbtest.Must(t, err)
	var samples []struct {
		Text  string
		Lines []string
		Logs  []float64
	}
	dbtest.Must(t, json.Unmarshal(lo.Must(os.ReadFile("testdata/opinions.json")), &samples))
	for _, sample := range samples {
		got, err := loaded.Read(sample.Text, sample.Lines)
		dbtest.Must(t, err)
		a, b := got.Lines[0], got.Lines[1]
		chances := slices.Concat(got.Ask, got.Language, a.Count, b.Count, a.Remedy, b.Remedy, a.Reason, b.Reason)
		if len(chances) != len(sample.Logs) {
			t.Fatalf("%d answers, want %d", len(chances), len(sample.Logs))
		}
		for i, chance := range chances {
			if log := math.Log(float64(chance)); math.Abs(log-sample.Logs[i]) > 0.02 {
				t.Fatalf("%s: answer %d has %f, want %f", sample.Text, i, log, sample.Logs[i])
			}
		}
	}
}
