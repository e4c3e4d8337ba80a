# English. docs/reading.md explains the keys.
order: ['\border']
number: [number, 'no\.?', id, 'ref(?:erence)?']
card_ending: ['ending(?: in| with)?', ends in, 'last (?:four|4)(?: digits)?']
payment: [transaction, payment]
is: [' is']
postcode: ['\bzip', '\bpostcode', '\bpostal code']
address_label: [address]
mail_header: [From, To, Cc]
introduction: [my name is, my name's, 'name:', 'my (?:wife|husband|partner|mother|father|son|daughter|sister|brother|friend|neighbou?r),?']
honorific: [Mr, Mrs, Ms, Dr]
sign_off: ['(?:kind |best |warm )?regards', 'best(?: wishes)?', sincerely, 'yours(?: \w+)?', cheers, '(?:many )?thanks', thank you]
not_names: [the, not, one, two, all, is, it, of, to, info, e?mail, shop, shopping, orders?, sales, office, refunds?, returns?, contact, hello, customer, support]
also_words: [will, may, mark, bill, pat, sue, rob, art, grant, long, young, white, black, brown, green, small, little, case, price, an, he, do, so, 'no', me, my, one, the, and]
addresses:
  # "Drive", "Way" and the like are also everyday words, so they count only with capitals.
  - '\b\d{1,5}[A-Za-z]?,? (?:(?:<Word>|\d+(?:st|nd|rd|th)) ){1,4}(?:(?i:street|st|avenue|ave|road|rd|boulevard|blvd|lane|ln|terrace|crescent|highway|hwy|parkway)|Drive|Dr|Way|Court|Ct|Place|Pl|Close|Square|Circle|Gardens|Row|Trail)\b<Flat><Town>'
  - '(?i)\b(?:at|to|is) (\d{1,5}[a-z]? (?:[a-z]+ ){1,2}(?:street|st|avenue|ave|road|rd|boulevard|blvd|lane|ln|terrace|crescent|highway|hwy|parkway)\b<Flat>)'
  - '(?i)\b\d{1,5}[a-z]?,? \pL+ (?:street|road|avenue|lane|boulevard)\b<Flat>'
  - '(?i)\bp\.? ?o\.? box \d+'
  # Postcodes of the US, the UK and Canada.
  - '\b[A-Z]{2} (\d{5}(?:-\d{4})?)\b'
  - '\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]\d[A-Z] \d[A-Z]\d\b'
flat: [apt, apartment, unit, suite, ste, flat, floor]
loose_addresses:
  - '(?i)\b\d{1,5}[a-z]?,? (?:[\pL\d''’.\-]+ ){1,4}(?:street|st|avenue|ave|road|rd|boulevard|blvd|lane|ln|drive|dr|way|court|ct|place|pl|terrace|square|crescent|parkway|pkwy|highway|hwy|circle|gardens)\b<Flat>(?:,? #\w+)?'
