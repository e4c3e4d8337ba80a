package model

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/personal"
)

// mask takes contact details and payment identifiers out of a ticket's text, and leaves what a reading needs.
type mask []known

type known struct {
	text string
	kind personal.Kind
}

// newMask keeps the orders' own numbers, SKUs and product names,
// and hides what they and the sender's address give away.
func newMask(from string, orders []order.Order) (m mask) {
	add := func(kind personal.Kind, texts ...string) {
		for _, text := range texts {
			m = append(m, known{text, kind})
		}
	}
	names := slices.DeleteFunc(personal.NamesIn(from), func(word string) bool { return len(word) < 3 })
	for _, order := range orders {
		digits := strings.TrimFunc(order.Number, func(r rune) bool { return !unicode.IsDigit(r) })
		add(personal.Harmless, string(order.ID), strings.TrimPrefix(order.Number, "#"), digits)
		for _, line := range order.Lines {
			add(personal.Harmless, line.SKU, line.Title, line.Variant)
		}
		names = append(names, personal.NameParts(order.Customer.Name)...)
		if strings.Contains(order.Customer.Name, " ") {
			add(personal.Name, order.Customer.Name, strings.ToLower(order.Customer.Name))
		}
		for _, payment := range order.Payments {
			if len(payment.ID) > 4 {
				add(personal.Payment, string(payment.ID))
			}
		}
		for _, shipment := range order.Shipments {
			add(personal.Number, shipment.Tracking)
		}
	}
	// In lower case a name may be a word that the reading turns on, as in "I will keep it".
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		first, size := utf8.DecodeRuneInString(name)
		title, upper := string(unicode.ToUpper(first))+strings.ToLower(name[size:]), strings.ToUpper(name)
		add(personal.Name, title, upper, unaccented(title), unaccented(upper))
	}
	return m
}

func unaccented(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(text)))
}

func (m mask) apply(text string) string {
	text = norm.NFKC.String(text)
	var found []personal.Detail
	for _, k := range m {
		found = append(found, personal.Occurrences(text, k.text, k.kind)...)
	}
	return personal.Mask(text, personal.Find(text, found...))
}
