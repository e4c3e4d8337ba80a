package order

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/sha"
)

// statementVersion must grow whenever an unchanged order would get other facts, since approvals store theirs.
const statementVersion = 2

// digestPrefix names the version in a digest. Those of version 1 have no prefix.
const digestPrefix = "v2:"

// Statement is the facts about an order's money and goods that an approval rests on.
// It holds values only, so a new title or another wording changes nothing.
type Statement struct {
	Version int    `json:"version,omitempty"`
	Facts   []Fact `json:"facts,omitempty"`
	// Money and Goods stand in place of Facts in a statement of version 1. See statementv1.go.
	Money []string `json:"money,omitempty"`
	Goods []string `json:"goods,omitempty"`
}

// Topic is the part of an order that a fact is about.
type Topic string

// The topics.
const (
	OfLine      Topic = "line"
	OfShipping  Topic = "shipping"
	OfCharge    Topic = "charge"
	OfPayment   Topic = "payment"
	OfReference Topic = "reference"
	OfMultiple  Topic = "multiple"
	OfRefund    Topic = "refund"
	OfDoubt     Topic = "doubt"
	OfOwed      Topic = "owed"
	OfShipment  Topic = "shipment"
	OfReturn    Topic = "return"
	OfRemoval   Topic = "removal"
)

var goodsTopics = []Topic{OfShipment, OfReturn, OfRemoval}

// Fact is one thing that holds for an order. Its topic decides which of the fields it uses.
type Fact struct {
	Of          Topic        `json:"of"`
	ID          string       `json:"id,omitempty"`
	SKU         string       `json:"sku,omitempty"`
	Quantity    int          `json:"quantity,omitempty"`
	Amount      money.Amount `json:"amount,omitempty"`
	Status      string       `json:"status,omitempty"`
	Payment     PaymentID    `json:"payment,omitempty"`
	Fingerprint sha.Hash     `json:"fingerprint,omitempty"`
	Purpose     Purpose      `json:"purpose,omitzero"`
	Units       Units        `json:"units,omitempty"`
	Left        time.Time    `json:"left,omitzero"`
	Arrived     time.Time    `json:"arrived,omitzero"`
	Replaces    Units        `json:"replaces,omitempty"`
}

func (f Fact) aboutGoods() bool { return slices.Contains(goodsTopics, f.Of) }

// same reports whether two facts have the same values. It costs far less than comparing their keys.
func (f Fact) same(g Fact) bool {
	samePurpose := !f.Purpose.Stated() && !g.Purpose.Stated() || reflect.DeepEqual(f.Purpose, g.Purpose)
	return f.Of == g.Of && f.ID == g.ID && f.SKU == g.SKU && f.Quantity == g.Quantity && f.Amount == g.Amount &&
		f.Status == g.Status && f.Payment == g.Payment && f.Fingerprint == g.Fingerprint && samePurpose &&
		maps.Equal(f.Units, g.Units) && f.Left.Equal(g.Left) && f.Arrived.Equal(g.Arrived) &&
		maps.Equal(f.Replaces, g.Replaces)
}

// key is the same for two facts only if all their values are.
func (f Fact) key() string { return string(keysOf([]Fact{f})[0]) }

// keysOf writes each fact as JSON, all into one buffer. Stored digests rest on these very bytes.
func keysOf(facts []Fact) [][]byte {
	const usualKeySize = 128
	lines := bytes.NewBuffer(make([]byte, 0, usualKeySize*len(facts)))
	encoder := json.NewEncoder(lines)
	keys := make([][]byte, len(facts))
	var fact Fact // declared once, since the encoder moves it to the heap
	for i := range facts {
		fact = facts[i]
		if !fact.Purpose.Stated() {
			fact.Purpose = Purpose{} // an empty list of lines is the same as none
		}
		start := lines.Len()
		_ = encoder.Encode(&fact) // it fails only for a year above 9999, which no order has
		keys[i] = bytes.TrimSuffix(lines.Bytes()[start:], newline)
	}
	return keys
}

var newline = []byte("\n")

// Statement states the facts that an approval rests on. A refund that goes from pending to paid changes none.
func (o Order) Statement() Statement {
	// A fact is large, so the list starts with room for the usual ones. The 2 are for shipping and a reference.
	facts := make([]Fact, 0, len(o.Lines)+len(o.Payments)+len(o.Refunds)+len(o.Shipments)+2)
	facts = o.appendPriceFacts(facts)
	facts = o.appendPaymentFacts(facts)
	facts = o.appendRefundFacts(facts)
	facts = o.appendGoodsFacts(facts)
	return Statement{Version: statementVersion, Facts: facts}
}

func (o Order) appendPriceFacts(facts []Fact) []Fact {
	for i, paid := range o.PaidByLine() {
		line := o.Lines[i]
		fact := Fact{Of: OfLine, ID: string(line.ID), SKU: line.SKU, Quantity: line.Quantity, Amount: paid}
		facts = append(facts, fact)
	}
	for _, charge := range Charges {
		if amount := o.Charge(charge); amount > 0 {
			facts = append(facts, Fact{Of: OfCharge, ID: string(charge), Amount: amount})
		}
	}
	return append(facts, Fact{Of: OfShipping, Amount: o.ShippingPaid()})
}

func (o Order) appendPaymentFacts(facts []Fact) []Fact {
	for _, p := range o.Payments {
		id := string(p.ID)
		facts = append(facts, Fact{Of: OfPayment, ID: id, Amount: p.Amount, Status: string(p.Status)})
		// A reference from a file decides where a refund goes. A connected store decides that itself.
		if p.Reference != "" && o.Source.Via == "" {
			facts = append(facts, Fact{Of: OfReference, ID: id, Fingerprint: fingerprint(p.Reference)})
		}
		if p.Multiple > 1 {
			facts = append(facts, Fact{Of: OfMultiple, ID: id, Amount: p.Multiple})
		}
	}
	return facts
}

func (o Order) appendRefundFacts(facts []Fact) []Fact {
	for _, r := range o.Refunds {
		id := string(r.ID)
		switch {
		case r.Status != Failed:
			fact := Fact{Of: OfRefund, ID: id, Amount: r.Amount, Payment: r.Payment, Purpose: r.PurposeOf}
			facts = append(facts, fact)
		case r.Own != nil && r.Own.Owed:
			facts = append(facts, Fact{Of: OfOwed, ID: id, Amount: r.Amount})
		}
	}
	for _, d := range o.Doubts {
		facts = append(facts, Fact{Of: OfDoubt, ID: string(d.Refund), Amount: d.Amount})
	}
	return facts
}

func (o Order) appendGoodsFacts(facts []Fact) []Fact {
	for _, line := range o.Lines {
		if line.Removed != "" {
			units := Units{line.ID: line.Quantity}
			facts = append(facts, Fact{Of: OfRemoval, Units: units, Status: string(line.Removed)})
		}
	}
	for _, s := range o.Shipments {
		facts = append(facts, Fact{
			Of: OfShipment, ID: string(s.ID), Units: s.Lines, Status: string(s.Status),
			Left: toTheMinute(s.ShippedAt), Arrived: toTheMinute(s.DeliveredAt), Replaces: s.Replaces,
		})
	}
	for _, r := range o.Returns {
		if r.Status == ReturnReceived || r.Status == ReturnRejected {
			facts = append(facts, Fact{Of: OfReturn, ID: string(r.ID), Units: r.Lines, Status: string(r.Status)})
		}
	}
	return facts
}

// toTheMinute drops the seconds, which a spreadsheet loses when it saves an export again.
func toTheMinute(t time.Time) time.Time { return t.UTC().Truncate(time.Minute) }

// fingerprint shows that a reference has changed. A statement is never erased,
// so the fingerprint of a mail address is too short to lead to it.
func fingerprint(reference string) sha.Hash {
	hash := sha.Of([]byte(reference))
	if strings.Contains(reference, "@") {
		return hash[:4]
	}
	return hash[:12]
}

// Digest changes whenever a fact does, and not when the same facts are listed in another order.
func (s Statement) Digest() sha.Hash {
	keys := keysOf(s.Facts)
	slices.SortFunc(keys, bytes.Compare)
	return digestPrefix + sha.Of(bytes.Join(keys, newline))
}

// HasDigest reports whether the order still has the facts from which a digest of any version was made.
func (o Order) HasDigest(digest sha.Hash) bool {
	if strings.HasPrefix(string(digest), digestPrefix) {
		return o.Statement().Digest() == digest
	}
	return o.digestV1() == digest
}
