package shop_test

import (
	"testing"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/shop"
)

func TestLimitsAreLooserOnlyIfSomeoneCouldApproveMore(t *testing.T) {
	type people = map[shop.UserID]money.Amount
	const none = shop.NoLimit
	usd := func(two, others money.Amount, own people) shop.Limits {
		return shop.Limits{}.With("USD", shop.Tier{TwoAbove: two, Others: others, People: own})
	}
	old := usd(500, 100, people{"junior": 50, "senior": none})
	withEUR := old.With("EUR", shop.Tier{TwoAbove: 500, People: people{"senior": none}})
	for name, c := range map[string]struct {
		old, next shop.Limits
		looser    bool
	}{
		"no change":                          {old, old, false},
		"the first limits":                   {shop.Limits{}, old, false},
		"lower limits":                       {old, usd(400, 90, people{"junior": 40, "senior": 9000}), false},
		"a longer window":                    {old, shop.Limits{Days: 31, Tiers: old.Tiers}, false},
		"a currency back to the top tier":    {withEUR, old, false},
		"a shorter window":                   {old, shop.Limits{Days: 29, Tiers: old.Tiers}, true},
		"a higher threshold":                 {old, usd(501, 100, people{"junior": 50, "senior": none}), true},
		"more for those not named":           {old, usd(500, 101, people{"junior": 50, "senior": none}), true},
		"a low limit dropped":                {old, usd(500, 100, people{"senior": none}), true},
		"a newcomer named above the rest":    {old, usd(500, 100, people{"junior": 50, "senior": none, "new": 101}), true},
		"one raised while another is cut":    {old, usd(1, 1, people{"junior": 51}), true},
		"a currency out of the top tier":     {old, withEUR, true},
		"the last currency removed":          {old, old.Without("USD"), true},
		"a removal that frees someone there": {old.With("EUR", shop.Tier{}), old, true},
	} {
		if got := c.next.Looser(c.old); got != c.looser {
			t.Errorf("%s: looser is %t", name, got)
		}
	}
}
