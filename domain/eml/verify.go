package eml

import (
	"regexp"
	"strings"

	"github.com/emersion/go-msgauth/authres"
)

// Quoted strings and comments repeat what the sender said, and authres would read a verdict in them.
var (
	quotedString = regexp.MustCompile(`"(\\.|[^"\\])*"`)
	comment      = regexp.MustCompile(`\((\\.|[^()\\]|\([^()]*\))*\)`)
)

// AuthServer is the name of the mail server that adds Authentication-Results to all of a shop's mail. If it is empty no
// such header is trusted, because a sender could have written it.
type AuthServer string

// verified reports whether an Authentication-Results header (RFC 8601) shows that the mail came from its sender's
// domain: by DMARC, or by DKIM or SPF for that very domain. Only the topmost header can be the checker's own.
func (c AuthServer) verified(results, from string) bool {
	results = comment.ReplaceAllString(quotedString.ReplaceAllString(results, "x"), " ")
	if strings.ContainsAny(results, `"()`) {
		return false
	}
	// On an error it still returns the results before the error, and those are used.
	server, verdicts, _ := authres.Parse(results)
	if c == "" || !strings.EqualFold(server, string(c)) {
		return false
	}
	passed := false
	pass := func(value authres.ResultValue, of string) {
		passed = passed || value == authres.ResultPass && domainOf(of) == domainOf(from)
	}
	for _, verdict := range verdicts {
		switch v := verdict.(type) {
		case *authres.DMARCResult:
			if v.Value == authres.ResultFail {
				return false
			}
			pass(v.Value, v.From)
		case *authres.DKIMResult:
			pass(v.Value, v.Domain)
			pass(v.Value, v.Identifier)
		case *authres.SPFResult:
			pass(v.Value, v.From)
		}
	}
	return passed
}

func domainOf(address string) string {
	return strings.ToLower(address[strings.LastIndexByte(address, '@')+1:])
}
