package builtin

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/readers/builtin/linear"
)

var update = flag.Bool("update", false, "train the weights again")

// The labels of the examples files. Those of firm requests are in the order of reasons.
var (
	firmLabels  = []string{"mind", "damaged", "wrong", "unreceived", "missing", "twice"}
	otherLabels = map[string]ask{
		"exchange": asksExchange, "conditional": asksOnCondition, "withdrawn": asksNoLonger,
		"status": asksStatus, "policy": asksPolicy, "other": asksOther,
	}
)

// lessons are the examples for each of the two models.
type lessons struct{ asks, reasons []linear.Example }

// add reads a file of lines that are each a label, a space and a message.
func (l *lessons) add(t *testing.T, path string) {
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(source)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		label, text, _ := strings.Cut(line, " ")
		r := newReader(ticket.Ticket{Body: text})
		r.readIntent()
		terms := r.features()
		asked, known := otherLabels[label]
		if reason := slices.Index(firmLabels, label); reason >= 0 {
			asked, l.reasons = asksMoney, append(l.reasons, linear.Example{Terms: terms, Class: reason})
		} else if !known {
			t.Fatalf("%s: %q is not a label", path, label)
		}
		l.asks = append(l.asks, linear.Example{Terms: terms, Class: int(asked)})
	}
}

// digest ties weights to the features that they were trained on. Comparing it is quicker than training,
// and does not depend on how a processor rounds.
func digest(examples []linear.Example, model linear.Model) string {
	all := []byte(model)
	for _, e := range examples {
		all = fmt.Appendln(all, e.Class)
		for _, term := range e.Terms {
			all = binary.BigEndian.AppendUint32(all, uint32(term.Feature))
			all = binary.BigEndian.AppendUint32(all, math.Float32bits(float32(term.Value)))
		}
	}
	return fmt.Sprintf("%x\n", sha256.Sum256(all))
}

func TestTheWeightsAreCurrent(t *testing.T) {
	var all lessons
	for _, l := range allLanguages() {
		all.add(t, "../../../domain/languages/"+string(l.code)+"/examples.txt")
	}
	for _, m := range []struct {
		path     string
		embedded linear.Model
		examples []linear.Example
		classes  int
	}{
		{"weights/asks", askWeights, all.asks, int(askCount)},
		{"weights/reasons", reasonWeights, all.reasons, len(reasons)},
	} {
		if *update {
			model := linear.Train(m.examples, m.classes)
			if err := errors.Join(os.WriteFile(m.path+".bin", []byte(model), 0o600), os.WriteFile(m.path+".sum", []byte(digest(m.examples, model)), 0o600)); err != nil {
				t.Fatal(err)
			}
		} else if recorded, _ := os.ReadFile(m.path + ".sum"); string(recorded) != digest(m.examples, m.embedded) {
			t.Errorf("%s.bin is stale: run go generate ./runtime/readers/builtin", m.path)
		}
	}
}
