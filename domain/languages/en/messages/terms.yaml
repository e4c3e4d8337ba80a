# What a receipt calls each of quote.Terms.
term:
  goods: Goods
  discount: Share of the discount
  tax: Tax
  given_before: Price reductions given before
  reduction: Price reduction
  shipping: Shipping
  duties: Duties
  tip: Tip
  overcharge: Charged above the total
  cap: Above what is refundable
  restocking: Restocking fee
  return_fee: Return fee
  advance: Refunded earlier, elsewhere
  goodwill: Goodwill
  rounding: Rounded to what the provider can send
  bonus: Bonus
