# The customer's returns page, and its two letters. Every language must have each of these.
page:
  language: Language
  preview: This is a preview. Nothing that you choose here is sent.
  problem: We cannot show this page
  start_again: Find your order
  continue: Continue
  back: Back
  pick: Choose…
  order_number: Order number
  return_number: Return number

  find:
    title: Returns and exchanges
    text: Send something back, exchange it, or cancel an order. You will see what you get before you decide.
    email: Email address of the order
    button: Find my order

  order:
    title: Order {{.order}}
    requests: Your requests
    unshipped: Nothing of this order has shipped yet.
    cancel: Cancel the whole order
    cancel_some: Or cancel only some of it
    choose: Which items is it about?
    too_long: This order has too many items to list here. Write to us, and say which of them it is about.
    nothing_left: Nothing of this order can be asked for here any more.
    taken: "Not available here: it is part of another request, or has been dealt with."
    last_day: You can ask to return it until {{.day}}.
    units: How many?
    reason: Why?
    remedy: What would you like?
    variant: Which size or colour instead?
    arrived: The parcel has reached me
    write: Something else? Write to us
    write_instead: Change your choice below, or write to us

  guess:
    title: Is this what you meant?
    text: You wrote to us about order {{.order}}. We have filled in what we could tell. Please check it, and add the rest.

  reason:
    changed_mind: I do not want it, or it does not fit
    damaged: It is damaged or faulty
    wrong_item: It is not what I ordered
    not_received: The parcel has not come
    missing_item: It was missing from the parcel

  remedy:
    refund: My money back
    store_credit: Store credit
    exchange: Another size or colour
    replacement: The same item again

  payout:
    money: Money back
    store_credit: Store credit
    goods: New items, at no charge

  receipt:
    total: Total
    in_place_of: In place of {{.goods}}
    goes_back: Money goes back the way that you paid.
    converted: These figures are in the shop's currency. If you paid in another, you get the equivalent in that one.

  term:
    discount: Your discount
    tax: Tax
    given_before: Earlier price reductions
    reduction: Difference in price
    shipping: Shipping
    duties: Duties
    tip: Tip
    overcharge: Charged above the total
    cap: More than remains of your payment
    restocking: Restocking fee
    return_fee: Return fee
    advance: Paid to you earlier
    goodwill: Goodwill
    rounding: Rounding
    bonus: Bonus

  review:
    title: Check your request
    by_person: One of us needs to look at this before we can say what you get. We will write to you.
    message: Anything that we should know (optional)
    next: What happens next
    send_back: "Send these back, so that they reach us by {{.day}}:"
    intercept: The parcel is on its way, so we will first try to stop it.
    nothing_to_send: You do not need to send anything back.
    due: Our policy's deadline for paying is {{.day}}.
    if_available: If we cannot supply the new items, we will write to you.
    checked: We check each request before we pay or send anything.
    send: Send my request
    cancel: Yes, cancel my order
    change: Change something

  sender:
    title: Get a prepaid label
    optional: Give the address that you are sending from. Leave it empty to post the parcel yourself.
    name: Your name
    street: Street and number
    street2: Flat or floor (optional)
    postcode: Postcode
    city: City
    region: State or province
    phone: Phone (optional)
    button: Ask for the label

  photos:
    needed: Add a photo that shows what is wrong
    optional: Photos (optional)
    hint: Up to {{.photos}}. We remove their location data.

  write:
    title: Write to us about order {{.order}}
    message: Your message
    button: Send the message

  done:
    sent: We have your message.
    confirmed: Thank you. Your request is confirmed.
    mailed: The link is on its way to the order's email address.

  confirm:
    title: Did you ask for this?
    button: Yes, this is my request
    not_you: If it was not you, write to us below, or drop the request.

  mail:
    title: Now check your email
    text: Open the link that we send to the order's address, and confirm that this request is yours. Any label will be there too.
    again: Send the link again

  status:
    reload: Look again
    to_order: Back to order {{.order}}
    send_by: They must reach us by {{.day}}.
    label: Open the prepaid label
    label_until: Print it, stick it on the parcel, and hand that in by {{.day}}.
    label_by_link: Your prepaid label opens from the link in our email.
    slip: Open the slip for the parcel
    no_printer: No printer? Write the return number on a piece of paper, and put that in.
    address: Send it to
    no_address: Write to us, and we will tell you where to send it.
    tracking: "Tracking number:"
    unread: We will read your message before anything else happens.
    our_message: Our message
    asked: Your request is about
    write: Write to us

  left_out:
    title: Not included
    text: These did not reach us, or we could not accept them. Write to us if that seems wrong.

  give_up:
    title: Drop this request
    text: Your order then stays as it is, and any label stops working.
    button: Yes, drop it

  slip:
    title: Return slip
    how: Print this page from your browser's menu, and put it in the parcel.

  standing:
    checking:
      title: One moment
      text: We have your request. This page updates by itself.
    written:
      title: We have your message
      text: We will answer by email.
    in_review:
      title: We have your request
      text: It is not decided yet. We will write to you, and this page shows where it stands.
    needs_photo:
      title: We need a photo
      text: Please add one below that shows what is wrong.
    needs_reply:
      title: We have a question
      text: We have written to you. Answer our email, or write below.
    send_back:
      title: Send your items back
      text: Pack them well, with the slip inside.
    on_its_way:
      title: Your parcel is on its way
      text: The carrier has it. There is nothing more for you to do.
    arrived:
      title: Your parcel has arrived
      text: We are checking it, and will write to you.
    approved:
      title: Approved
      text: We are carrying it out, and will write once that is done.
    refunded:
      title: Refunded
      text: The money has left us. It can take some days to reach you.
    given:
      title: Done
      text: We have carried your request out, as it says below.
    released:
      title: Your order is cancelled
      text: Your payment was never collected, and is now released.
    owed:
      title: Our payment did not go through
      text: We still owe it to you, and are looking into it.
    denied:
      title: We could not accept your request
      text: Our email says why. If we have misunderstood something, write to us.
    withdrawn:
      title: This request was dropped
      text: Nothing more will happen with it.
    closed:
      title: This request is closed
      text: If something is still open, write to us.

  withdraw:
    heading: Right of withdrawal
    who: In the EU you can withdraw from a purchase without giving a reason.
    link: Withdraw from contract here
    title: Withdraw from the contract
    text: This is for the whole order. You need no account, and no reason.
    only_some: Only some of the items? Choose them here
    name: Your name
    email: Email address for our acknowledgement
    statement: I, {{.name}}, withdraw from the contract for order {{.order}}.
    goes_to: "Your address for our answer: {{.email}}"
    confirm: Confirm withdrawal
    change: Change these details
    received: We have received your withdrawal
    time: Received on {{.time}}.
    mailed: We are also sending this acknowledgement to {{.email}}.
    keep: Please print or save this page as your acknowledgement.
    next: We will write to you about the goods and your money.

  letter:
    link:
      subject: Your request about order {{.order}}
      confirm: "We have received a request about order {{.order}}. Please open this link and confirm that it is yours. It also shows where the request stands, and holds any label.\n\n{{.link}}\n\nIf it was not you, reply to tell us."
      follow: "This link shows where your request about order {{.order}} stands, and holds any label.\n\n{{.link}}"
    withdrawal:
      subject: We have received your withdrawal
      text: "On {{.time}} we received this statement:\n\n{{.statement}}\n\nIf it was not you who made it, reply to tell us."

  refused:
    no_match: We found no order with that number and that email address. Both are in your order confirmation.
    link_ended: This link has expired, or is not complete. Find your order again to go on.
    not_found: There is no such page. If you need help with an order, please contact the shop.
    only_preview: This is only a preview, so nothing was sent.
    needs_link: For this, open the link that we sent to the order's email address.
    changed: What you would get has just changed, so nothing was sent. Please check it again.
    moved_on: Your request has moved on, so this is no longer possible. Write to us if you need help.
    too_many: There have been too many tries. Please wait some minutes, or write to us by email.
    internal: Something went wrong on our side. Please try again.
    unreadable: We could not read this form. Please check it, and try again.
    photo_limits: That is too large, so nothing was sent. We take up to {{.photos}} photos of {{.each}} MB each, and {{.all}} MB in all.
    not_a_photo: “{{.file}}” is not a JPEG or PNG picture, so nothing was sent. A screenshot of it will do.
    too_long: A message may have at most {{.most}} characters.
    empty_message: Write a message, or add a photo.
    not_an_address: That is not an email address.
    address: A label needs your name, street and city.
    withdrawal: Please give your name and the order number.
    nothing_chosen: Tick at least one item.
    no_reason: Choose a reason for {{.goods}}.
    no_remedy: Choose what you would like for {{.goods}}.
    no_variant: Say which size or colour you would like in place of {{.goods}}.
    taken: Some of these items are part of another request, or have been dealt with.
    denied: "We cannot do that for {{.goods}}: {{.clause}}"
    not_offered: "What you chose is not offered for that reason. You can choose: {{.remedies}}"
    out_of_stock: We do not have enough of that size or colour.
    dearer: That size or colour costs more, so it cannot be exchanged here.
