package eml

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/inbucket/html2text"
	"github.com/jhillyerd/enmime/v2"

	"github.com/refundry/refundry/domain/ticket"
)

// content is a message's body, with a note for each part that could not be included.
type content struct {
	text    string
	files   []ticket.Attachment
	missing []string
	// enclosed is the first mail message among the files.
	enclosed []byte
}

func (c content) enclosesLetter() bool {
	isLetter := func(file ticket.Attachment) bool { return bytes.Contains(file.Content, []byte(LetterHeader)) }
	return strings.Contains(c.text, LetterHeader) || slices.ContainsFunc(c.files, isLetter)
}

// maxHTML bounds the work of turning HTML into text.
const maxHTML = 512 << 10

var embedded = regexp.MustCompile(`;base64,[A-Za-z0-9+/=\r\n]+`)

// contentOf joins the text parts itself, because enmime puts "--" between them. All text after a photo would then look
// like a signature.
func contentOf(envelope *enmime.Envelope, cut bool) (c content) {
	parts := envelope.Root.DepthMatchAll(func(p *enmime.Part) bool { return p.FirstChild == nil })
	// An alternative's HTML is skipped if its plain text says anything.
	// Other HTML is text of its own, such as the message above a mailing list's footer.
	inPlain := map[*enmime.Part]bool{}
	for _, part := range parts {
		if isInline(part, "text/plain") && len(bytes.TrimSpace(part.Content)) > 0 {
			for _, alternative := range alternativesOf(part) {
				inPlain[alternative] = true
			}
		}
	}
	var texts []string
	room := maxHTML
	unread := false
	for i, part := range parts {
		switch {
		case strings.HasPrefix(part.ContentType, "multipart/"):
			c.missing = append(c.missing, "A part whose structure is broken")
		case isInline(part, "text/plain"):
			texts = append(texts, string(part.Content))
		case isInline(part, "text/html"):
			if slices.ContainsFunc(alternativesOf(part), func(p *enmime.Part) bool { return inPlain[p] }) {
				continue
			}
			page := string(part.Content)
			if part == envelope.Root {
				page = envelope.HTML // in the charset of its own meta tag, if the header gave none
			}
			page = embedded.ReplaceAllString(page, "")
			text, err := html2text.FromString(ticket.Clip(page, room))
			texts = append(texts, text)
			if err != nil || len(page) > room {
				unread = true
			}
			room = max(0, room-len(page))
		case cut && i == len(parts)-1:
			c.missing = append(c.missing, cmp.Or(part.FileName, "A file")+": cut off")
		case len(part.Content) > 0:
			name := cmp.Or(part.FileName, "attachment")
			if format, isImage := strings.CutPrefix(part.ContentType, "image/"); isImage && part.FileName == "" {
				name += "." + format
			}
			c.files = append(c.files, ticket.Attachment{Name: name, Content: part.Content})
			if part.ContentType == "message/rfc822" && c.enclosed == nil {
				c.enclosed = part.Content
			}
		}
	}
	if cut {
		c.missing = append(c.missing, "The end of the message, which is too large")
	}
	if unread {
		c.missing = append(c.missing, "Some or all of the text, whose HTML is too large or too deep")
	}
	// Some programs send both forms of one text without saying so.
	sameText := func(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }
	c.text = strings.Join(slices.CompactFunc(texts, sameText), "\n")
	return c
}

// forwarded gives a mail that was forwarded as an attachment the form of one that was forwarded in the text.
func (c content) forwarded() string {
	header, inner, err := open(c.enclosed, false)
	if err != nil || header.Get("From") == "" {
		return ""
	}
	line := func(name string) string { return name + ": " + enmime.DecodeRFC2047(header.Get(name)) + "\n" }
	const title = "\n\n---------- Forwarded message ----------\n"
	return title + line("From") + line("Date") + line("Subject") + "\n" + inner.text
}

func isInline(part *enmime.Part, mediaType string) bool {
	attached := part.Disposition == "attachment" || part.FileName != ""
	return !attached && cmp.Or(part.ContentType, "text/plain") == mediaType
}

// alternativesOf lists the multipart/alternative parts that enclose part.
func alternativesOf(part *enmime.Part) (enclosing []*enmime.Part) {
	for p := part.Parent; p != nil; p = p.Parent {
		if p.ContentType == "multipart/alternative" {
			enclosing = append(enclosing, p)
		}
	}
	return enclosing
}
