package stripe

import (
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/words"
)

// Multiple is the smallest amount that Stripe can send, in ISO 4217 minor units.
func (*account) Multiple(currency money.Currency) money.Amount { return multiple(currency) }

func multiple(currency money.Currency) money.Amount {
	switch currency {
	case "BHD", "JOD", "KWD", "OMR", "TND":
		return 10
	case "MGA":
		return 100
	}
	return 1
}

// rate is the ratio of Stripe's units to ISO 4217 minor units: https://docs.stripe.com/currencies#special-cases
func rate(currency money.Currency) (stripes, iso int64) {
	switch currency {
	case "ISK", "UGX":
		return 100, 1
	case "MGA":
		return 1, 100
	}
	return 1, 1
}

// toStripe converts exactly, or not at all.
func toStripe(amount money.Amount, currency money.Currency) (int64, error) {
	if amount <= 0 || amount%multiple(currency) != 0 {
		return 0, obstacle{fault.Conflict, words.Of("stripe.not_a_multiple", words.Args{
			"amount":   words.Money(currency, amount),
			"multiple": words.Money(currency, multiple(currency)),
		})}
	}
	stripes, iso := rate(currency)
	return int64(amount) / iso * stripes, nil
}

func fromStripe(amount int64, currency money.Currency) (money.Amount, error) {
	stripes, iso := rate(currency)
	if amount < 0 || amount > int64(money.MaxAmount)/iso || amount%stripes != 0 {
		return 0, obstacle{fault.Conflict, words.Of("stripe.impossible_amount", words.Args{
			"amount":   words.Number(int(amount)),
			"currency": words.Plain(currency),
		})}
	}
	return money.Amount(amount / stripes * iso), nil
}
