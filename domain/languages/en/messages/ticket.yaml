# What a ticket that waits for an approval or a task needs next.
next:
  approve_money: Waiting for finance
  approve_intercept: Approve the intercept
  approve_return: Approve the return instructions
  approve_reminder: Approve the reminder
  approve_denied: Approve the denial
  approve_notice: Approve the notice
  cancel_lines: Cancel the goods
  intercept: Stop the parcel
  issue_refund: To pay
  void: Release the payment
  send_customer_message: Send the notice

label:
  first_sync: From before its connector was set up
