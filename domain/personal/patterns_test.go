package personal

import (
	"strings"
	"testing"
)

func TestOnlyDetailsOutsideHarmlessTextAreMasked(t *testing.T) {
	const text = "My Dr Martens went to Dr Jones, 12 Oak Street. Order 4155550132, phone 4155550199."
	got := Mask(text, Find(text, Occurrences(text, "Dr Martens", Harmless)...))
	if want := "My Dr Martens went to Dr [name], [address]. Order 4155550132, phone [number]."; got != want {
		t.Errorf("got %q", got)
	}
}

func TestRefusesAFaultyLanguageFile(t *testing.T) {
	for want, file := range map[string]vocabulary{
		"is not one of": {"adresses": {"rue"}}, "missing closing": {"order": {"(commande"}}, "matches empty text": {"sign_off": {"(?:merci)?"}},
		"<Street> stands for nothing": {"addresses": {`\d+ <Street>`}}, "only addresses and names": {"honorific": {"(Mme)"}},
	} {
		if _, err := checked("xx", file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %s", file, err, want)
		}
	}
}
