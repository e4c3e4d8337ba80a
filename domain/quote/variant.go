package quote

import (
	"cmp"
	"strings"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/words"
)

// chooseGoods says what an exchange or a replacement sends. An exception sends it whatever the catalogue shows.
func (q *quoting) chooseGoods(quoted *Line, g grant, earlier order.Reduction) {
	line := q.order.Lines[g.index]
	held, _ := q.order.Held(line) // if that is not known, the quote is flagged ReplacedBefore
	old, listed := q.order.Catalogue.Find(held)
	quoted.New = held
	if !g.Remedy.Swaps() {
		q.checkStock(quoted, old)
		return
	}
	quoted.For = strings.TrimSpace(g.For)
	wanted, found := q.order.Catalogue.Instead(old, quoted.For)
	goods := words.Plain(held.Name)
	switch {
	case quoted.For == "":
		q.escalate(VariantUnknown, words.Of("quote.no_variant", words.Args{"goods": goods}))
	case listed && found:
		quoted.New = wanted.Article()
		q.checkStock(quoted, wanted)
		if q.Outcome == "" {
			q.comparePrices(quoted, line, old, wanted, earlier)
		}
	case listed && !q.claim.Exception.Override:
		q.escalate(VariantUnknown, words.Of("quote.variant_unknown", words.Args{
			"goods": goods,
			"for":   words.Plain(quoted.For),
		}))
	default:
		quoted.New = order.Line{Title: line.Title, Variant: quoted.For}.Article()
		q.flag(VariantUnchecked)
	}
}

func (q *quoting) checkStock(quoted *Line, v order.Variant) {
	switch {
	case v.Stock == nil || *v.Stock >= quoted.Units:
	case q.claim.Exception.Override:
		q.flag(DespiteStock)
	default:
		q.escalate(OutOfStock, words.Of("quote.out_of_stock", words.Args{
			"goods": words.Plain(quoted.New.Name),
			"stock": words.Number(max(0, *v.Stock)),
		}))
	}
}

// comparePrices gives back the difference to a cheaper variant, as a share of what was paid. An exchange is even if
// the new variant costs what the old one does now, or did then, so that a sale since the order changes nothing.
func (q *quoting) comparePrices(quoted *Line, line order.Line, old, wanted order.Variant, earlier order.Reduction) {
	price, priced := q.priceOf(wanted)
	oldPrice, oldPriced := q.priceOf(old)
	was, known := line.UnitPrice, true
	if wanted.Currency != q.Currency || earlier.Difference > 0 {
		was, known = oldPrice, oldPriced // the order's own price is not one to compare with
	}
	switch {
	case !priced || !known:
		q.flag(VariantUnchecked)
	case price == was, oldPriced && price == oldPrice:
	case price < was:
		worth := quoted.Worth - min(quoted.Worth, earlier.Difference)
		quoted.Given = worth.Part(int(was-price), int(was))
	case q.claim.Exception.Override:
		q.flag(DespitePrice)
	default:
		more := q.pricedIn(wanted).Figure((price-was)*money.Amount(quoted.Units)) + " " + string(wanted.Currency)
		q.escalate(VariantDearer, words.Of("quote.variant_dearer", words.Args{
			"goods": words.Plain(quoted.New.Name),
			"units": words.Number(quoted.Units),
			"more":  words.Plain(strings.TrimSpace(more)),
		}))
	}
}

// pricedIn is the currency by whose decimals a variant's price is read.
func (q *quoting) pricedIn(v order.Variant) money.Currency { return cmp.Or(v.Currency, q.Currency) }

func (q *quoting) priceOf(v order.Variant) (_ money.Amount, known bool) {
	price, err := q.pricedIn(v).Parse(v.Price)
	return price, v.Price != "" && err == nil
}
