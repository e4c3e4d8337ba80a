package tickets

import (
	"cmp"
	"strings"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/handlers"
	view "github.com/refundry/refundry/views/tickets"
)

// maxRows bounds how many different things the units of one line can get in the form.
const maxRows = 20

// typedItems reads the rows that have any units.
func typedItems(r *handlers.Request, form proposalForm) (items []quote.Item, _ error) {
	for row := range maxRows {
		units, err := typedUnits(r, view.ItemField("units", row))
		if err != nil {
			return nil, err
		}
		for _, line := range units.Lines() {
			field := func(name string) string { return view.ItemField(name, row) + "." + string(line) }
			item, err := typedItem(r, form, field)
			if err != nil {
				return nil, err
			}
			item.Line, item.Quantity = line, units[line]
			items = append(items, item)
		}
	}
	return items, nil
}

// typedItem reads only the fields that apply to the row's remedy, since the form hides the others.
func typedItem(r *handlers.Request, form proposalForm, field func(string) string) (item quote.Item, err error) {
	item.Reason, item.Detail = typedReason(cmp.Or(r.Form.Text(field("reason")), form.Reason))
	item.Remedy = policy.Remedy(r.Form.Text(field("remedy"))).Named()
	if item.Remedy == policy.Refund {
		item.Remedy = item.Reason.Remedy().Named()
	}
	if item.Remedy.Swaps() {
		item.For = r.Form.Text(field("for"))
	}
	figure := r.Form.Text(field("figure"))
	switch {
	case !item.Remedy.ReducesPrice() || figure == "":
		return item, nil
	case strings.HasSuffix(figure, "%"):
		item.Percent, err = money.ParsePercent(figure)
		return item, err
	}
	currency, err := currencyOf(r, form.Order)
	if err != nil {
		return item, err
	}
	amount, err := currency.ParseTyped(figure)
	item.Amount = currency.Decimal(amount)
	return item, err
}

func typedReason(value string) (_ policy.Reason, finer string) {
	reason, finer, _ := strings.Cut(value, view.FinerMark)
	return policy.Reason(reason), finer
}
