// Package refund holds money, orders, the policy, and the arithmetic that turns them into a quote.
// It is pure, and imports only fault and languages.
//
// An order comes in through [ParseOrder], and a later import through [Advance]. [Merge] joins that snapshot with
// the [Facts] that people, carriers ([GoodsNews]) and providers added, and with our own refunds. [Policy.Quote]
// answers a claim on the merged order, and an approval rests on its [Statement].
package refund
