# How figures are typed in this language. Each measure is a pattern for what follows the number.
measures:
  days: (calendar |full )?days?\b
  working_days: (working|business) days?\b
  weeks: weeks?\b
  months: months?\b
  years: years?\b
  percent: '%|per ?cent\b'
currencies: (dollars?|euros?|pounds?|cents?|bucks)\b
numbers: {one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, twelve: 12,
          fourteen: 14, fifteen: 15, twenty: 20, twenty-one: 21, twenty-eight: 28, thirty: 30, forty-five: 45,
          forty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90, hundred: 100}
# What customers are told in place of a clause's text whose typed figure is not the clause's.
sentences:
  within_days: The time limit is {figure} days from delivery.
  refund_days: The refund is due within {figure} days.
  refund_working_days: The refund is due within {figure} working days.
  return_fee: The return fee is {figure}.
  restocking_percent: The restocking fee is {figure}%.
  max_worth: This holds for goods that are worth up to {figure}.
  bonus_percent: Store credit comes with a bonus of {figure}%.
  max_percent: Up to {figure}% of the price can be given back.
