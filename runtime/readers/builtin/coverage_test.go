package builtin

import (
	"os"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/ticket"
)

// readEach reads the messages of a file in which each line is a label, a space and a message.
func readEach(t *testing.T, path string, each func(text string, reading agent.Reading)) {
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(source)) {
		if label, text, found := strings.Cut(line, " "); found && label != "#" {
			each(text, read(ticket.Ticket{Body: text}, nil))
		}
	}
}

func TestATicketInAnotherLanguageIsNeverTakenForNoRequest(t *testing.T) {
	readEach(t, "testdata/foreign.txt", func(text string, reading agent.Reading) {
		if reading.Intent != agent.Refund && reading.Doubt != agent.WhichLanguage {
			t.Errorf("%q is read as %s", text, reading.Intent)
		}
	})
}

func TestFewTicketsInOurOwnLanguagesAreTakenForForeign(t *testing.T) {
	for _, code := range []string{"en", "es", "zh"} {
		all, foreign := 0, 0
		readEach(t, "../../../domain/languages/"+code+"/examples.txt", func(_ string, reading agent.Reading) {
			all++
			if reading.Doubt == agent.WhichLanguage {
				foreign++
			}
		})
		t.Logf("%s: %d of %d", code, foreign, all)
		if foreign*100 > all*3 {
			t.Errorf("more than 3%% of the examples in %s are taken for foreign", code)
		}
	}
}
