package trace_test

import (
	"errors"
	"log/slog"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/trace"
)

func TestRedactionLeavesNothingOfWhatIsPersonal(t *testing.T) {
	for _, personal := range []string{
		"ana@example.com", "josé.o'neil+shop@correo.example.es", "ana%40example.com",
		"4242 4242 4242 4242", "4242-4242-4242-4242", "4242.4242.4242.4242", "４２４２４２４２４２４２４２４２", "DE89 3704 0044 0532 0130 00", "GB29NWBK60161331926819",
		"+1 (415) 555-0132", "415.555.0132", "555-0132", "+44 20 7946 0958", "01.99.00.12.34", "030/23125000", "13800138000", "+49.30.23125",
		"pi_3Plant0001", "ch_planted", "PAYID-MPLANTED", "txn_00plant", "7PL12345AN678901T",
		"sk_test_planted", "sk-proj-planted-key", "whsec_cGxhbnRlZA+/==", "shpat_00planted", "eyJhbGciOiJub25lIn0.e30.planted", "0a1b2c3d4e5f60718293a4b5",
		"742 Evergreen Terrace", "221B Baker Street, Flat 2", "350 W 5th Ave Suite 300", "PO Box 1234", "IL 62704", "NW1 6XE",
		"Calle de Alcalá 42", "12 rue de la Paix", "Musterstraße 17a", "Berliner Str. 5", "上海市浦东新区世纪大道100号3栋502室",
	} {
		if got := trace.Redact("said: " + personal + "; ok"); got != "said: [redacted]; ok" {
			t.Errorf("%s became %q", personal, got)
		}
	}
}

func TestRedactionKeepsTheNameOfASecretAndTheHostOfAURL(t *testing.T) {
	for text, want := range map[string]string{
		"Bearer plantedword":                              "Bearer [redacted]",
		"BASIC plantedword":                               "BASIC [redacted]",
		"from ana＠example.com":                            "from [redacted]",
		`{"api_key": "plantedword"}`:                      `{"api_key": "[redacted]"}`,
		"host=db password=plantedword port=5432":          "host=db password=[redacted] port=5432",
		`Post "https://shop:word@pay.example/r?k=w": EOF`: `Post "https://pay.example/[redacted]": EOF`,
		"postgres://shop:p@ss@db.example:5432/":           "postgres://db.example:5432/",
	} {
		if got := trace.Redact(text); got != want {
			t.Errorf("%s became %q, want %q", text, got, want)
		}
	}
}

func TestRedactionKeepsWhatAnOperatorNeeds(t *testing.T) {
	for _, text := range []string{
		"", "problems found: 2", "the service answered 503", "dial tcp 127.0.0.1:5432: connect: connection refused", "agent_cannot_issue_refund",
		"ticket T-1042 cannot go from done to drafted", "re-run order #4317 for 1,899.00 CNY", "tr_19cccb4a280abcdefghijklm", "2026-03-08T09:00:00Z",
	} {
		if got := trace.Redact(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestALogIsRedactedInItsMessageItsErrorsAndItsGroups(t *testing.T) {
	var out strings.Builder
	log := slog.New(slog.NewTextHandler(&out, &slog.HandlerOptions{ReplaceAttr: trace.RedactAttr}))
	log.With("from", "planted@example.com").Error("call pi_planted", "error", errors.New("key sk_planted"), "attempt", 3, slog.Group("job", "args", []string{"ch_planted"}))
	if line := out.String(); strings.Contains(line, "planted") || !strings.Contains(line, "level=ERROR") || !strings.Contains(line, "attempt=3") {
		t.Error(line)
	}
}
