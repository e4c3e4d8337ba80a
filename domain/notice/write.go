package notice

import (
	"strings"
	"time"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/postal"
	"github.com/refundry/refundry/domain/quote"
)

// Writer writes notices in one shop's name.
type Writer struct {
	Name          string        `json:"name,omitempty"`
	ReturnAddress string        `json:"return_address,omitempty"`
	Depots        postal.Depots `json:"depots,omitempty"`
	Templates     Templates     `json:"templates,omitempty"`
}

// Facts is everything that a notice may say. Each kind uses some of it.
type Facts struct {
	Language Language
	Order    order.Order
	Policy   *policy.Policy
	Quote    quote.Quote
	// Reason is a person's own words: why it was denied, or a question.
	Reason string
	Date   time.Time
	// Record is the order's refunds, and any request for one that is under review.
	Record []Entry
	// Rejected is what came back and was not accepted.
	Rejected []quote.Line
	// Gift is set if the reader was given the goods. They are told nothing of the buyer's payments and refunds.
	Gift bool
	// Page is set while the shop's returns page is open.
	Page *Page

	// paidOutside are the tenders that did not go back to their payments.
	paidOutside []order.PaymentID
}

// draftKind is the notice that goes with a quote, before anything is approved.
func draftKind(q quote.Quote) Kind {
	switch {
	case q.Cause == quote.AlreadyRefunded:
		return Status
	case q.Outcome == policy.Deny:
		return Denied
	case q.Waits(policy.ForIntercept):
		return Intercept
	case q.Waits(policy.ForPhoto):
		return Photo
	case q.Waits(policy.ForReturn):
		return Return
	}
	return Review
}

// Draft writes the notice that goes with f.Quote.
func (w Writer) Draft(f Facts) string {
	for _, r := range f.Order.Refunds {
		if r.Status != order.Failed && r.ForGift() == f.Gift {
			f.Record = append(f.Record, Reported(r))
		}
	}
	return w.Write(draftKind(f.Quote), f)
}

// Letter is a notice in its three parts.
type Letter struct {
	Before string
	// Money says where the money stands. Refundry writes it, and a template only chooses its place.
	Money string
	After string
}

// String gives the statement a paragraph of its own, so that no words around it become part of it.
func (l Letter) String() string {
	return strings.TrimSpace(l.Before + "\n\n" + l.Money + "\n\n" + l.After)
}

// Write fills a template, and adds the statement of where the money stands.
func (w Writer) Write(kind Kind, f Facts) string { return w.letter(kind, f).String() }

func (w Writer) letter(kind Kind, f Facts) Letter {
	fields := filler{w, f, f.Language.phrases()}
	before, after := aroundMoney(w.Templates.Find(kind, f.Language).Text)
	return Letter{
		Before: fields.paragraphs(before),
		Money:  fields.statement(kind),
		After:  strings.TrimSpace(fields.pageParagraph(kind) + "\n\n" + fields.paragraphs(after)),
	}
}

// paragraphs fills part of a template in one pass, so that nobody's text is ever taken for a field.
func (w filler) paragraphs(template string) string {
	var filled []string
	for paragraph := range strings.SplitSeq(template, "\n\n") {
		if text := strings.TrimSpace(expand(paragraph, w.field)); text != "" {
			filled = append(filled, text)
		}
	}
	return strings.Join(filled, "\n\n")
}

func expand(template string, value func(name string) string) string {
	var out strings.Builder
	for {
		before, rest, opens := strings.Cut(template, "{")
		name, after, closes := strings.Cut(rest, "}")
		if !opens || !closes {
			return out.String() + template
		}
		out.WriteString(before + value(name))
		template = after
	}
}

// fill expands a phrase from pairs of name and value.
func fill(phrase string, pairs ...string) string {
	return expand(phrase, func(name string) string {
		for i := 0; i < len(pairs); i += 2 {
			if pairs[i] == name {
				return pairs[i+1]
			}
		}
		return ""
	})
}
