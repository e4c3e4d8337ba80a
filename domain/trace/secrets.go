package trace

import (
	"regexp"
	"strings"
)

var ourSecret = regexp.MustCompile(`rfd_[A-Z2-7]{26}|rfd_c_[\w-]+`)

// MaskSecrets removes the desk's own tokens, password links and customers' links.
// A letter can come back as a ticket, or be quoted in a reply.
func MaskSecrets(text string) string {
	if !strings.Contains(text, "rfd_") {
		return text
	}
	return ourSecret.ReplaceAllString(text, redacted)
}
