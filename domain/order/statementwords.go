package order

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// GoodsInWords says where the order's parcels are.
func (o Order) GoodsInWords() []string { return o.inWords(o.appendGoodsFacts(nil)) }

// inWords puts facts into sentences, in the order of the alphabet.
func (o Order) inWords(facts []Fact) []string {
	var sentences []string
	for _, fact := range facts {
		sentences = append(sentences, o.sentence(fact))
	}
	slices.Sort(sentences)
	return sentences
}

// sentence puts a fact into English for the audit record. Do not reword it: statements of version 1 are compared
// by these very sentences. What finance reads is in statementtexts.go.
func (o Order) sentence(f Fact) string {
	amount := o.Currency.Format(f.Amount)
	switch f.Of {
	case OfLine:
		return fmt.Sprintf("Line %s: %d × %s, paid %s", f.ID, f.Quantity, o.nameIn(f), amount)
	case OfShipping:
		return "Shipping: " + amount
	case OfCharge:
		return fmt.Sprintf("Charged as %s: %s", f.ID, amount)
	case OfRemoval:
		return fmt.Sprintf("Taken off the order (%s): %s", f.Status, o.List(f.Units))
	case OfPayment:
		return fmt.Sprintf("Payment %s: %s %s", f.ID, amount, f.Status)
	case OfReference:
		return fmt.Sprintf("Payment %s has a reference with the fingerprint %s", f.ID, f.Fingerprint)
	case OfMultiple:
		return fmt.Sprintf("Payment %s can be refunded only in multiples of %s", f.ID, amount)
	case OfRefund:
		return fmt.Sprintf("Refund %s: %s to %s, for %s", f.ID, amount, f.Payment, o.Describe(f.Purpose))
	case OfOwed:
		return fmt.Sprintf("Refund %s: %s still owed", f.ID, amount)
	case OfDoubt:
		return fmt.Sprintf("A reported refund of %s may be refund %s, or another", amount, f.ID)
	case OfShipment:
		times := on(", left ", f.Left) + on(", arrived ", f.Arrived)
		return fmt.Sprintf("Shipment %s: %s, %s%s", f.ID, o.List(f.Units), f.Status, times)
	case OfReturn:
		return fmt.Sprintf("Return %s: %s, %s", f.ID, o.List(f.Units), f.Status)
	}
	return f.key()
}

// nameIn names the goods of a fact about a line, which the order may since have dropped or filled with other goods.
func (o Order) nameIn(f Fact) string {
	line, found := o.Line(LineID(f.ID))
	switch {
	case found && line.SKU == f.SKU:
		return line.Name()
	case f.SKU != "":
		return "SKU " + f.SKU
	}
	return "other goods"
}

func on(prefix string, t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return prefix + t.UTC().Format("2006-01-02 15:04 UTC")
}

// List names units: "2 × Desk Lamp, 1 × Kettle".
func (o Order) List(units Units) string {
	var parts []string
	for _, line := range o.Lines {
		if n := units[line.ID]; n > 0 {
			parts = append(parts, fmt.Sprintf("%d × %s", n, line.Name()))
		}
	}
	return strings.Join(parts, ", ")
}

// Describe says what a refund was for.
func (o Order) Describe(p Purpose) string {
	var parts []string
	for _, part := range []struct {
		applies bool
		text    string
	}{
		{len(p.Lines) > 0 && p.Kind != Partial, o.List(p.Lines)},
		{len(p.Lines) > 0 && p.Kind == Partial, "part of the price of " + o.List(p.Lines)},
		{p.Shipping > 0, o.Currency.Format(p.Shipping) + " of shipping"},
		{p.Goodwill && p.Against == "", "goodwill"},
		{p.Overcharge && p.Against == "", "an overcharge"},
		{p.Against != "", "the request in " + p.Against},
		{!p.Stated(), "something unstated"},
	} {
		if part.applies {
			parts = append(parts, part.text)
		}
	}
	for _, charge := range Charges {
		if amount := p.Charge(charge); amount > 0 {
			parts = append(parts, o.Currency.Format(amount)+" of "+string(charge))
		}
	}
	return strings.Join(parts, " and ")
}
