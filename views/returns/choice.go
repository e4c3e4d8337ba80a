package returns

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/returns"
)

// A choice travels in the address, so that Back, a reload and a change of language all keep it.

// field names one of a line's fields.
func field(name string, line order.LineID) string { return name + "." + string(line) }

// reasonValue holds a reason with one of the shop's finer reasons, which may be empty.
func reasonValue(reason policy.Reason, detail string) string {
	return strings.TrimSuffix(string(reason)+":"+detail, ":")
}

// ChoiceIn reads what the order's form sent.
func ChoiceIn(fields url.Values) returns.Choice {
	choice := returns.Choice{Everything: fields.Has("everything"), HasGoods: fields.Get("arrived") == "yes"}
	for _, id := range lo.Uniq(fields["item"]) {
		line := order.LineID(id)
		units, _ := strconv.Atoi(cmp.Or(fields.Get(field("units", line)), "1")) // anything else is refused as zero
		reason, detail, _ := strings.Cut(fields.Get(field("reason", line)), ":")
		choice.Items = append(choice.Items, quote.Item{
			Line: line, Quantity: units, Reason: policy.Reason(reason),
			Wish: quote.Wish{
				Remedy: policy.Remedy(fields.Get(field("remedy", line))),
				For:    strings.TrimSpace(fields.Get(field("for", line))),
				Detail: detail,
			},
		})
	}
	return choice
}

// chosen is what the order's form starts with: what came back, or else the best guess of what a mail meant.
func chosen(p Page, b returns.Basket) map[order.LineID]quote.Item {
	items := ChoiceIn(p.Here.Query()).Items
	if len(items) == 0 && b.Answering != nil && p.Refusal.IsZero() {
		items = b.Guess()
	}
	return lo.KeyBy(items, func(item quote.Item) order.LineID { return item.Line })
}

// remedyOf is the one that starts as chosen. Credit never does, unless the customer has chosen it themselves.
func remedyOf(item quote.Item, offer returns.Offer) policy.Remedy {
	if lo.Contains(offer.Remedies, item.Remedy) {
		return item.Remedy
	}
	if len(offer.Remedies) == 1 && offer.Remedies[0] != policy.StoreCredit {
		return offer.Remedies[0]
	}
	return policy.Refund
}

// variantValue is how a request names a variant.
func variantValue(v order.Variant) string { return cmp.Or(v.Variant, v.SKU) }
