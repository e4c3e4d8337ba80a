package eml_test

import (
	"testing"
	"time"

	"github.com/refundry/refundry/domain/eml"
)

func verifies(t *testing.T, checker eml.AuthServer, results string) bool {
	t.Helper()
	got, err := eml.Reader{Checker: checker}.Parse([]byte("Authentication-Results: "+results+"\n"+ana+"\nHi"), time.Time{})
	if err != nil {
		t.Fatal(err)
	}
	return !got.Unverified
}

func TestOnlyTheCheckersAlignedPassAtTheTopVerifies(t *testing.T) {
	for results, want := range map[string]bool{
		"mx.example; dmarc=pass (p=NONE; sp=NONE) header.from=example.com":                          true,
		"mx.example;\n dkim=pass header.i=@example.com header.b=\"a/b\"":                            true,
		"MX.example; spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=example.com; dkim=none":        true,
		"mx.other.example; dmarc=pass header.from=example.com":                                      false,
		"spf=pass smtp.mailfrom=example.com; dmarc=pass header.from=example.com":                    false,
		"mx.example; dkim=pass header.d=other.example; spf=pass smtp.mailfrom=a@notexample.com":     false,
		"mx.example; spf=pass smtp.mailfrom=example.com; dmarc=fail header.from=example.com":        false,
		"mx.example; spf=none (a; dmarc=pass header.from=example.com ) smtp.mailfrom=other.example": false,
		`mx.example; spf=none smtp.mailfrom="; dmarc=pass header.from=example.com "@other.example`:  false,
		"mx.example; none\nAuthentication-Results: mx.example; dmarc=pass header.from=example.com":  false,
		"mx.example; dmarc=pass header.from=example.com\nFrom: ana@example.com":                     false,
		"": false,
	} {
		if got := verifies(t, "mx.example", results); got != want {
			t.Errorf("%s: verified is %v", results, got)
		}
	}
}

func TestNoPassIsBelievedUntilTheShopNamesItsChecker(t *testing.T) {
	for _, server := range []string{"mx.example", ""} {
		if verifies(t, "", server+"; dmarc=pass header.from=example.com") {
			t.Errorf("%q was believed", server)
		}
	}
}

func TestReplyToIsShownAndIsNeverTheSender(t *testing.T) {
	for to, want := range map[string]string{"Bo <bo@example.com>": "Hi\n\n> Reply-To: bo@example.com", "ANA@example.com": "Hi"} {
		if got := parse(t, ana+"Reply-To: "+to+"\n\nHi"); got.From != "ana@example.com" || got.Body != want {
			t.Errorf("%s: got %q from %s", to, got.Body, got.From)
		}
	}
}
