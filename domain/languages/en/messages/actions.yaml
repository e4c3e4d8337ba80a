# The words of each of ticket.Kinds, by its code. "approve" is its button, and may name the {{.amount}}.
# Money that is not routine also has a "tag", which marks it in finance's queue.
action:
  refund:
    title: Refund
    approve: Approve {{.amount}}
  void:
    title: Void
    approve: Approve releasing {{.amount}}
    tag: Releases a payment
  intercept:
    title: Intercept
    approve: Approve stopping the goods
  stop_goods:
    title: Stop goods
    approve: Approve stopping the goods
  message:
    title: Message
    approve: Approve this text

# The words of each capability that a step can have, by its code. "undo" says what cannot be undone.
# A title may name the step's {{.amount}}, {{.payment}}, {{.goods}}, {{.parcel}} and {{.recipient}}.
capability:
  refunds.issue_refund:
    title: Refund {{.amount}} to {{.payment}}
    undo: "A refund cannot be recalled once it is sent: the customer would have to agree to a new charge."
  payments.void:
    title: Release {{.amount}} on {{.payment}}
    undo: "A released payment cannot be captured later: the customer would have to pay again."
  orders.cancel_lines:
    title: Cancel {{.goods}}
    undo: Cancelled goods must be ordered anew.
  logistics.intercept:
    title: Stop {{.parcel}}, with {{.goods}}
    undo: The carrier may charge for this, and a parcel that has turned back cannot be sent on.
  email.send_customer_message:
    title: Send the notice to {{.recipient}}
    undo: A message cannot be recalled once it is sent.
