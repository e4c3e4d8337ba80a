package eml

import (
	"net/mail"
	"slices"
	"strings"
	"unicode"

	"github.com/jhillyerd/enmime/v2"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/order"
)

// MaxRelays is how many relays a shop may name.
const MaxRelays = 20

// Relays are the addresses, in lower case, that send mail for customers, as a contact form does.
type Relays []string

// ParseRelays reads addresses that are separated by commas or spaces.
func ParseRelays(text string) (Relays, error) {
	parts := func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }
	var relays Relays
	for typed := range strings.FieldsFuncSeq(strings.ToLower(text), parts) {
		relay, err := mail.ParseAddress(typed)
		if err != nil || len(typed) > order.MaxIDLength {
			return nil, fault.Invalid.Errorf("%.80q is not an address, such as mailer@platform.example.", typed)
		}
		if !slices.Contains(relays, relay.Address) {
			relays = append(relays, relay.Address)
		}
		if len(relays) > MaxRelays {
			return nil, fault.Invalid.Errorf("A shop may name at most %d relays.", MaxRelays)
		}
	}
	return relays, nil
}

// replyTo returns the address in Reply-To, or "" if there is none other than the sender's own.
func replyTo(header mail.Header, from string) string {
	to, err := enmime.ParseAddressList(header.Get("Reply-To"))
	if err != nil || len(to) == 0 || strings.EqualFold(to[0].Address, from) {
		return ""
	}
	return strings.ToLower(to[0].Address)
}
