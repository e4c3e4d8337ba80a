package eml_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/eml"
)

func TestOnlyANamedRelayWritesForTheCustomerInReplyTo(t *testing.T) {
	reader := eml.Reader{Checker: "mx.example", Relays: eml.Relays{"mailer@platform.example"}}
	const form = "A visitor wrote.\nFrom: Ana <ana@example.com>\nDate: 8 June 2026 10:00\nSubject: Lamp\n\n" + request
	for header, want := range map[string]string{
		"From: Shop <Mailer@platform.example>\nReply-To: Ana <Ana@example.com>":                    "ana@example.com unverified=true automatic=false",
		"From: mailer@platform.example\nReply-To: ana@example.com\nAuto-Submitted: auto-generated": "ana@example.com unverified=true automatic=false",
		"From: mailer@platform.example\nReply-To: ana@example.com\nAuto-Submitted: auto-replied":   "ana@example.com unverified=true automatic=true",
		"From: mailer@platform.example":                           "mailer@platform.example unverified=false automatic=false",
		"From: other@platform.example\nReply-To: ana@example.com": "other@platform.example unverified=false automatic=false",
	} {
		raw := "Authentication-Results: mx.example; dmarc=pass header.from=platform.example\n" + header + "\n\n" + form
		got, err := reader.Parse([]byte(raw), time.Date(2026, 6, 8, 0, 0, 0, 0, time.UTC))
		if said := fmt.Sprintf("%s unverified=%v automatic=%v", got.From, got.Unverified, got.Automatic); err != nil || said != want {
			t.Errorf("%s: got %s, %v", header, said, err)
		}
		if got.From == "ana@example.com" && got.Body != form+"\n\n> Sent through mailer@platform.example" {
			t.Errorf("%s: got %q", header, got.Body)
		}
	}
}

func TestRelaysAreAddresses(t *testing.T) {
	many := ""
	for i := range eml.MaxRelays + 1 {
		many += fmt.Sprintf("r%d@example.com ", i)
	}
	for typed, want := range map[string]string{
		"A@example.com, b@example.com\na@example.com": "[a@example.com b@example.com] <nil>",
		"":            "[] <nil>",
		"example.com": "is not an address",
		many:          "at most 20",
	} {
		if got := fmt.Sprint(eml.ParseRelays(typed)); !strings.Contains(got, want) {
			t.Errorf("%q: got %s", typed, got)
		}
	}
}
