# Spanish. docs/reading.md explains the keys.
order: ['\bpedido', '\borden']
number: [número, 'n[o°]\.?']
card_ending: ['termina(?:da)? en']
payment: [transacción, pago]
is: [' es']
postcode: ['\bc\.?p\.?', '\bcódigo postal']
address_label: ['direcci[oó]n']
mail_header: [De, Para]
introduction: [me llamo, mi nombre es, 'nombre:']
honorific: [Sr, Sra, Srta]
sign_off: ['(?:un )?saludos?', atentamente, cordialmente, '(?:muchas )?gracias']
also_words: [de, la, el]
addresses:
  - '\b(?:(?i:calle|c/|avenida|avda\.?|av\.)|Paseo|Plaza|Carrera|Camino|Calzada) ?(?:[\pL.]+ ){0,4}[\pL.]*,? ?(?i:n[o°]\.? ?|#)?\d{1,5}(?:, ?\d{1,2}[o°a.]* ?[A-Z]?\b)?(?:, \d{5} \p{Lu}\pL+)?'
  - '\bplaza (?:\pL+,? ){1,3}\d{1,5}'
flat: [piso]
loose_addresses:
  - '(?i)\b(?:(?:calle|avenida|avda|paseo|plaza|carrera|camino)\.? |c/ ?)(?:[\pL''’.\-]+,? ){0,5}(?:n[º°o]\.? ?|#)?\d{1,5}[a-z]?<Flat>'
