package notice

import (
	"cmp"
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/numerals"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
)

// MoneyField marks the place in a template of Refundry's own statement of where the money stands.
const MoneyField = "{money}"

// moneyPhrases are the statements. They speak of this request, or of the record by name,
// so that they stay true whatever else was refunded on the order.
type moneyPhrases struct {
	// ByKind has one for each kind that does not report the record.
	ByKind            map[Kind]string `json:"by_kind"`
	DeniedAfterRefund string          `json:"denied_after_refund"`
	NoRefund          string          `json:"no_refund"`
	NoOrder           string          `json:"no_order"`
}

// statement says where the money stands. It is the only part of a notice that Refundry puts the action's amounts in.
func (w filler) statement(kind Kind) string {
	say := w.say.Money
	spec, _ := kind.Spec()
	phrase := say.NoRefund
	switch {
	case kind == Denied && slices.ContainsFunc(w.Record, Entry.approved):
		phrase = say.DeniedAfterRefund
	case !spec.ReportsRecord:
		phrase = say.ByKind[kind]
	case len(w.Record) > 0:
		return w.status()
	case w.Order.Label() == "":
		phrase = say.NoOrder
	}
	return strings.TrimSpace(expand(w.chooseWording(phrase), w.moneyField))
}

// PaidOutside corrects a notice that was written from f, for tenders that were then paid by bank transfer or in cash.
// Only Refundry's statement changes.
func PaidOutside(text string, kind Kind, f Facts, payments []order.PaymentID) string {
	fields := filler{Facts: f, say: f.Language.phrases()}
	written := fields.statement(kind)
	fields.paidOutside = payments
	return strings.Replace(text, written, fields.statement(kind), 1)
}

// moneyField gives a statement the fields that no template has, and the others too.
func (w filler) moneyField(name string) string {
	switch name {
	case "amount":
		return w.money(w.Quote.Amount)
	case "tenders":
		return w.tenders()
	case "fees":
		return w.fees()
	}
	return w.field(name)
}

func (w filler) money(a money.Amount) string { return w.audience().Locale.Format(w.Order.Currency, a) }

func (w filler) fees() string {
	fees := -w.Quote.In(policy.InMoney).SumWhere(func(t quote.Term) bool { return t.Notice == quote.AsFee })
	if fees == 0 {
		return ""
	}
	return fill(w.chooseWording(w.say.Fees), "amount", w.money(fees))
}

func (w filler) tenders() string {
	var parts []string
	for _, tender := range w.Quote.Tenders {
		method := w.say.OtherMethod
		switch {
		case slices.Contains(w.paidOutside, tender.Payment):
			method = w.say.PaidOutside
		case tender.Method == order.GiftCard:
			method = w.say.GiftCard
		}
		if len(w.Quote.Tenders) == 1 {
			return method
		}
		parts = append(parts, fill(w.chooseWording(w.say.Tender), "amount", w.money(tender.Amount), "method", method))
	}
	return strings.Join(parts, w.say.And)
}

func (w filler) status() string {
	var parts []string
	for _, entry := range w.Record {
		remedy := w.say.StatusByKind[cmp.Or(entry.Tells, Refunded)]
		phrase := w.say.StatusReview
		switch {
		case entry.Stage == ReturnAwaited:
			phrase = w.say.StatusAwaited
		case entry.Stage == ReturnArrived:
			phrase = w.say.StatusArrived
		case entry.Stage == RequestDenied:
			phrase = w.say.StatusDenied
		case entry.Status == order.Pending:
			phrase = remedy.Pending
		case entry.Status == order.Succeeded && entry.At.IsZero():
			phrase = w.say.StatusElsewhere
		case entry.Status == order.Succeeded:
			phrase = remedy.Paid
		}
		date := entry.At.Format(w.say.Date)
		parts = append(parts, fill(w.chooseWording(phrase), "amount", w.money(entry.Amount), "date", date))
	}
	return strings.Join(parts, " ")
}

// aroundMoney parts a template where the statement goes: at its field, or else after the first paragraph
// that is more than the greeting.
func aroundMoney(template string) (before, after string) {
	if before, after, placed := strings.Cut(template, MoneyField); placed {
		return before, after
	}
	paragraphs := strings.Split(template, "\n\n")
	opening := 1
	if strings.TrimSpace(paragraphs[0]) == "{greeting}" {
		opening = min(2, len(paragraphs))
	}
	return strings.Join(paragraphs[:opening], "\n\n"), strings.Join(paragraphs[opening:], "\n\n")
}

// CheckWords refuses words for a customer, from a template or a person, that have an amount in them.
func CheckWords(words string) error {
	if typed := numerals.Amounts(words); len(typed) > 0 {
		return fault.Invalid.Errorf("“%s” looks like an amount. Customers read amounts only in Refundry's own "+
			"sentence on where the money stands, which every message has. Word this without the amount.", typed[0])
	}
	return nil
}
