// Package returns is the rules of the customer's returns page: its links, what it offers, and what it says of a
// request. It is pure, and imports only other domain packages.
package returns

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// Proof is how someone came by a pass, and so how far they are believed.
type Proof string

// The proofs.
const (
	// Typed is an order's number with its mail address, which a stranger may know.
	Typed Proof = "t"
	// Handed is a link for the customer that has passed through the shop's people or systems.
	Handed Proof = "h"
	// Mailed is a link that only the customer's mailbox has seen.
	Mailed Proof = "m"
	// Preview lets the shop's own people try the page, and changes nothing.
	Preview Proof = "p"
	// Receipt shows the acknowledgement of a withdrawal, and nothing else.
	Receipt Proof = "r"
)

// ByLink reports whether the pass was sent to the customer. Only such a pass shows a label or the shop's messages.
func (p Proof) ByLink() bool { return p == Handed || p == Mailed }

// How long a pass lasts.
const (
	VisitLife     = 2 * time.Hour
	OrderLinkLife = 60 * 24 * time.Hour
	RequestLife   = 120 * 24 * time.Hour
)

// Pass opens one order, or one ticket. It is nothing like a session: no route of the console takes it.
type Pass struct {
	Proof   Proof
	Order   order.ID
	Ticket  ticket.ID
	Expires time.Time
	// holder stands for the mail address that it was given to.
	holder string
}

// Token is a signed pass, as it stands in a link.
type Token string

// tokenPrefix lets trace.MaskSecrets find a link that a customer quotes in a reply.
const tokenPrefix = "rfd_c_"

const signatureSize = 16

// Links signs and reads one shop's passes.
type Links struct {
	Key    []byte
	Tenant shop.TenantID
	// Site is where the installation is reached.
	Site string
}

func (l Links) sign(purpose, text string) []byte {
	mac := hmac.New(sha256.New, l.Key)
	fmt.Fprintf(mac, "returns %q %q %q", l.Tenant, purpose, text)
	return mac.Sum(nil)[:signatureSize]
}

func (l Links) holder(email string) string {
	return base64.RawURLEncoding.EncodeToString(l.sign("holder", email)[:9])
}

// Give signs a pass for the customer with a mail address. The same values always give the same token.
func (l Links) Give(p Pass, email string) Token {
	expires := strconv.FormatInt(p.Expires.Unix(), 36)
	fields := strings.Join([]string{string(p.Proof), expires, l.holder(email), string(p.Ticket), string(p.Order)}, "\n")
	return Token(tokenPrefix + base64.RawURLEncoding.EncodeToString(append(l.sign("pass", fields), fields...)))
}

// Read refuses a token that is not this shop's, or has expired. Its caller must still ask Holds.
func (l Links) Read(token Token, now time.Time) (Pass, error) {
	raw, err := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(string(token), tokenPrefix))
	if err != nil || len(raw) < signatureSize {
		return Pass{}, ErrLinkEnded
	}
	signature, text := raw[:signatureSize], string(raw[signatureSize:])
	if !hmac.Equal(signature, l.sign("pass", text)) {
		return Pass{}, ErrLinkEnded
	}
	fields := strings.SplitN(text, "\n", 5)
	seconds, _ := strconv.ParseInt(fields[1], 36, 64) // Give wrote it
	p := Pass{
		Proof:   Proof(fields[0]),
		Expires: time.Unix(seconds, 0),
		holder:  fields[2],
		Ticket:  ticket.ID(fields[3]),
		Order:   order.ID(fields[4]),
	}
	if !now.Before(p.Expires) {
		return Pass{}, ErrLinkEnded
	}
	return p, nil
}

// Holds reports whether a pass was given to the address that its order or ticket has now.
// Erasing a customer takes their address away, and so ends their links.
func (l Links) Holds(p Pass, email string) bool { return email != "" && p.holder == l.holder(email) }

// Home is the path of a shop's returns page.
func Home(tenant shop.TenantID) string { return "/returns/" + url.PathEscape(string(tenant)) }

// OrderPath is where a pass chooses from an order.
func OrderPath(tenant shop.TenantID, token Token) string {
	return Home(tenant) + "/order/" + string(token)
}

// RequestPath is where a pass follows a request.
func RequestPath(tenant shop.TenantID, token Token) string {
	return Home(tenant) + "/request/" + string(token)
}

// ToRequest is the link to a ticket's page for its sender, which lasts from a given time.
func (l Links) ToRequest(t ticket.Ticket, proof Proof, from time.Time) string {
	pass := Pass{Proof: proof, Ticket: t.ID, Expires: from.Add(RequestLife)}
	return l.Site + RequestPath(l.Tenant, l.Give(pass, t.From))
}

// Notice is the text of an action's notice as its customer gets it.
func (l Links) Notice(t ticket.Ticket, action *ticket.Action, proof Proof) string {
	text := action.Personal.Text
	if !notice.HasLink(text) {
		return text
	}
	return notice.WithLink(text, l.ToRequest(t, proof, action.Approval.RequestedAt))
}
