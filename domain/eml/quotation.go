package eml

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Mail programs introduce a quotation in the writer's language, but in only two shapes: a line that names an author
// and a time, or a block of headers. This file knows them by those shapes.

const (
	// maxAttribution is the most bytes in an attribution, and maxWrapped the most lines that it is wrapped over.
	maxAttribution = 300
	maxWrapped     = 3
	// maxUndated is the most words in an attribution with no date, such as "Quoting Ana Example <ana@example.com>:".
	maxUndated = 7
	maxHeaders = 10
)

const addressPattern = `[^\s<>()\[\]"':;,@]+@[\pL\pN.-]*[\pL\pN]`

var (
	anyWord = regexp.MustCompile(`[\pL\pM]+`)
	address = regexp.MustCompile(addressPattern)
	// People do not type an address in angle brackets, and mail programs do.
	angled = regexp.MustCompile(`<\s?` + addressPattern + `\s?>`)
	clock  = regexp.MustCompile(`\p{Nd}[:.h]\p{Nd}{2}(?:[^\p{Nd}./]|$)|\d[时時시] ?\d{1,2}[分분]`)
	year   = regexp.MustCompile(`(?:^|\P{Nd})\p{Nd}{4}(?:\P{Nd}|$)|\d[./-]\d{1,2}[./-]\d\d`)
	// link is what a mail program adds after an address when it turns HTML into text.
	link       = regexp.MustCompile(`<mailto:[^<>]*>|\( mailto:[^()]* \)`)
	squareLink = regexp.MustCompile(`\[mailto:([^\[\]]*)\]`)
	headerLine = regexp.MustCompile(`^\pL[\pL\pM .-]{0,24}:\s*(.+)$`)
	// rule is a line of dashes, which may have a title in it.
	rule = regexp.MustCompile(`^(?:[-_=]{5,}|-{2,}[^-]{1,50}-{2,})$`)

	// An attribution with no address looks like a customer's own sentence, so it is recognised by its words.
	wordedAttribution = regexp.MustCompile(`^(On|El|Am|Le|Il|Op|Em|在)\s?.*(\d:\d\d|@).*` +
		`(wrote|escribió|schrieb.*|a écrit|ha scritto|schreef.*|escreveu|写道|寫道) ?:$|@.*于.*写道:$`)
	wordedHeaders = regexp.MustCompile(`^(From|De|Von|Van|Da|发件人|寄件者) ?:.*\n` +
		`(Sent|Date|Enviado|Enviado el|Fecha|Gesendet|Envoyé|Verzonden|Inviato|发送时间|寄件日期) ?:`)
	replyTitle = regexp.MustCompile(`(?i)^-{2,}\s*(original message|mensaje original|ursprüngliche nachricht|` +
		`message d'origine|原始邮件|回复的原邮件)\s*-{2,}$`)
	forwardTitle = regexp.MustCompile(
		`(?i)^-{2,}\s*(forwarded message|mensaje reenviado|转发的邮件)\s*-{2,}$|^begin forwarded message:$`)
)

// normaliseLine removes what differs between plain text and HTML, and between scripts: bold marks, links, wide
// punctuation, and marks of direction. It returns "" for a line that is too long to introduce a quotation.
func normaliseLine(line string) string {
	if len(line) > 2*maxAttribution {
		return ""
	}
	line = strings.Map(func(r rune) rune {
		if r == '*' || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(line))
	if strings.Contains(line, "mailto:") {
		line = squareLink.ReplaceAllString(link.ReplaceAllString(line, ""), "<$1>")
	}
	return strings.Join(strings.Fields(line), " ")
}

// headingAt returns how many of the first lines introduce a quotation, or 0. The lines are normalised.
func (e exchange) headingAt(lines []string) int {
	if lines[0] == "" {
		return 0
	}
	if rule.MatchString(lines[0]) && len(lines) > 1 {
		if length := e.headersAt(lines[1:]); length > 0 {
			return 1 + length
		}
	}
	if replyTitle.MatchString(lines[0]) || forwardTitle.MatchString(lines[0]) {
		return 1
	}
	if length := e.headersAt(lines); length > 0 {
		return length
	}
	return e.attributionAt(lines)
}

// headersAt counts the lines of a block of headers, with which Outlook and others quote.
// A customer or a form may also write lines of "Label: value", so the block must show that it is a mail's.
func (e exchange) headersAt(lines []string) int {
	var values []string
	for _, line := range lines[:min(len(lines), maxHeaders)] {
		parts := headerLine.FindStringSubmatch(line)
		if parts == nil {
			break
		}
		values = append(values, parts[1])
	}
	if len(lines) > 1 && wordedHeaders.MatchString(lines[0]+"\n"+lines[1]) {
		return max(2, len(values))
	}
	if len(values) < 3 || !slices.ContainsFunc(values, hasDateAndTime) {
		return 0
	}
	addresses := slices.Compact(address.FindAllString(strings.ToLower(strings.Join(values, " ")), -1))
	if angled.MatchString(values[0]) || len(addresses) > 1 || slices.ContainsFunc(values, e.answersSubject) {
		return len(values)
	}
	return 0
}

// attributionAt counts the lines of an attribution. A long one is wrapped.
func (e exchange) attributionAt(lines []string) int {
	text := lines[0]
	if e.isAttribution(text) {
		return 1
	}
	if !clock.MatchString(text) && !strings.Contains(text, "<") {
		return 0
	}
	for i := 1; i < min(len(lines), maxWrapped) && lines[i] != ""; i++ {
		// An attribution has one time. With a second, the lines above are the customer's own.
		if clock.MatchString(text) && clock.MatchString(lines[i]) || endsSentence(text) {
			return 0
		}
		text += " " + lines[i]
		if e.isAttribution(text) {
			return i + 1
		}
	}
	return 0
}

func hasDateAndTime(text string) bool { return clock.MatchString(text) && year.MatchString(text) }

func endsSentence(text string) bool { return strings.TrimRight(text, ".!?。") != text }

// isAttribution reports whether a line says who wrote what follows, as "On 6 June, Ana <ana@example.com> wrote:" does.
func (e exchange) isAttribution(line string) bool {
	if len(line) > maxAttribution {
		return false
	}
	opens := strings.HasSuffix(line, ":")
	timed := hasDateAndTime(line)
	switch {
	case opens && wordedAttribution.MatchString(line):
		return true
	case opens && angled.MatchString(line):
		return year.MatchString(line) || clock.MatchString(line) || len(strings.Fields(line)) <= maxUndated
	case angled.MatchString(line):
		return timed && (strings.HasPrefix(line, "--") || strings.HasSuffix(line, ">"))
	}
	return opens && timed && e.namesWriterAfterTime(line)
}

// namesWriterAfterTime finds "08:10, Ana wrote:" and "08:10 skrev Ana:", where Ana is one of this mail's own parties.
func (e exchange) namesWriterAfterTime(line string) bool {
	times := clock.FindAllStringIndex(line, -1)
	rest := strings.ToLower(line[times[len(times)-1][1]:])
	const mostOtherWords = 2
	return slices.ContainsFunc(e.names, func(name string) bool {
		before, after, found := strings.Cut(rest, name)
		return found && len(anyWord.FindAllString(before+" "+after, -1)) <= mostOtherWords
	})
}
