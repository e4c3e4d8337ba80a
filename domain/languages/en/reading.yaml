# The plain reader's phrases. docs/reading.md says what each list means.
asks: >-
  refund, refunded, cancel, cancelled, canceled, money back, want a refund, want a full refund, want my money back,
  want to cancel, need to cancel, need a refund, wanna cancel, cancellation request
sends_back: return, want to return, need to return, send it back, send them back, send back
whole: everything, whole, entire, all, all of them, in full
order: order, purchase
arrived: arrived, came, received, got, tried
keeps_rest: I still want the rest, I will keep the rest, the rest is fine, everything else is fine
of_the: of the, of my, of them
sign_off: thanks, thank you, many thanks, regards, best regards, kind regards, best wishes, cheers, sincerely
changed_mind: >-
  changed my mind, did not want,
  by mistake, by accident, too small, too big, too large, too tight, too short, too long,
  doesn't fit, does not fit, don't fit, do not fit, no longer need, no longer needed, don't need it,
  do not need it, don't want it
damaged: >-
  damaged, broken, cracked, torn, chipped, shattered, smashed, faulty, defective, leaking, ripped, doesn't work,
  does not work, stopped working
wrong_item: you sent the wrong, received the wrong, not what I ordered
not_received: never arrived, never came, has not arrived, hasn't arrived, never received
duplicate_charge: >-
  charged twice, charged me twice, billed twice, double charged, duplicate, second payment, second charge
"1": one
"2": two, both
"3": three
"4": four
"5": five
"6": six
harmless: >-
  hi, hello, hey, dear, team, good morning, good afternoon, help, please, pls, kindly, sorry, unfortunately, I,
  I'd, I'm, I've, we, me, my, our, you, it, it's, them, they, this, that, these, the, a, and, so, but, to, for, in,
  on, from, with, of, is, are, was, were, be, has, have, would, like, could, can, only, just, full, number, think,
  ordered, parcel, package, today, yesterday, asap, as soon as possible, plz, thx, yo, request, unused, unopened,
  been, new message, sent from my iPhone, Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday
may_ask: >-
  the refund, my refund, returning, cancellation, exchange, swap, replace, replacement, store credit, voucher,
  send another
refund_status: >-
  where is my refund, where's my refund, status of my refund, refund status, waiting for my refund,
  received my refund, my refund yet, has my refund, when will I get my refund
order_status: >-
  where is my order, where's my order, where is my parcel, where is my package, tracking number,
  when will my order
policy_question: return policy, returns policy, refund policy, cancellation policy, do you accept returns
common: >-
  if, not, no, or, do, does, did, don't, will, when, what, how, where, why, your, an, at, by, as, about, any,
  there, here, had, want, need, keep, send, get, still, very, some, other, now, again, up, out, week, day, new,
  size, address, see, know, love, great, which, one more, nothing, news
