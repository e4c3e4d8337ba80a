package eml

import (
	"net/mail"
	"regexp"
	"slices"
	"strings"

	"github.com/jhillyerd/enmime/v2"

	"github.com/refundry/refundry/domain/ticket"
)

// maxHistory is how many bytes of quoted mail are kept. Its start is enough to tell which order is meant.
const maxHistory = 8_000

var (
	deviceLine = regexp.MustCompile(`(?i)^(sent from my (iphone|ipad|android|galaxy|phone)|` +
		`get outlook for (ios|android)|enviado desde mi (iphone|ipad)|发自我的\s?(iphone|ipad|手机))$`)
	// subjectPrefixes are "Re:", "Fwd:" and their translations.
	subjectPrefixes = regexp.MustCompile(`^(?:\pL{1,8} ?: ?)+`)
	forwardPrefix   = regexp.MustCompile(`(?i)^(fwd?|wg|tr|rv|i|enc|doorst|vb|vl|pd|转发|轉寄|転送|전달) ?:`)
)

// exchange is what a mail's header says of the conversation that the mail is part of.
type exchange struct {
	sender string
	// names are the names and addresses of its sender and recipients, in lower case.
	names       []string
	shopDomains []string
	subject     string
	// forwarded is set if the sender passes the quoted mail on, and does not answer it.
	forwarded bool
	// answersNotice is set if the quoted mail is the desk's own.
	answersNotice bool
	// quotesNothing is set for a form's mail, whose labelled fields can look like the headers of a quotation.
	quotesNothing bool
}

func exchangeOf(header mail.Header, sender, subject string) exchange {
	e := exchange{sender: sender, subject: normaliseLine(subject)}
	e.forwarded = forwardPrefix.MatchString(e.subject) || header.Get("X-Forwarded-Message-Id") != ""
	e.answersNotice = slices.ContainsFunc(answered(header), ourID.MatchString)
	for _, field := range []string{"From", "To"} {
		parties, _ := enmime.ParseAddressList(header.Get(field)) // one that cannot be read names nobody
		for _, party := range parties[:min(len(parties), maxHeaders)] {
			e.names = append(e.names, strings.ToLower(party.Address))
			if party.Name != "" {
				e.names = append(e.names, strings.ToLower(party.Name))
			}
			if field == "To" {
				e.shopDomains = append(e.shopDomains, domainOf(party.Address))
			}
		}
	}
	return e
}

// answersSubject reports whether this mail's subject is the other one, behind a prefix such as "Re:".
func (e exchange) answersSubject(other string) bool {
	topic := subjectPrefixes.ReplaceAllString(e.subject, "")
	return topic != e.subject && topic == subjectPrefixes.ReplaceAllString(other, "")
}

// markHistory marks all quoted history with ">", whichever mail program wrote it, and puts a phone's signature under
// "--". Makers read no request in either, but may find an order number there. The customer's own lines are all kept.
func (e exchange) markHistory(text string) string {
	// This bounds the work, far above what a ticket can hold.
	lines := strings.Split(ticket.Text(text[:min(len(text), 10*ticket.MaxBody)]), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
	}
	if !e.quotesNothing {
		e.markQuotations(lines, false)
	}
	if first := slices.IndexFunc(lines, quoted); first >= 0 && e.requestIsInQuotation(lines, first) {
		for i := first; i < len(lines); i++ {
			lines[i] = unquote(lines[i])
		}
		e.markQuotations(lines[first:], true)
	}
	return shortened(lines)
}

func quoted(line string) bool { return strings.HasPrefix(line, ">") }

func unquote(line string) string {
	if !quoted(line) {
		return line
	}
	return strings.TrimPrefix(line[1:], " ")
}

// markQuotations puts ">" before the quotations that have no such marks. If opened is set, the text of the first
// quotation stays unmarked, so that it is read as the request.
func (e exchange) markQuotations(lines []string, opened bool) {
	bared := make([]string, len(lines))
	for i, line := range lines {
		bared[i] = normaliseLine(line)
	}
	for i := 0; i < len(lines); {
		length := 0
		if !quoted(lines[i]) {
			length = e.headingAt(bared[i:])
		}
		if length == 0 {
			// A line such as "Begin forwarded message:" is not yet the text.
			opened = opened && (!hasOwnWords(lines[i]) || strings.HasSuffix(bared[i], ":"))
			i++
			continue
		}
		end := i + length
		// Where the quotation has its own marks, the customer may have answered below it.
		if !opened && !beginsQuoted(lines[end:]) {
			end = len(lines)
		}
		for ; i < end; i++ {
			lines[i] = strings.TrimSpace("> " + lines[i])
		}
	}
}

func beginsQuoted(lines []string) bool {
	first := slices.IndexFunc(lines, func(line string) bool { return line != "" })
	return first >= 0 && quoted(lines[first])
}

// hasOwnWords reports whether a line has words of the sender's own.
func hasOwnWords(line string) bool {
	return !quoted(line) && anyWord.MatchString(line) && !deviceLine.MatchString(line)
}

// requestIsInQuotation reports whether the quotation that begins at this line must be read, or a request would be lost.
// That is so if the sender wrote nothing outside it, or forwards it and the shop did not write it.
func (e exchange) requestIsInQuotation(lines []string, first int) bool {
	if e.answersNotice {
		return false // a person reads every answer to a notice
	}
	if !slices.ContainsFunc(lines, hasOwnWords) {
		return true
	}
	if !e.forwarded && !forwardTitle.MatchString(normaliseLine(unquote(lines[first]))) {
		return false
	}
	heading := strings.Join(lines[first:min(len(lines), first+maxHeaders)], "\n")
	author := strings.ToLower(address.FindString(heading))
	return author == e.sender || author != "" && !e.isShop(author)
}

func (e exchange) isShop(author string) bool {
	return slices.ContainsFunc(e.shopDomains, func(domain string) bool {
		return strings.HasSuffix("."+domainOf(author), "."+domain)
	})
}

// shortened joins the lines, and cuts off quoted history beyond maxHistory.
func shortened(lines []string) string {
	var kept []string
	history := 0
	for _, line := range lines {
		switch {
		case deviceLine.MatchString(line):
			kept = append(kept, "--", line)
		case !quoted(line):
			kept = append(kept, line)
		case history < maxHistory:
			history += len(line) + 1
			if history >= maxHistory {
				line = "> […]"
			}
			kept = append(kept, line)
		}
	}
	return strings.TrimSpace(strings.Join(kept, "\n"))
}
